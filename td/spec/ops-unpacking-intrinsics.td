// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Unpacking intrinsics" in {

def Unpack4x8 : Op<219, "unpack4x8"> {
  let overloads = [[Scalar<[I16, I32]>]];
  let result = FourOf<T0>;
  let operands = (ins I8:$unpackMode, I32:$pk);
  let memory = NoMem;
  let since = SM<6, 6>;
}

}
