// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Quad Wave Ops" in {

def QuadReadLaneAt : Op<122, "quadReadLaneAt"> {
  let overloads = [[Scalar<[F16, F32, F64, I1, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I1, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, InRange<U32, 0, 3>:$quadLane);
  let isWave = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def QuadOp : Op<123, "quadOp"> {
  let overloads = [[Scalar<[F16, F32, F64, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, Const<OneOf<I8, QuadOpKind>>:$op);
  let isWave = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
}

def QuadVote : Op<222, "quadVote"> {
  let overloads = [[Scalar<[I1]>]];
  let result = SameShape<T0, I1>;
  let operands = (ins I1:$cond, Const<OneOf<I8, QuadVoteOpKind>>:$op);
  let isWave = true;
  let stages = [Pixel, Compute, Library, Mesh, Amplification, Node];
  let since = SM<6, 7>;
  let translatedSince = SM<6, 0>;
}

}
