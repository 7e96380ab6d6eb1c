// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Unary uint" in {

def FirstbitHi : Op<33, "unaryBits"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = SameShape<T0, I32>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

}
