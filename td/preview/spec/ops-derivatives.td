// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Derivatives" in {

def CalculateLOD : Op<81, "calculateLOD"> {
  let overloads = [[Scalar<[F32]>]];
  let result = F32;
  let operands = (ins Handle:$handle, Handle:$sampler, T0:$coord0, T0:$coord1, T0:$coord2,
                      I1:$clamped);
  let memory = ReadMem;
  let isGradient = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def DerivCoarseX : Op<83, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
  let isDerivative = true;
  let isGradient = true;
  let isConvergent = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def DerivCoarseY : Op<84, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
  let isDerivative = true;
  let isGradient = true;
  let isConvergent = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def DerivFineX : Op<85, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
  let isDerivative = true;
  let isGradient = true;
  let isConvergent = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def DerivFineY : Op<86, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
  let isDerivative = true;
  let isGradient = true;
  let isConvergent = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

}
