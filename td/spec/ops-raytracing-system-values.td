// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Raytracing System Values" in {

def TriangleObjectPosition : Op<0x80000007, "triangleObjectPosition"> {
  let overloads = [[Scalar<[F32]>]];
  let result = VectorOf<T0, 9>;
  let memory = NoMem;
  let stages = [Library, AnyHit, ClosestHit];
  let since = SM<6, 10>;
}

}
