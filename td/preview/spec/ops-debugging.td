// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Debugging" in {

def DebugBreak : Op<0x80000021, "debugBreak"> {
  let noDuplicate = true;
  let since = SM<6, 10>;
}

def IsDebuggingEnabled : Op<0x80000022, "isDebuggingEnabled"> {
  let result = I1;
  let since = SM<6, 10>;
}

}
