// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Extended Command Information" in {

def StartVertexLocation : Op<256, "startVertexLocation"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Vertex];
  let since = SM<6, 8>;
}

def StartInstanceLocation : Op<257, "startInstanceLocation"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let memory = NoMem;
  let stages = [Vertex];
  let since = SM<6, 8>;
}

}
