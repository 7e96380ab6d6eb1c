// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Raytracing object space uint System Values" in {

def InstanceID : Op<141, "instanceID"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

def InstanceIndex : Op<142, "instanceIndex"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

def PrimitiveIndex : Op<161, "primitiveIndex"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 3>;
}

}

let inSpec = true, category = "Raytracing object space uint System Values, raytracing tier 1.1" in {

def GeometryIndex : Op<213, "geometryIndex"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Library, Intersection, AnyHit, ClosestHit];
  let since = SM<6, 5>;
}

}
