// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Binary int with two outputs" in {

def IMul : Op<41, "binaryWithTwoOuts"> {
  let overloads = [[Scalar<[I32]>]];
  let result = TwoI32;
  let operands = (ins T0:$a, T0:$b);
  let memory = NoMem;
}

}
