// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Tertiary uint" in {

def UMad : Op<49, "tertiary"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

def Ubfe : Op<52, "tertiary"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

}
