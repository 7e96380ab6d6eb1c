// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Vector reduce to scalar" in {

def VectorReduceAnd : Op<309, "vectorReduce"> {
  let overloads = [[Vector<[I1, I8, I16, I32, I64]>]];
  let result = ElementOf<T0>;
  let operands = (ins T0:$a);
  let memory = NoMem;
}

def VectorReduceOr : Op<310, "vectorReduce"> {
  let overloads = [[Vector<[I1, I8, I16, I32, I64]>]];
  let result = ElementOf<T0>;
  let operands = (ins T0:$a);
  let memory = NoMem;
}

}
