// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "No-op" in {

def ExperimentalNop : Op<0x80000000, "nop"> {
  let memory = NoMem;
  let since = SM<6, 10>;
}

}
