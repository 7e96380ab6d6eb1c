// What Microsoft's validator demands of each operation and system value, and the
// rule by which it refuses. It lets much pass that the other files forbid.
//
// The record of the rule Instr.OpConst is dxil_InstrOpConst.

//===--- Operands ---------------------------------------------------------===//

class dxilConstant<string op, string operand, ValidationRule rule = dxil_InstrOpConst, int limit = 0>
    : OperandDemand<op, operand> {
  let constantRule = rule.name;
  let bound = limit;
}
class dxilDefined<string op, string operand, ValidationRule rule = dxil_InstrNoReadingUninitialized>
    : OperandDemand<op, operand> {
  let definedRule = rule.name;
}

// The validator checks an access against its signature only if it demands a constant element.
foreach op = ["EvalSnapped", "EvalSampleIndex", "EvalCentroid", "AttributeAtVertex"] in
  foreach operand = ["inputSigId", "inputColIndex"] in
    def : dxilConstant<op, operand>;
foreach op = ["StoreOutput", "StoreVertexOutput", "StorePrimitiveOutput"] in
  foreach operand = ["outputSigId", "colIndex"] in
    def : dxilConstant<op, operand>;
foreach operand = ["inputSigId", "colIndex"] in
  def : dxilConstant<"LoadInput", operand>;
foreach operand = ["inputSigId", "col"] in
  def : dxilConstant<"LoadOutputControlPoint", operand>;
foreach operand = ["outputSigID", "col"] in
  def : dxilConstant<"StorePatchConstant", operand>;
foreach op = ["EmitStream", "CutStream", "EmitThenCutStream"] in
  def : dxilConstant<op, "streamId">;
def : dxilConstant<"DomainLocation", "component">;

foreach op = ["TextureStore", "BufferStore", "RawBufferStore"] in
  def : dxilConstant<op, "mask">;
foreach op = ["RawBufferLoad", "RawBufferStore", "RawBufferVectorLoad", "RawBufferVectorStore"] in
  def : dxilConstant<op, "alignment", dxil_InstrConstAlignForRawBuf>;
def : dxilConstant<"BufferUpdateCounter", "inc">;
def : dxilConstant<"CreateHandleFromBinding", "bind">;
def : dxilConstant<"AnnotateHandle", "props">;

def : dxilConstant<"Barrier", "barrierMode">;
def : dxilConstant<"BarrierByMemoryType", "MemoryTypeFlags", dxil_InstrBarrierNonConstantFlagArgument>;
foreach op = ["BarrierByMemoryType", "BarrierByMemoryHandle", "BarrierByNodeRecordHandle"] in
  def : dxilConstant<op, "SemanticFlags", dxil_InstrBarrierNonConstantFlagArgument>;

let takesUndefined = true in
def : dxilConstant<"AllocateRayQuery", "constRayFlags", dxil_DeclAllocateRayQueryFlagsAreConst>;
foreach operand = ["constRayFlags", "constRayQueryFlags"] in
  def : dxilConstant<"AllocateRayQuery2", operand, dxil_DeclAllocateRayQuery2FlagsAreConst>;

foreach op = ["WorldRayOrigin", "WorldRayDirection", "ObjectRayOrigin", "ObjectRayDirection"] in
  def : dxilConstant<"HitObject_" # op, "component", dxil_InstrOpConst, 3>;
foreach op = ["HitObject_ObjectToWorld3x4", "HitObject_WorldToObject3x4"] in {
  def : dxilConstant<op, "row", dxil_InstrOpConst, 3>;
  def : dxilConstant<op, "col", dxil_InstrOpConst, 4>;
}
foreach op = ["TraceRay", "FromRayQuery", "FromRayQueryWithAttrs", "Invoke", "SetShaderTableIndex"] in
  def : dxilDefined<"HitObject_" # op, "*">;
foreach operand = ["RayFlags", "MissShaderIndex"] in
  def : dxilDefined<"HitObject_MakeMiss", operand>;
