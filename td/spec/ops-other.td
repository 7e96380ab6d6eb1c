// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Other" in {

def CycleCounterLegacy : Op<109, "cycleCounterLegacy"> {
  let result = TwoI32;
}

}
