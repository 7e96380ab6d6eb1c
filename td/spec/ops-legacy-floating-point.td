// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Legacy floating-point" in {

def LegacyF32ToF16 : Op<130, "legacyF32ToF16"> {
  let result = I32;
  let operands = (ins F32:$value);
  let memory = NoMem;
}

def LegacyF16ToF32 : Op<131, "legacyF16ToF32"> {
  let result = F32;
  let operands = (ins I32:$value);
  let memory = NoMem;
}

}
