// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Debugging" in {

def DebugBreak : Op<0x80000021, "debugBreak"> {
  let noDuplicate = true;
  let since = SM<6, 10>;
}

def IsDebuggerPresent : Op<0x80000022, "isDebuggerPresent"> {
  let result = I1;
  let memory = ReadMem;
  let since = SM<6, 10>;
}

}
