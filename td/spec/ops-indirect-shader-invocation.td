// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Indirect Shader Invocation" in {

def TraceRay : Op<157, "traceRay"> {
  let overloads = [[UserStruct]];
  let operands = (ins Handle:$AccelerationStructure, I32:$RayFlags, I32:$InstanceInclusionMask,
                      I32:$RayContributionToHitGroupIndex,
                      I32:$MultiplierForGeometryContributionToShaderIndex, I32:$MissShaderIndex,
                      F32:$Origin_X, F32:$Origin_Y, F32:$Origin_Z, F32:$TMin, F32:$Direction_X,
                      F32:$Direction_Y, F32:$Direction_Z, F32:$TMax, T0:$payload);
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 3>;
}

def ReportHit : Op<158, "reportHit"> {
  let overloads = [[UserStruct]];
  let result = I1;
  let operands = (ins F32:$THit, I32:$HitKind, T0:$Attributes);
  let stages = [Library, Intersection];
  let since = SM<6, 3>;
}

def CallShader : Op<159, "callShader"> {
  let overloads = [[UserStruct]];
  let operands = (ins I32:$ShaderIndex, T0:$Parameter);
  let stages = [Library, RayGeneration, ClosestHit, Miss, Callable];
  let since = SM<6, 3>;
}

}
