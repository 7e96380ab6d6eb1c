// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Graphics shader" in {

def ViewID : Op<138, "viewID"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Pixel, Vertex, Geometry, Hull, Domain, Mesh];
  let since = SM<6, 1>;
}

}
