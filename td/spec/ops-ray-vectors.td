// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Ray Vectors" in {

def WorldRayOrigin : Op<147, "worldRayOrigin"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I8:$col);
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit, Miss];
  let since = SM<6, 3>;
}

def WorldRayDirection : Op<148, "worldRayDirection"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I8:$col);
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit, Miss];
  let since = SM<6, 3>;
}

}
