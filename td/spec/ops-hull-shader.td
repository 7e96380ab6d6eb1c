// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Hull shader" in {

def StorePatchConstant : Op<106, "storePatchConstant"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins I32:$outputSigID, I32:$row, I8:$col, T0:$value);
  let stages = [Hull];
}

def OutputControlPointID : Op<107, "outputControlPointID"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Hull];
}

}
