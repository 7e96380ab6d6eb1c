// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Unary float - rounding" in {

def Round_ne : Op<26, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Round_ni : Op<27, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Round_pi : Op<28, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Round_z : Op<29, "unary"> {
  let overloads = [[Scalar<[F16, F32]>, Vector<[F16, F32]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

}
