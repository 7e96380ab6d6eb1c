// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Resources - sample" in {

def Sample : Op<60, "sample"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$clamp);
  let memory = ReadMem;
  let isGradient = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def SampleBias : Op<61, "sampleBias"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$bias, F32:$clamp);
  let memory = ReadMem;
  let isGradient = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def SampleLevel : Op<62, "sampleLevel"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$LOD);
  let memory = ReadMem;
}

def SampleGrad : Op<63, "sampleGrad"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$ddx0, F32:$ddx1,
                      F32:$ddx2, F32:$ddy0, F32:$ddy1, F32:$ddy2, F32:$clamp);
  let memory = ReadMem;
}

def SampleCmp : Op<64, "sampleCmp"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$compareValue,
                      F32:$clamp);
  let memory = ReadMem;
  let isGradient = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def SampleCmpLevelZero : Op<65, "sampleCmpLevelZero"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$compareValue);
  let memory = ReadMem;
}

def Texture2DMSGetSamplePosition : Op<75, "texture2DMSGetSamplePosition"> {
  let result = SamplePos;
  let operands = (ins Handle:$srv, I32:$index);
  let memory = ReadMem;
}

def RenderTargetGetSamplePosition : Op<76, "renderTargetGetSamplePosition"> {
  let result = SamplePos;
  let operands = (ins I32:$index);
  let memory = ReadMem;
  let stages = [Pixel];
}

def RenderTargetGetSampleCount : Op<77, "renderTargetGetSampleCount"> {
  let result = U32;
  let memory = ReadMem;
  let stages = [Pixel];
}

def SampleCmpLevel : Op<224, "sampleCmpLevel"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$compareValue,
                      F32:$lod);
  let memory = ReadMem;
  let since = SM<6, 7>;
}

}
