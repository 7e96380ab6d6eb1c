// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Compute/Mesh/Amplification/Node shader" in {

def ThreadId : Op<93, "threadId"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$component);
  let memory = NoMem;
  let stages = [Compute, Mesh, Amplification, Node];
}

def GroupId : Op<94, "groupId"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$component);
  let memory = NoMem;
  let stages = [Compute, Mesh, Amplification, Node];
}

def ThreadIdInGroup : Op<95, "threadIdInGroup"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$component);
  let memory = NoMem;
  let stages = [Compute, Mesh, Amplification, Node];
}

def FlattenedThreadIdInGroup : Op<96, "flattenedThreadIdInGroup"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Compute, Mesh, Amplification, Node];
}

}
