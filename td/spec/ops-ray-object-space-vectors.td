// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Ray object space Vectors" in {

def ObjectRayOrigin : Op<149, "objectRayOrigin"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I8:$col);
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

def ObjectRayDirection : Op<150, "objectRayDirection"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I8:$col);
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

}
