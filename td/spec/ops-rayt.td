// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "RayT" in {

def RayTMin : Op<153, "rayTMin"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit, Miss];
  let since = SM<6, 3>;
}

def RayTCurrent : Op<154, "rayTCurrent"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let memory = ReadMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit, Miss];
  let since = SM<6, 3>;
}

}
