// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "AnyHit Terminals" in {

def IgnoreHit : Op<155, "ignoreHit"> {
  let noReturn = true;
  let stages = [AnyHit];
  let since = SM<6, 3>;
}

def AcceptHitAndEndSearch : Op<156, "acceptHitAndEndSearch"> {
  let noReturn = true;
  let stages = [AnyHit];
  let since = SM<6, 3>;
}

}