let multiple = 4 in
def : dxilDefined<"HitObject_LoadLocalRootTableConstant", "offset">;
def : dxilDefined<"MaybeReorderThread", "numCoherenceHintBitsFromLSB", dxil_InstrMayReorderThreadUndefCoherenceHintParam>;

//===--- Resources --------------------------------------------------------===//

class dxilAccess<string op, ValidationRule classRule_, ValidationRule kindRule_>
    : AccessDemand<op, classRule_.name, kindRule_.name>;

defvar dxilNeedsSRV = dxil_InstrResourceClassForSamplerGather;
defvar dxilNeedsView = dxil_InstrResourceClassForLoad;
defvar dxilNeedsUAV = dxil_InstrResourceClassForUAVStore;
defvar dxilNeedsBuffer = dxil_InstrResourceKindForBufferLoadStore;

let checksCoordinates = true in {
  let samplerRule = dxil_InstrSamplerModeForSample.name in {
    let filters = true, limitsOffsets = true in
    foreach op = ["Sample", "SampleBias", "SampleLevel", "SampleGrad"] in
      def : dxilAccess<op, dxilNeedsSRV, dxil_InstrResourceKindForSample>;
    def : dxilAccess<"TextureGather", dxilNeedsSRV, dxil_InstrResourceKindForGather>;
  }
  let samplerRule = dxil_InstrSamplerModeForSampleC.name, compares = true in {
    let filters = true, limitsOffsets = true in
    foreach op = ["SampleCmp", "SampleCmpLevelZero", "SampleCmpLevel", "SampleCmpGrad", "SampleCmpBias"] in
      def : dxilAccess<op, dxilNeedsSRV, dxil_InstrResourceKindForSampleC>;
    def : dxilAccess<"TextureGatherCmp", dxilNeedsSRV, dxil_InstrResourceKindForGather>;
  }
  let samplerRule = dxil_InstrSamplerModeForLOD.name in
  def : dxilAccess<"CalculateLOD", dxilNeedsSRV, dxil_InstrResourceKindForCalcLOD>;
}

let limitsOffsets = true in
def : dxilAccess<"TextureLoad", dxilNeedsView, dxil_InstrResourceKindForTextureLoad>;
def : dxilAccess<"TextureStore", dxilNeedsUAV, dxil_InstrResourceKindForTextureStore>;
def : dxilAccess<"GetDimensions", dxil_InstrResourceKindForGetDim, dxil_InstrResourceKindForGetDim>;
foreach op = ["BufferLoad", "RawBufferLoad", "RawBufferVectorLoad"] in
  def : dxilAccess<op, dxilNeedsView, dxilNeedsBuffer>;
foreach op = ["BufferStore", "RawBufferStore", "RawBufferVectorStore"] in
  def : dxilAccess<op, dxilNeedsUAV, dxilNeedsBuffer>;
foreach op = ["AtomicBinOp", "AtomicCompareExchange"] in
  def : AccessDemand<op, dxil_InstrAtomicIntrinNonUAV.name, "">;
def : dxilAccess<"BufferUpdateCounter", dxil_InstrBufferUpdateCounterOnUAV, dxil_SmCounterOnlyOnStructBuf>;
foreach op = ["CBufferLoad", "CBufferLoadLegacy"] in
  def : AccessDemand<op, dxil_InstrCBufferClassForCBufferHandle.name, "">;
def : dxilAccess<"HitObject_TraceRay", dxil_InstrResourceKindForTraceRay, dxil_InstrResourceKindForTraceRay>;

//===--- Nodes ------------------------------------------------------------===//

foreach op = ["ThreadId", "GroupId"] in
  def : LaunchDemand<op, ["Broadcasting"]>;
foreach op = ["ThreadIdInGroup", "FlattenedThreadIdInGroup"] in
  def : LaunchDemand<op, ["Broadcasting", "Coalescing"]>;

def : NodeInput<"DispatchNodeInputRecord", "Broadcasting">;
def : NodeInput<"RWDispatchNodeInputRecord", "Broadcasting">;
def : NodeInput<"GroupNodeInputRecords", "Coalescing">;
def : NodeInput<"RWGroupNodeInputRecords", "Coalescing">;
def : NodeInput<"EmptyInput", "Coalescing">;
def : NodeInput<"ThreadNodeInputRecord", "Thread">;
def : NodeInput<"RWThreadNodeInputRecord", "Thread">;

