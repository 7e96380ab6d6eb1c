// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Unary int" in {

def Bfrev : Op<30, "unary"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def Countbits : Op<31, "unaryBits"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = SameShape<T0, I32>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def FirstbitLo : Op<32, "unaryBits"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = SameShape<T0, I32>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def FirstbitSHi : Op<34, "unaryBits"> {
  let overloads = [[Scalar<[I16, I32, I64]>, Vector<[I16, I32, I64]>]];
  let result = SameShape<T0, I32>;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

}
