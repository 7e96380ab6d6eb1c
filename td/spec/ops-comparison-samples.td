// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Comparison Samples" in {

def SampleCmpGrad : Op<254, "sampleCmpGrad"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$compareValue,
                      F32:$ddx0, F32:$ddx1, F32:$ddx2, F32:$ddy0, F32:$ddy1, F32:$ddy2, F32:$clamp);
  let memory = ReadMem;
  let since = SM<6, 8>;
}

def SampleCmpBias : Op<255, "sampleCmpBias"> {
  let overloads = [[Scalar<[F16, F32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, Handle:$sampler, F32:$coord0, F32:$coord1, F32:$coord2,
                      F32:$coord3, I32:$offset0, I32:$offset1, I32:$offset2, F32:$compareValue,
                      F32:$bias, F32:$clamp);
  let memory = ReadMem;
  let isGradient = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
  let since = SM<6, 8>;
}

}
