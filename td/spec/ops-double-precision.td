// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Double precision" in {

def MakeDouble : Op<101, "makeDouble"> {
  let overloads = [[Scalar<[F64]>]];
  let result = T0;
  let operands = (ins I32:$lo, I32:$hi);
  let memory = NoMem;
}

def SplitDouble : Op<102, "splitDouble"> {
  let overloads = [[Scalar<[F64]>]];
  let result = DoubleHalves;
  let operands = (ins T0:$value);
  let memory = NoMem;
}

def LegacyDoubleToFloat : Op<132, "legacyDoubleToFloat"> {
  let result = F32;
  let operands = (ins F64:$value);
  let memory = NoMem;
}

def LegacyDoubleToSInt32 : Op<133, "legacyDoubleToSInt32"> {
  let result = I32;
  let operands = (ins F64:$value);
  let memory = NoMem;
}

def LegacyDoubleToUInt32 : Op<134, "legacyDoubleToUInt32"> {
  let result = I32;
  let operands = (ins F64:$value);
  let memory = NoMem;
}

}
