// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Tertiary int" in {

def IMad : Op<48, "tertiary"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

def Msad : Op<50, "tertiary"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

def Ibfe : Op<51, "tertiary"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins T0:$a, T0:$b, T0:$c);
  let memory = NoMem;
}

}
