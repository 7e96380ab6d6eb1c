// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Bitcasts with different sizes" in {

def BitcastI16toF16 : Op<124, "bitcastI16toF16"> {
  let result = F16;
  let operands = (ins I16:$value);
  let memory = NoMem;
}

def BitcastF16toI16 : Op<125, "bitcastF16toI16"> {
  let result = I16;
  let operands = (ins F16:$value);
  let memory = NoMem;
}

def BitcastI32toF32 : Op<126, "bitcastI32toF32"> {
  let result = F32;
  let operands = (ins I32:$value);
  let memory = NoMem;
}

def BitcastF32toI32 : Op<127, "bitcastF32toI32"> {
  let result = I32;
  let operands = (ins F32:$value);
  let memory = NoMem;
}

def BitcastI64toF64 : Op<128, "bitcastI64toF64"> {
  let result = F64;
  let operands = (ins I64:$value);
  let memory = NoMem;
}

def BitcastF64toI64 : Op<129, "bitcastF64toI64"> {
  let result = I64;
  let operands = (ins F64:$value);
  let memory = NoMem;
}

}
