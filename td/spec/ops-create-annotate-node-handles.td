// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Create/Annotate Node Handles" in {

def AllocateNodeOutputRecords : Op<238, "allocateNodeOutputRecords"> {
  let result = NodeRecordHandle;
  let operands = (ins NodeHandle:$output, I32:$numRecords, Const<I1>:$perThread);
  let stages = [Node];
  let since = SM<6, 8>;
}

def CreateNodeOutputHandle : Op<247, "createNodeOutputHandle"> {
  let className = "createNodeOutputHandle";
  let result = NodeHandle;
  let operands = (ins Const<I32>:$MetadataIdx);
  let memory = NoMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

def IndexNodeHandle : Op<248, "indexNodeHandle"> {
  let result = NodeHandle;
  let operands = (ins NodeHandle:$NodeOutputHandle, I32:$ArrayIndex);
  let memory = NoMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

def AnnotateNodeHandle : Op<249, "annotateNodeHandle"> {
  let result = NodeHandle;
  let operands = (ins NodeHandle:$node, Const<NodeInfo>:$props);
  let memory = NoMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

def CreateNodeInputRecordHandle : Op<250, "createNodeInputRecordHandle"> {
  let result = NodeRecordHandle;
  let operands = (ins Const<I32>:$MetadataIdx);
  let memory = NoMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

def AnnotateNodeRecordHandle : Op<251, "annotateNodeRecordHandle"> {
  let result = NodeRecordHandle;
  let operands = (ins NodeRecordHandle:$noderecord, Const<NodeRecordInfo>:$props);
  let memory = NoMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

}
