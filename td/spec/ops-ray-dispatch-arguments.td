// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Ray Dispatch Arguments" in {

def DispatchRaysIndex : Op<145, "dispatchRaysIndex"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I8:$col);
  let memory = NoMem;
  let stages = [Library, RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable];
  let since = SM<6, 3>;
}

def DispatchRaysDimensions : Op<146, "dispatchRaysDimensions"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I8:$col);
  let memory = NoMem;
  let stages = [Library, RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable];
  let since = SM<6, 3>;
}

}
