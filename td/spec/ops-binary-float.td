// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Binary float" in {

def FMax : Op<35, "binary"> {
  let overloads = [[Scalar<[F16, F32, F64]>, Vector<[F16, F32, F64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

def FMin : Op<36, "binary"> {
  let overloads = [[Scalar<[F16, F32, F64]>, Vector<[F16, F32, F64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

}
