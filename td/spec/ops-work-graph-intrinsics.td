// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Work Graph intrinsics" in {

def IncrementOutputCount : Op<240, "incrementOutputCount"> {
  let operands = (ins NodeHandle:$output, I32:$count, Const<I1>:$perThread);
  let stages = [Node];
  let since = SM<6, 8>;
}

def OutputComplete : Op<241, "outputComplete"> {
  let operands = (ins NodeRecordHandle:$output);
  let stages = [Node];
  let since = SM<6, 8>;
}

def GetInputRecordCount : Op<242, "getInputRecordCount"> {
  let result = I32;
  let operands = (ins NodeRecordHandle:$input);
  let memory = ReadMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

def FinishedCrossGroupSharing : Op<243, "finishedCrossGroupSharing"> {
  let result = I1;
  let operands = (ins NodeRecordHandle:$input);
  let stages = [Node];
  let since = SM<6, 8>;
}

def NodeOutputIsValid : Op<252, "nodeOutputIsValid"> {
  let result = I1;
  let operands = (ins NodeHandle:$output);
  let memory = ReadMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

def GetRemainingRecursionLevels : Op<253, "getRemainingRecursionLevels"> {
  let result = I32;
  let memory = ReadMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

}
