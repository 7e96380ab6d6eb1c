// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Domain and hull shader" in {

def LoadOutputControlPoint : Op<103, "loadOutputControlPoint"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = T0;
  let operands = (ins I32:$inputSigId, I32:$row, I8:$col, I32:$index);
  let memory = NoMem;
  let stages = [Hull, Domain];
}

def LoadPatchConstant : Op<104, "loadPatchConstant"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = T0;
  let operands = (ins I32:$inputSigId, I32:$row, I8:$col);
  let memory = NoMem;
  let stages = [Hull, Domain];
}

}
