// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Raytracing uint System Values" in {

def RayFlags : Op<144, "rayFlags"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit, Miss];
  let since = SM<6, 3>;
}

def ClusterID : Op<0x80000003, "clusterID"> {
  let result = I32;
  let memory = NoMem;
  let stages = [Library, AnyHit, ClosestHit];
  let since = SM<6, 10>;
}

}
