// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Geometry shader" in {

def EmitStream : Op<97, "emitStream"> {
  let operands = (ins I8:$streamId);
  let stages = [Geometry];
}

def CutStream : Op<98, "cutStream"> {
  let operands = (ins I8:$streamId);
  let stages = [Geometry];
}

def EmitThenCutStream : Op<99, "emitThenCutStream"> {
  let operands = (ins I8:$streamId);
  let stages = [Geometry];
}

def GSInstanceID : Op<100, "gsInstanceID"> {
  let className = "GSInstanceID";
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Geometry];
}

}
