// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Raytracing hit uint System Values" in {

def HitKind : Op<143, "hitKind"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

}