//===--- System values ----------------------------------------------------===//

defvar dxilFloats = ["F16", "F32", "SNormF16", "UNormF16", "SNormF32", "UNormF32"];

foreach name = ["Depth", "DepthLessEqual", "DepthGreaterEqual"] in
  def : SemanticDemand<name, dxilFloats, 1>;
foreach name = ["RenderTargetArrayIndex", "ViewPortArrayIndex", "VertexID", "PrimitiveID", "InstanceID",
                "GSInstanceID", "SampleIndex", "StencilRef", "ShadingRate"] in
  def : SemanticDemand<name, ["U16", "U32"], 1>;
foreach name = ["Coverage", "InnerCoverage", "OutputControlPointID"] in
  def : SemanticDemand<name, ["U32"], 1>;
def : SemanticDemand<"Position", dxilFloats, 4>;
def : SemanticDemand<"IsFrontFace", ["I1", "U32"], 1>;
def : SemanticDemand<"CullPrimitive", ["I1"], 1>;
def : SemanticDemand<"Barycentrics", dxilFloats, 0, 2>;
def : SemanticDemand<"Target", dxilFloats # ["I1", "I16", "U16", "I32", "U32", "PackedS8x32", "PackedU8x32"], 0, 8>;
foreach name = ["TessFactor", "InsideTessFactor"] in
  def : SemanticDemand<name, dxilFloats, 0>;
foreach name = ["ClipDistance", "CullDistance"] in
  def : SemanticDemand<name, dxilFloats, 0, 0>;

//===--- Types ------------------------------------------------------------===//

foreach access = ["", "RW", "RasterizerOrdered"] in {
  def : ObjectType<access # "ByteAddressBuffer">;
  foreach shape = ["Buffer", "StructuredBuffer", "Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray",
                   "Texture2DMS", "Texture2DMSArray", "Texture3D", "TextureCube", "TextureCubeArray"] in
    def : ObjectType<access # shape # "<">;
}
foreach name = ["dx.types.", "SamplerState", "SamplerComparisonState", "RaytracingAccelerationStructure",
                "EmptyNodeInput", "EmptyNodeOutput", "EmptyNodeOutputArray"] in
  def : ObjectType<name>;
foreach name = ["AppendStructuredBuffer", "ConsumeStructuredBuffer", "ConstantBuffer", "TextureBuffer",
                "FeedbackTexture2D", "FeedbackTexture2DArray", "PointStream", "LineStream", "TriangleStream",
                "DispatchNodeInputRecord", "RWDispatchNodeInputRecord", "GroupNodeInputRecords",
                "RWGroupNodeInputRecords", "ThreadNodeInputRecord", "RWThreadNodeInputRecord", "NodeOutput",
                "NodeOutputArray", "GroupNodeOutputRecords", "ThreadNodeOutputRecords"] in
  def : ObjectType<name # "<">;

//===--- Rules of our own -------------------------------------------------===//

// What the validator accepts, though the specification or the tables forbid it.
let isWarning = true in {
  foreach subject = ["Attributes", "Metadata", "Operand", "Order", "Payload"] in
    def : OwnRule<"Strict" # subject, "Strict." # subject>;
  // The validator lists these, and does not enforce them.
  foreach rule = [dxil_MetaNoEntryPropsForEntry, dxil_MetaSemaKindMatchesName, dxil_SmOutputControlPointsTotalScalars] in
    def : OwnRule<rule.id, rule.name>;
}

// What Direct3D refuses when it makes a pipeline.
let isWarning = true in {
  def : OwnRule<"RuntimeDigest", "Runtime.Digest">;
  def : OwnRule<"RuntimeRootSignature", "Runtime.RootSignature">;
  def : OwnRule<"RuntimeUnvalidated", "Runtime.Unvalidated">;
}
def : OwnRule<"RuntimeLinkage", "Runtime.Linkage">;
