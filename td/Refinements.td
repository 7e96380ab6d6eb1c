// Rules that DXC keeps outside its table of operations.

//===--- Shader models ----------------------------------------------------===//

def : RemovedIn<[CreateHandle], SM<6, 6>>;
def : NotInLibraries<[CreateHandle]>;

def : OverloadModels<[IsNaN, IsInf, IsFinite, IsNormal], Scalar<[F16], SM<6, 9>>>;
def : OverloadModels<[RawBufferLoad, RawBufferStore], Scalar<[F64, I64], SM<6, 3>>>;
def : OverloadModels<[AtomicBinOp, AtomicCompareExchange], Scalar<[I64], SM<6, 6>>>;

def : GradientStageModels<[Compute, Mesh, Amplification], SM<6, 6>>;

//===--- Enums ------------------------------------------------------------===//

def : OperandEnum<[CreateHandle], "resourceClass", ResourceClass>;
def : OperandEnum<[AtomicBinOp], "atomicOp", AtomicBinOpCode>;
def : OperandEnum<[Barrier], "barrierMode", BarrierMode>;
def : OperandEnum<[BarrierByMemoryType], "MemoryTypeFlags", MemoryTypeFlag>;
def : OperandEnum<[BarrierByMemoryType, BarrierByMemoryHandle, BarrierByNodeRecordHandle],
                  "SemanticFlags", BarrierSemanticFlag>;
def : OperandEnum<[Unpack4x8], "unpackMode", UnpackMode>;
def : OperandEnum<[Pack4x8], "packMode", PackMode>;

// These come straight from the shader's source, and DXC passes any value on.
defvar Open = false;
def : OperandEnum<[TraceRay, HitObject_MakeMiss], "RayFlags", RayFlag, Open>;
def : OperandEnum<[RayQuery_TraceRayInline, HitObject_TraceRay], "rayFlags", RayFlag, Open>;
def : OperandEnum<[AllocateRayQuery, AllocateRayQuery2], "constRayFlags", RayFlag, Open>;
def : OperandEnum<[AllocateRayQuery2], "constRayQueryFlags", RayQueryFlag, Open>;
def : OperandEnum<[LinAlgMatVecMul], "interpretation", ComponentType, Open>;
def : OperandEnum<[LinAlgMatVecMulAdd, LinAlgConvert], "inputInterpretation", ComponentType, Open>;
def : OperandEnum<[LinAlgConvert], "outputInterpretation", ComponentType, Open>;
defvar dxilMatrixAccesses = [LinAlgMatrixLoadFromDescriptor, LinAlgMatrixLoadFromMemory,
                             LinAlgMatrixStoreToDescriptor, LinAlgMatrixStoreToMemory,
                             LinAlgMatrixAccumulateToDescriptor, LinAlgMatrixAccumulateToMemory];

//===--- Ranges -----------------------------------------------------------===//

def : OperandRange<[ThreadId, GroupId, ThreadIdInGroup, DomainLocation], "component", 0, 2>;
def : OperandRange<[TextureStore, TextureStoreSample, BufferStore, RawBufferLoad, RawBufferStore],
                   "mask", 0, 15>;
def : OperandRange<[TextureGather, TextureGatherCmp], "channel", 0, 3>;
def : OperandRange<[EmitStream, CutStream, EmitThenCutStream], "streamId", 0, 3>;
def : OperandRange<[BufferUpdateCounter], "inc", -1, 1>;
