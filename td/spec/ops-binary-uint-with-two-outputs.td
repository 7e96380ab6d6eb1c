// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Binary uint with two outputs" in {

def UMul : Op<42, "binaryWithTwoOuts"> {
  let overloads = [[Scalar<[I32]>]];
  let result = TwoI32;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

def UDiv : Op<43, "binaryWithTwoOuts"> {
  let overloads = [[Scalar<[I32]>]];
  let result = TwoI32;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

}
