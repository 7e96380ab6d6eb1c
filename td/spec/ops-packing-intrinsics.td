// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Packing intrinsics" in {

def Pack4x8 : Op<220, "pack4x8"> {
  let overloads = [[Scalar<[I16, I32]>]];
  let result = I32;
  let operands = (ins I8:$packMode, T0:$x, T0:$y, T0:$z, T0:$w);
  let memory = NoMem;
  let since = SM<6, 6>;
}

}
