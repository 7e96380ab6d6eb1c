// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Get Pointer to Node Record in Address Space 6" in {

def GetNodeRecordPtr : Op<239, "getNodeRecordPtr"> {
  let overloads = [[UserStruct]];
  let result = T0;
  let operands = (ins NodeRecordHandle:$recordhandle, I32:$arrayIndex);
  let memory = NoMem;
  let stages = [Node];
  let since = SM<6, 8>;
}

}
