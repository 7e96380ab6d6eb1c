// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Temporary, indexable, input, output registers" in {

def TempRegLoad : Op<0, "tempRegLoad"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = T0;
  let operands = (ins U32:$index);
  let memory = ReadMem;
}

def TempRegStore : Op<1, "tempRegStore"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins U32:$index, T0:$value);
}

def MinPrecXRegLoad : Op<2, "minPrecXRegLoad"> {
  let overloads = [[Scalar<[F16, I16]>]];
  let result = T0;
  let operands = (ins PointerTo<F32>:$regIndex, I32:$index, U8:$component);
  let memory = ReadMem;
}

def MinPrecXRegStore : Op<3, "minPrecXRegStore"> {
  let overloads = [[Scalar<[F16, I16]>]];
  let operands = (ins PointerTo<F32>:$regIndex, I32:$index, U8:$component, T0:$value);
}

def LoadInput : Op<4, "loadInput"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let result = T0;
  let operands = (ins U32:$inputSigId, U32:$rowIndex, U8:$colIndex, I32:$gsVertexAxis);
  let memory = NoMem;
}

def StoreOutput : Op<5, "storeOutput"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins U32:$outputSigId, U32:$rowIndex, U8:$colIndex, T0:$value);
}

}
