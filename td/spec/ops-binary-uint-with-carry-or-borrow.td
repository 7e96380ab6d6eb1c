// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Binary uint with carry or borrow" in {

def UAddc : Op<44, "binaryWithCarryOrBorrow"> {
  let overloads = [[Scalar<[I32]>]];
  let result = I32Carry;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

def USubb : Op<45, "binaryWithCarryOrBorrow"> {
  let overloads = [[Scalar<[I32]>]];
  let result = I32Carry;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

}
