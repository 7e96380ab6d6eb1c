// Written by scripts/sync_spec.py from DXC's sources. Do not edit.

let inSpec = true, category = "Inline Ray Query" in {

def AllocateRayQuery : Op<178, "allocateRayQuery"> {
  let result = I32;
  let operands = (ins Const<U32>:$constRayFlags);
  let since = SM<6, 5>;
}

def RayQuery_TraceRayInline : Op<179, "rayQuery_TraceRayInline"> {
  let operands = (ins I32:$rayQueryHandle, Handle:$accelerationStructure, I32:$rayFlags,
                      I32:$instanceInclusionMask, F32:$origin_X, F32:$origin_Y, F32:$origin_Z,
                      F32:$tMin, F32:$direction_X, F32:$direction_Y, F32:$direction_Z, F32:$tMax);
  let since = SM<6, 5>;
}

def RayQuery_Proceed : Op<180, "rayQuery_Proceed"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let since = SM<6, 5>;
}

def RayQuery_Abort : Op<181, "rayQuery_Abort"> {
  let operands = (ins I32:$rayQueryHandle);
  let since = SM<6, 5>;
}

def RayQuery_CommitNonOpaqueTriangleHit : Op<182, "rayQuery_CommitNonOpaqueTriangleHit"> {
  let operands = (ins I32:$rayQueryHandle);
  let since = SM<6, 5>;
}

def RayQuery_CommitProceduralPrimitiveHit : Op<183, "rayQuery_CommitProceduralPrimitiveHit"> {
  let operands = (ins I32:$rayQueryHandle, F32:$t);
  let since = SM<6, 5>;
}

def RayQuery_CommittedStatus : Op<184, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateType : Op<185, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateObjectToWorld3x4 : Op<186, "rayQuery_StateMatrix"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, I32:$row, I8:$col);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateWorldToObject3x4 : Op<187, "rayQuery_StateMatrix"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, I32:$row, I8:$col);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedObjectToWorld3x4 : Op<188, "rayQuery_StateMatrix"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, I32:$row, I8:$col);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedWorldToObject3x4 : Op<189, "rayQuery_StateMatrix"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, I32:$row, I8:$col);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateProceduralPrimitiveNonOpaque : Op<190, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateTriangleFrontFace : Op<191, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedTriangleFrontFace : Op<192, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I1]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateTriangleBarycentrics : Op<193, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedTriangleBarycentrics : Op<194, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_RayFlags : Op<195, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_WorldRayOrigin : Op<196, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_WorldRayDirection : Op<197, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_RayTMin : Op<198, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateTriangleRayT : Op<199, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedRayT : Op<200, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateInstanceIndex : Op<201, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateInstanceID : Op<202, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateGeometryIndex : Op<203, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidatePrimitiveIndex : Op<204, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateObjectRayOrigin : Op<205, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateObjectRayDirection : Op<206, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedInstanceIndex : Op<207, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedInstanceID : Op<208, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedGeometryIndex : Op<209, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedPrimitiveIndex : Op<210, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedObjectRayOrigin : Op<211, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedObjectRayDirection : Op<212, "rayQuery_StateVector"> {
  let overloads = [[Scalar<[F32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle, Const<I8>:$component);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CandidateInstanceContributionToHitGroupIndex : Op<214, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def RayQuery_CommittedInstanceContributionToHitGroupIndex : Op<215, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 5>;
}

def AllocateRayQuery2 : Op<258, "allocateRayQuery2"> {
  let result = I32;
  let operands = (ins Const<U32>:$constRayFlags, Const<U32>:$constRayQueryFlags);
  let since = SM<6, 9>;
}

def RayQuery_CandidateClusterID : Op<0x80000004, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 10>;
}

def RayQuery_CommittedClusterID : Op<0x80000005, "rayQuery_StateScalar"> {
  let overloads = [[Scalar<[I32]>]];
  let result = T0;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 10>;
}

def RayQuery_CandidateTriangleObjectPosition : Op<0x80000008, "rayQuery_CandidateTriangleObjectPosition"> {
  let overloads = [[Scalar<[F32]>]];
  let result = VectorOf<T0, 9>;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 10>;
}

def RayQuery_CommittedTriangleObjectPosition : Op<0x80000009, "rayQuery_CommittedTriangleObjectPosition"> {
  let overloads = [[Scalar<[F32]>]];
  let result = VectorOf<T0, 9>;
  let operands = (ins I32:$rayQueryHandle);
  let memory = ReadMem;
  let since = SM<6, 10>;
}

}
