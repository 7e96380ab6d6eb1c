// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Tertiary float" in {

def FMad : Op<46, "tertiary"> {
  let overloads = [[Scalar<[F16, F32, F64]>, Vector<[F16, F32, F64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

def Fma : Op<47, "tertiary"> {
  let overloads = [[Scalar<[F64]>, Vector<[F64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

}
