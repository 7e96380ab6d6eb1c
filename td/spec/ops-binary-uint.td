// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Binary uint" in {

def UMax : Op<39, "binary"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

def UMin : Op<40, "binary"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

}
