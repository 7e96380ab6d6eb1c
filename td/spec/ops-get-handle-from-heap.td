// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Get handle from heap" in {

def AnnotateHandle : Op<216, "annotateHandle"> {
  let result = Handle;
  let operands = (ins Handle:$res, Const<ResourceProperties>:$props);
  let memory = NoMem;
  let since = SM<6, 6>;
  let translatedSince = SM<6, 0>;
}

def CreateHandleFromBinding : Op<217, "createHandleFromBinding"> {
  let result = Handle;
  let operands = (ins Const<ResBind>:$bind, I32:$index, Const<I1>:$nonUniformIndex);
  let memory = NoMem;
  let since = SM<6, 6>;
  let translatedSince = SM<6, 0>;
}

def CreateHandleFromHeap : Op<218, "createHandleFromHeap"> {
  let result = Handle;
  let operands = (ins I32:$index, Const<I1>:$samplerHeap, Const<I1>:$nonUniformIndex);
  let memory = NoMem;
  let since = SM<6, 6>;
}

}
