// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Ray Transforms" in {

def ObjectToWorld : Op<151, "objectToWorld"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$row, I8:$col);
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

def WorldToObject : Op<152, "worldToObject"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$row, I8:$col);
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

}
