// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Shader Execution Reordering" in {

def HitObject_TraceRay : Op<262, "hitObject_TraceRay"> {
  let overloads = [[UserStruct]];
  let result = HitObject;
  let operands = (ins Handle:$accelerationStructure, I32:$rayFlags, I32:$instanceInclusionMask,
                      I32:$rayContributionToHitGroupIndex,
                      I32:$multiplierForGeometryContributionToHitGroupIndex, I32:$missShaderIndex,
                      F32:$Origin_X, F32:$Origin_Y, F32:$Origin_Z, F32:$TMin, F32:$Direction_X,
                      F32:$Direction_Y, F32:$Direction_Z, F32:$TMax, T0:$payload);
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_FromRayQuery : Op<263, "hitObject_FromRayQuery"> {
  let result = HitObject;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_FromRayQueryWithAttrs : Op<264, "hitObject_FromRayQueryWithAttrs"> {
  let overloads = [[UserStruct]];
  let result = HitObject;
  let operands = (ins I32:$rayQueryHandle, I32:$HitKind, T0:$CommittedAttribs);
  let memory = ReadMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_MakeMiss : Op<265, "hitObject_MakeMiss"> {
  let result = HitObject;
  let operands = (ins I32:$RayFlags, I32:$MissShaderIndex, F32:$Origin_X, F32:$Origin_Y,
                      F32:$Origin_Z, F32:$TMin, F32:$Direction_X, F32:$Direction_Y,
                      F32:$Direction_Z, F32:$TMax);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_MakeNop : Op<266, "hitObject_MakeNop"> {
  let result = HitObject;
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_Invoke : Op<267, "hitObject_Invoke"> {
  let overloads = [[UserStruct]];
  let operands = (ins HitObject:$hitObject, T0:$payload);
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def MaybeReorderThread : Op<268, "maybeReorderThread"> {
  let operands = (ins HitObject:$hitObject, I32:$coherenceHint, I32:$numCoherenceHintBitsFromLSB);
  let stages = [Library, RayGeneration];
  let since = SM<6, 9>;
}

def HitObject_IsMiss : Op<269, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_IsHit : Op<270, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_IsNop : Op<271, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_RayFlags : Op<272, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_RayTMin : Op<273, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_RayTCurrent : Op<274, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_WorldRayOrigin : Op<275, "hitObject_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject, Const<I32>:$component);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_WorldRayDirection : Op<276, "hitObject_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject, Const<I32>:$component);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_ObjectRayOrigin : Op<277, "hitObject_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject, Const<I32>:$component);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_ObjectRayDirection : Op<278, "hitObject_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject, Const<I32>:$component);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_ObjectToWorld3x4 : Op<279, "hitObject_StateMatrix"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject, Const<I32>:$row, Const<I32>:$col);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_WorldToObject3x4 : Op<280, "hitObject_StateMatrix"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject, Const<I32>:$row, Const<I32>:$col);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_GeometryIndex : Op<281, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_InstanceIndex : Op<282, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_InstanceID : Op<283, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_PrimitiveIndex : Op<284, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_HitKind : Op<285, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_ShaderTableIndex : Op<286, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_SetShaderTableIndex : Op<287, "hitObject_SetShaderTableIndex"> {
  let result = HitObject;
  let operands = (ins HitObject:$hitObject, I32:$shaderTableIndex);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_LoadLocalRootTableConstant : Op<288, "hitObject_LoadLocalRootTableConstant"> {
  let result = I32;
  let operands = (ins HitObject:$hitObject, I32:$offset);
  let memory = ReadMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_Attributes : Op<289, "hitObject_Attributes"> {
  let overloads = [[UserStruct]];
  let operands = (ins HitObject:$hitObject, T0:$attributes);
  let memory = ArgMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 9>;
}

def HitObject_ClusterID : Op<0x80000006, "hitObject_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 10>;
}

def HitObject_TriangleObjectPosition : Op<0x8000000A, "hitObject_TriangleObjectPosition"> {
  let overloads = [[Scalar<[F32]>]];
  let result = VectorOf<T0, 9>;
  let operands = (ins HitObject:$hitObject);
  let memory = NoMem;
  let stages = [Library, RayGeneration, ClosestHit, Miss];
  let since = SM<6, 10>;
}

}
