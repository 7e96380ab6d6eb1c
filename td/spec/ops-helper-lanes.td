// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Helper Lanes" in {

def IsHelperLane : Op<221, "isHelperLane"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let memory = ReadMem;
  let since = SM<6, 6>;
}

}
