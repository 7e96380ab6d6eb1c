// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Dot product with accumulate" in {

def Dot2AddHalf : Op<162, "dot2AddHalf"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins T0:$acc, F16:$ax, F16:$ay, F16:$bx, F16:$by);
  let memory = NoMem;
  let since = SM<6, 4>;
}

def Dot4AddI8Packed : Op<163, "dot4AddPacked"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins T0:$acc, I32:$a, I32:$b);
  let memory = NoMem;
  let since = SM<6, 4>;
}

def Dot4AddU8Packed : Op<164, "dot4AddPacked"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins T0:$acc, I32:$a, I32:$b);
  let memory = NoMem;
  let since = SM<6, 4>;
}

}
