// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Quaternary" in {

def Bfi : Op<53, "quaternary"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins T0:$width, T0:$offset, T0:$value, T0:$replacedValue);
  let memory = NoMem;
}

}
