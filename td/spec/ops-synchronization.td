// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Synchronization" in {

def AtomicBinOp : Op<78, "atomicBinOp"> {
  let overloads = [[Scalar<[I32, I64]>]];
  let result = T0;
  let operands = (ins Handle:$handle, I32:$atomicOp, I32:$offset0, I32:$offset1, I32:$offset2,
                      T0:$newValue);
}

def AtomicCompareExchange : Op<79, "atomicCompareExchange"> {
  let overloads = [[Scalar<[I32, I64]>]];
  let result = T0;
  let operands = (ins Handle:$handle, I32:$offset0, I32:$offset1, I32:$offset2, T0:$compareValue,
                      T0:$newValue);
}

def Barrier : Op<80, "barrier"> {
  let operands = (ins Const<I32>:$barrierMode);
  let noDuplicate = true;
  let isBarrier = true;
}

def BarrierByMemoryType : Op<244, "barrierByMemoryType"> {
  let operands = (ins Const<I32>:$MemoryTypeFlags, Const<I32>:$SemanticFlags);
  let noDuplicate = true;
  let isBarrier = true;
  let since = SM<6, 8>;
  let translatedSince = SM<6, 0>;
}

def BarrierByMemoryHandle : Op<245, "barrierByMemoryHandle"> {
  let operands = (ins Handle:$object, Const<I32>:$SemanticFlags);
  let noDuplicate = true;
  let isBarrier = true;
  let since = SM<6, 8>;
}

def BarrierByNodeRecordHandle : Op<246, "barrierByNodeRecordHandle"> {
  let operands = (ins NodeRecordHandle:$object, Const<I32>:$SemanticFlags);
  let noDuplicate = true;
  let isBarrier = true;
  let stages = [Node];
  let since = SM<6, 8>;
}

}
