// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Resources" in {

def CreateHandle : Op<57, "createHandle"> {
  let result = Handle;
  let operands = (ins Const<I8>:$resourceClass, Const<I32>:$rangeId, I32:$index,
                      Const<I1>:$nonUniformIndex);
  let memory = ReadMem;
}

def CBufferLoad : Op<58, "cbufferLoad"> {
  let className = "CBufferLoad";
  let overloads = [[Scalar<[F16, F32, F64, I8, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins Handle:$handle, U32:$byteOffset, Const<U32>:$alignment);
  let memory = ReadMem;
}

def CBufferLoadLegacy : Op<59, "cbufferLoadLegacy"> {
  let className = "CBufferLoadLegacy";
  let overloads = [[Scalar<[F16, F32, F64, I16, I32, I64]>]];
  let result = CBufRet<T0>;
  let operands = (ins Handle:$handle, U32:$regIndex);
  let memory = ReadMem;
}

def TextureLoad : Op<66, "textureLoad"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, I32:$mipLevelOrSampleCount, I32:$coord0, I32:$coord1,
                      I32:$coord2, I32:$offset0, I32:$offset1, I32:$offset2);
  let memory = ReadMem;
}

def TextureStore : Op<67, "textureStore"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins Handle:$srv, I32:$coord0, I32:$coord1, I32:$coord2, T0:$value0, T0:$value1,
                      T0:$value2, T0:$value3, I8:$mask);
}

def BufferLoad : Op<68, "bufferLoad"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, I32:$index, I32:$wot);
  let memory = ReadMem;
}

def BufferStore : Op<69, "bufferStore"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins Handle:$uav, I32:$coord0, I32:$coord1, T0:$value0, T0:$value1, T0:$value2,
                      T0:$value3, I8:$mask);
}

def BufferUpdateCounter : Op<70, "bufferUpdateCounter"> {
  let result = I32;
  let operands = (ins Handle:$uav, I8:$inc);
}

def CheckAccessFullyMapped : Op<71, "checkAccessFullyMapped"> {
  let overloads = [[Scalar<[I32]>]];
  let result = I1;
  let operands = (ins T0:$status);
  let memory = ReadMem;
}

def GetDimensions : Op<72, "getDimensions"> {
  let result = Dimensions;
  let operands = (ins Handle:$handle, I32:$mipLevel);
  let memory = ReadMem;
}

def RawBufferLoad : Op<139, "rawBufferLoad"> {
  let overloads = [[Scalar<[F16, F32, F64, I16, I32, I64]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$srv, I32:$index, I32:$elementOffset, Const<I8>:$mask,
                      Const<I32>:$alignment);
  let memory = ReadMem;
  let since = SM<6, 2>;
  let translatedSince = SM<6, 0>;
}

def RawBufferStore : Op<140, "rawBufferStore"> {
  let overloads = [[Scalar<[F16, F32, F64, I16, I32, I64]>]];
  let operands = (ins Handle:$uav, I32:$index, I32:$elementOffset, T0:$value0, T0:$value1,
                      T0:$value2, T0:$value3, Const<I8>:$mask, Const<I32>:$alignment);
  let since = SM<6, 2>;
  let translatedSince = SM<6, 0>;
}

def TextureStoreSample : Op<225, "textureStoreSample"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins Handle:$srv, I32:$coord0, I32:$coord1, I32:$coord2, T0:$value0, T0:$value1,
                      T0:$value2, T0:$value3, Const<I8>:$mask, I32:$sampleIdx);
  let since = SM<6, 7>;
}

def RawBufferVectorLoad : Op<303, "rawBufferVectorLoad"> {
  let overloads = [[Scalar<[F16, F32, F64, I16, I32, I64]>, Vector<[F16, F32, F64, I16, I32, I64]>]];
  let result = ResRet<T0>;
  let operands = (ins Handle:$buf, I32:$index, I32:$elementOffset, Const<I32>:$alignment);
  let memory = ReadMem;
  let since = SM<6, 9>;
}

def RawBufferVectorStore : Op<304, "rawBufferVectorStore"> {
  let overloads = [[Scalar<[F16, F32, F64, I16, I32, I64]>, Vector<[F16, F32, F64, I16, I32, I64]>]];
  let operands = (ins Handle:$uav, I32:$index, I32:$elementOffset, T0:$value0,
                      Const<I32>:$alignment);
  let since = SM<6, 9>;
}

}
