// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Mesh shader instructions" in {

def SetMeshOutputCounts : Op<168, "setMeshOutputCounts"> {
  let operands = (ins I32:$numVertices, I32:$numPrimitives);
  let stages = [Mesh];
  let since = SM<6, 5>;
}

def EmitIndices : Op<169, "emitIndices"> {
  let operands = (ins U32:$PrimitiveIndex, U32:$VertexIndex0, U32:$VertexIndex1, U32:$VertexIndex2);
  let stages = [Mesh];
  let since = SM<6, 5>;
}

def GetMeshPayload : Op<170, "getMeshPayload"> {
  let overloads = [[UserStruct]];
  let result = T0;
  let memory = ReadMem;
  let stages = [Mesh];
  let since = SM<6, 5>;
}

def StoreVertexOutput : Op<171, "storeVertexOutput"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins U32:$outputSigId, U32:$rowIndex, U8:$colIndex, T0:$value, U32:$vertexIndex);
  let stages = [Mesh];
  let since = SM<6, 5>;
}

def StorePrimitiveOutput : Op<172, "storePrimitiveOutput"> {
  let overloads = [[Scalar<[F16, F32, I16, I32]>]];
  let operands = (ins U32:$outputSigId, U32:$rowIndex, U8:$colIndex, T0:$value,
                      U32:$primitiveIndex);
  let stages = [Mesh];
  let since = SM<6, 5>;
}

}
