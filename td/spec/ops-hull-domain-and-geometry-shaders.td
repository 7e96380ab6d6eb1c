// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Hull, Domain and Geometry shaders" in {

def PrimitiveID : Op<108, "primitiveID"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Geometry, Hull, Domain];
}

}
