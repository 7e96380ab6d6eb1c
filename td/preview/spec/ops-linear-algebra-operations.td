// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Linear Algebra Operations" in {

def LinAlgMatrixMultiplyAccumulate : Op<0x8000000B, "linAlgMatrixMultiplyAccumulate"> {
  let overloads = [[Object], [Object], [Object], [Object]];
  let result = T0;
  let operands = (ins T1:$matrixA, T2:$matrixB, T3:$matrixC);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgFillMatrix : Op<0x8000000C, "linAlgFillMatrix"> {
  let overloads = [[Object], [Scalar<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T1:$value);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgCopyConvertMatrix : Op<0x8000000D, "linAlgCopyConvertMatrix"> {
  let overloads = [[Object], [Object]];
  let result = T0;
  let operands = (ins T1:$srcMatrix, I1:$transpose);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixLoadFromDescriptor : Op<0x8000000E, "linAlgMatrixLoadFromDescriptor"> {
  let overloads = [[Object]];
  let result = T0;
  let operands = (ins Handle:$handle, I32:$offset, I32:$stride, I32:$layout, I32:$align);
  let since = SM<6, 10>;
}

def LinAlgMatrixLoadFromMemory : Op<0x8000000F, "linAlgMatrixLoadFromMemory"> {
  let overloads = [[Object],
                   [Scalar<[F16, F32, F64, I16, I32, I64]>, Vector<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins PointerTo<T1, 3>:$memory, I32:$offset, I32:$stride, I32:$layout);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixLength : Op<0x80000010, "linAlgMatrixLength"> {
  let overloads = [[Object]];
  let result = I32;
  let operands = (ins T0:$matrix);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixGetCoordinate : Op<0x80000011, "linAlgMatrixGetCoordinate"> {
  let overloads = [[Object]];
  let result = VectorOf<I32, 2>;
  let operands = (ins T0:$matrix, I32:$threadLocalIndex);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixGetElement : Op<0x80000012, "linAlgMatrixGetElement"> {
  let overloads = [[Scalar<[F16, F32, F64, I16, I32, I64]>], [Object]];
  let result = T0;
  let operands = (ins T1:$matrix, I32:$threadLocalIndex);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixSetElement : Op<0x80000013, "linAlgMatrixSetElement"> {
  let overloads = [[Object], [Object], [Scalar<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T1:$matrix, I32:$threadLocalIndex, T2:$value);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixStoreToDescriptor : Op<0x80000014, "linAlgMatrixStoreToDescriptor"> {
  let overloads = [[Object]];
  let operands = (ins T0:$matrix, Handle:$handle, I32:$offset, I32:$stride, I32:$layout,
                      I32:$align);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixStoreToMemory : Op<0x80000015, "linAlgMatrixStoreToMemory"> {
  let overloads = [[Object],
                   [Scalar<[F16, F32, F64, I16, I32, I64]>, Vector<[F16, F32, F64, I16, I32, I64]>]];
  let operands = (ins T0:$matrix, PointerTo<T1, 3>:$memory, I32:$offset, I32:$stride, I32:$layout);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixQueryAccumulatorLayout : Op<0x80000016, "linAlgMatrixQueryAccumulatorLayout"> {
  let result = I32;
  let since = SM<6, 10>;
}

def LinAlgMatrixMultiply : Op<0x80000017, "linAlgMatrixMultiply"> {
  let overloads = [[Object], [Object], [Object]];
  let result = T0;
  let operands = (ins T1:$matrixA, T2:$matrixB);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixAccumulate : Op<0x80000018, "linAlgMatrixAccumulate"> {
  let overloads = [[Object], [Object], [Object]];
  let result = T0;
  let operands = (ins T1:$matrixLHS, T2:$matrixRHS);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatVecMul : Op<0x80000019, "linAlgMatVecMul"> {
  let overloads = [[Vector<[F16, F32, F64, I16, I32, I64]>], [Object],
                   [Vector<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T1:$matrix, I1:$isOutputSigned, T2:$inputVector, I32:$interpretation);
  let since = SM<6, 10>;
}

def LinAlgMatVecMulAdd : Op<0x8000001A, "linAlgMatVecMulAdd"> {
  let overloads = [[Vector<[F16, F32, F64, I16, I32, I64]>], [Object],
                   [Vector<[F16, F32, F64, I16, I32, I64]>],
                   [Vector<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T1:$matrix, I1:$isOutputSigned, T2:$inputVector, I32:$inputInterpretation,
                      T3:$biasVector);
  let since = SM<6, 10>;
}

def LinAlgMatrixAccumulateToDescriptor : Op<0x8000001B, "linAlgMatrixAccumulateToDescriptor"> {
  let overloads = [[Object]];
  let operands = (ins T0:$matrix, Handle:$handle, I32:$offset, I32:$stride, I32:$layout,
                      I32:$align);
  let since = SM<6, 10>;
}

def LinAlgMatrixAccumulateToMemory : Op<0x8000001C, "linAlgMatrixAccumulateToMemory"> {
  let overloads = [[Object],
                   [Scalar<[F16, F32, F64, I16, I32, I64]>, Vector<[F16, F32, F64, I16, I32, I64]>]];
  let operands = (ins T0:$matrix, PointerTo<T1, 3>:$memory, I32:$targetType, I32:$offset,
                      I32:$stride, I32:$layout);
  let stages = [Compute];
  let since = SM<6, 10>;
}

def LinAlgMatrixOuterProduct : Op<0x8000001D, "linAlgMatrixOuterProduct"> {
  let overloads = [[Object], [Vector<[F16, F32, F64, I16, I32, I64]>],
                   [Vector<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T1:$vectorA, T2:$vectorB);
  let since = SM<6, 10>;
}

def LinAlgConvert : Op<0x8000001E, "linAlgConvert"> {
  let overloads = [[Vector<[F16, F32, F64, I16, I32, I64]>],
                   [Vector<[F16, F32, F64, I16, I32, I64]>]];
  let result = T0;
  let operands = (ins T1:$inputVector, I32:$inputInterpretation, I32:$outputInterpretation);
  let since = SM<6, 10>;
}

def LinAlgVectorAccumulateToDescriptor : Op<0x8000001F, "linAlgVectorAccumulateToDescriptor"> {
  let overloads = [[Vector<[F16, F32, F64, I16, I32, I64]>]];
  let operands = (ins Handle:$handle, I32:$offset, I32:$align, T0:$vector);
  let since = SM<6, 10>;
}

}
