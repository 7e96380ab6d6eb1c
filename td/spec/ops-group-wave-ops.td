// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Group Wave Ops" in {

def GetGroupWaveIndex : Op<0x80000001, "getGroupWaveIndex"> {
  let result = I32;
  let memory = NoMem;
  let isWave = true;
  let stages = [Compute, Mesh, Amplification, Node];
  let since = SM<6, 10>;
}

def GetGroupWaveCount : Op<0x80000002, "getGroupWaveCount"> {
  let result = I32;
  let memory = NoMem;
  let isWave = true;
  let stages = [Compute, Mesh, Amplification, Node];
  let since = SM<6, 10>;
}

}
