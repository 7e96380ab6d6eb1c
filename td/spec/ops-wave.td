// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Wave" in {

def WaveIsFirstLane : Op<110, "waveIsFirstLane"> {
  let result = I1;
  let isWave = true;
}

def WaveGetLaneIndex : Op<111, "waveGetLaneIndex"> {
  let result = I32;
  let memory = ReadMem;
  let isWave = true;
}

def WaveGetLaneCount : Op<112, "waveGetLaneCount"> {
  let result = I32;
  let memory = NoMem;
  let isWave = true;
}

def WaveAnyTrue : Op<113, "waveAnyTrue"> {
  let result = I1;
  let operands = (ins I1:$cond);
  let isWave = true;
}

def WaveAllTrue : Op<114, "waveAllTrue"> {
  let result = I1;
  let operands = (ins I1:$cond);
  let isWave = true;
}

def WaveActiveAllEqual : Op<115, "waveActiveAllEqual"> {
  let overloads = [[Scalar<[F16, F32, F64, I1, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I1, I8, I16, I32, I64]>]];
  let result = SameShape<T0, I1>;
  let operands = (ins T0:$value);
  let isWave = true;
}

def WaveActiveBallot : Op<116, "waveActiveBallot"> {
  let result = FourI32;
  let operands = (ins I1:$cond);
  let isWave = true;
}

def WaveReadLaneAt : Op<117, "waveReadLaneAt"> {
  let overloads = [[Scalar<[F16, F32, F64, I1, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I1, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, I32:$lane);
  let isWave = true;
}

def WaveReadLaneFirst : Op<118, "waveReadLaneFirst"> {
  let overloads = [[Scalar<[F16, F32, F64, I1, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I1, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value);
  let isWave = true;
}

def WaveActiveOp : Op<119, "waveActiveOp"> {
  let overloads = [[Scalar<[F16, F32, F64, I1, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I1, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, Const<OneOf<I8, WaveOpKind>>:$op,
                      Const<OneOf<I8, SignedOpKind>>:$sop);
  let isWave = true;
}

def WaveActiveBit : Op<120, "waveActiveBit"> {
  let overloads = [[Scalar<[I8, I16, I32, I64]>, Vector<[I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, Const<OneOf<I8, WaveBitOpKind>>:$op);
  let isWave = true;
}

def WavePrefixOp : Op<121, "wavePrefixOp"> {
  let overloads = [[Scalar<[F16, F32, F64, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, Const<OneOf<I8, WaveOpKind>>:$op,
                      Const<OneOf<I8, SignedOpKind>>:$sop);
  let isWave = true;
}

def WaveAllBitCount : Op<135, "waveAllOp"> {
  let result = I32;
  let operands = (ins I1:$value);
  let isWave = true;
}

def WavePrefixBitCount : Op<136, "wavePrefixOp"> {
  let result = I32;
  let operands = (ins I1:$value);
  let isWave = true;
}

def WaveMatch : Op<165, "waveMatch"> {
  let overloads = [[Scalar<[F16, F32, F64, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I8, I16, I32, I64]>]];
  let result = FourI32;
  let operands = (ins T0:$value);
  let isWave = true;
  let since = SM<6, 5>;
}

def WaveMultiPrefixOp : Op<166, "waveMultiPrefixOp"> {
  let overloads = [[Scalar<[F16, F32, F64, I8, I16, I32, I64]>, Vector<[F16, F32, F64, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T0:$value, I32:$mask0, I32:$mask1, I32:$mask2, I32:$mask3,
                      Const<OneOf<I8, WaveMultiPrefixOpKind>>:$op,
                      Const<OneOf<I8, SignedOpKind>>:$sop);
  let isWave = true;
  let since = SM<6, 5>;
}

def WaveMultiPrefixBitCount : Op<167, "waveMultiPrefixBitCount"> {
  let result = I32;
  let operands = (ins I1:$value, I32:$mask0, I32:$mask1, I32:$mask2, I32:$mask3);
  let isWave = true;
  let since = SM<6, 5>;
}

}
