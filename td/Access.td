// What operations do with their handles, and what their other operands mean.

defvar dxilViews = ["SRV", "UAV"];
defvar dxilAnyClass = dxilViews # ["CBuffer", "Sampler"];
defvar dxilTextures1D = ["Texture1D", "Texture1DArray"];
defvar dxilTextures2D = ["Texture2D", "Texture2DArray"];
defvar dxilTexturesMS = ["Texture2DMS", "Texture2DMSArray"];
defvar dxilCubes = ["TextureCube", "TextureCubeArray"];
defvar dxilGrids = dxilTextures1D # dxilTextures2D # ["Texture3D"];
defvar dxilRawBuffers = ["RawBuffer", "StructuredBuffer"];
defvar dxilBuffers = dxilRawBuffers # ["TypedBuffer"];

defvar dxilSamples = [Sample, SampleBias, SampleLevel, SampleGrad];
defvar dxilComparisons = [SampleCmp, SampleCmpLevelZero, SampleCmpLevel, SampleCmpGrad, SampleCmpBias];
defvar dxilGathers = [TextureGather, TextureGatherCmp, TextureGatherRaw];
defvar dxilFeedback = [WriteSamplerFeedback, WriteSamplerFeedbackBias, WriteSamplerFeedbackLevel,
                       WriteSamplerFeedbackGrad];
defvar dxilAtomics = [AtomicBinOp, AtomicCompareExchange];

//===--- Handles ----------------------------------------------------------===//

def : QueriesResource<[AnnotateHandle], "res", dxilAnyClass>;
def : QueriesResource<[GetDimensions], "handle", dxilViews>;
def : QueriesResource<[Texture2DMSGetSamplePosition], "srv", dxilViews, dxilTexturesMS>;
def : QueriesResource<[CalculateLOD], "handle", ["SRV"], dxilGrids # dxilCubes>;
// HLSL allows only a UAV here, but the validator takes any handle.
def : QueriesResource<[BarrierByMemoryHandle], "object", dxilAnyClass>;

def : ReadsResource<[CBufferLoad, CBufferLoadLegacy], "handle", ["CBuffer"]>;

def : ReadsResource<dxilSamples, "srv", ["SRV"], dxilGrids # dxilCubes>;
def : ReadsResource<dxilComparisons, "srv", ["SRV"], dxilTextures1D # dxilTextures2D # dxilCubes>;
def : ReadsResource<dxilGathers, "srv", ["SRV"], dxilTextures2D # dxilCubes>;
def : ReadsResource<dxilSamples # dxilComparisons # dxilGathers # dxilFeedback # [CalculateLOD],
                    "sampler", ["Sampler"]>;
def : QueriesResource<dxilFeedback, "sampledTex", ["SRV"], dxilTextures2D>;
def : WritesResource<dxilFeedback, "feedbackTex", ["FeedbackTexture2D", "FeedbackTexture2DArray"]>;

def : ReadsResource<[TextureLoad], "srv", dxilViews, dxilGrids # dxilTexturesMS>;
def : WritesResource<[TextureStore], "srv", dxilGrids # dxilTexturesMS>;
def : WritesResource<[TextureStoreSample], "srv", dxilTexturesMS>;

def : ReadsResource<[BufferLoad], "srv", dxilViews, dxilBuffers # ["TBuffer"]>;
def : WritesResource<[BufferStore], "uav", dxilBuffers>;
def : ReadsResource<[RawBufferLoad], "srv", dxilViews, dxilRawBuffers>;
def : ReadsResource<[RawBufferVectorLoad], "buf", dxilViews, dxilRawBuffers>;
def : WritesResource<[RawBufferStore, RawBufferVectorStore], "uav", dxilRawBuffers>;

def : UpdatesResource<dxilAtomics, "handle">;
def : UpdatesResource<[BufferUpdateCounter], "uav", ["StructuredBuffer"]>;

def : ReadsResource<[TraceRay], "AccelerationStructure", ["SRV"], ["RTAccelerationStructure"]>;
def : ReadsResource<[RayQuery_TraceRayInline, HitObject_TraceRay], "accelerationStructure", ["SRV"],
                    ["RTAccelerationStructure"]>;

def : ReadsResource<[LinAlgMatrixLoadFromDescriptor], "handle", dxilViews, ["RawBuffer"]>;
def : WritesResource<[LinAlgMatrixStoreToDescriptor], "handle", ["RawBuffer"]>;
def : UpdatesResource<[LinAlgMatrixAccumulateToDescriptor, LinAlgVectorAccumulateToDescriptor], "handle",
                      ["RawBuffer"]>;

//===--- Coordinates and offsets ------------------------------------------===//

def : OperandRole<dxilSamples # dxilComparisons # dxilGathers, ["coord0", "coord1", "coord2", "coord3"],
                  "coordinate">;
def : OperandRole<[TextureLoad, TextureStore, TextureStoreSample, CalculateLOD], ["coord0", "coord1", "coord2"],
                  "coordinate">;
def : OperandRole<dxilFeedback, ["c0", "c1", "c2", "c3"], "coordinate">;
def : OperandRole<dxilAtomics, ["offset0", "offset1", "offset2"], "coordinate">;
def : OperandRole<[BufferLoad], ["index", "wot"], "coordinate">;
def : OperandRole<[BufferStore], ["coord0", "coord1"], "coordinate">;
def : OperandRole<[RawBufferLoad, RawBufferStore, RawBufferVectorLoad, RawBufferVectorStore],
                  ["index", "elementOffset"], "coordinate">;
def : OperandRole<[LinAlgMatrixLoadFromDescriptor, LinAlgMatrixStoreToDescriptor,
                   LinAlgMatrixAccumulateToDescriptor, LinAlgVectorAccumulateToDescriptor], ["offset"], "coordinate">;

def : OperandRole<dxilSamples # dxilComparisons # [TextureLoad], ["offset0", "offset1", "offset2"], "offset">;
def : OperandRole<dxilGathers, ["offset0", "offset1"], "offset">;

//===--- How a texture is read --------------------------------------------===//

defvar dxilGradients = [SampleGrad, SampleCmpGrad, WriteSamplerFeedbackGrad];

def : OperandRole<dxilComparisons # [TextureGatherCmp], ["compareValue"], "reference">;
def : OperandRole<[SampleLevel], ["LOD"], "level">;
def : OperandRole<[SampleCmpLevel, WriteSamplerFeedbackLevel], ["lod"], "level">;
def : OperandRole<[TextureLoad], ["mipLevelOrSampleCount"], "level">;
def : OperandRole<[GetDimensions], ["mipLevel"], "level">;
def : OperandRole<[TextureStoreSample], ["sampleIdx"], "level">;
def : OperandRole<[SampleBias, SampleCmpBias, WriteSamplerFeedbackBias], ["bias"], "bias">;
def : OperandRole<dxilGradients, ["ddx0", "ddx1", "ddx2"], "gradient_x">;
def : OperandRole<dxilGradients, ["ddy0", "ddy1", "ddy2"], "gradient_y">;
def : OperandRole<dxilGradients # [Sample, SampleBias, SampleCmp, SampleCmpBias, WriteSamplerFeedback,
                                   WriteSamplerFeedbackBias], ["clamp"], "clamp">;
def : OperandRole<[TextureGather, TextureGatherCmp], ["channel"], "channel">;

//===--- Signatures -------------------------------------------------------===//

defvar dxilEvaluations = [EvalSnapped, EvalSampleIndex, EvalCentroid, AttributeAtVertex];
defvar dxilPlainAccesses = [LoadInput, StoreOutput, StoreVertexOutput, StorePrimitiveOutput];
defvar dxilPatchAccesses = [LoadOutputControlPoint, LoadPatchConstant, StorePatchConstant];

def : OperandRole<dxilEvaluations # [LoadInput], ["inputSigId"], "input_element">;
def : OperandRole<[StoreOutput, StoreVertexOutput], ["outputSigId"], "output_element">;
def : OperandRole<[LoadOutputControlPoint], ["inputSigId"], "output_element">;
// A mesh shader's primitives take the place of the patch constants.
def : OperandRole<[StorePrimitiveOutput], ["outputSigId"], "patch_element">;
def : OperandRole<[LoadPatchConstant], ["inputSigId"], "patch_element">;
def : OperandRole<[StorePatchConstant], ["outputSigID"], "patch_element">;

def : OperandRole<dxilPlainAccesses, ["rowIndex"], "row">;
def : OperandRole<dxilPlainAccesses, ["colIndex"], "column">;
def : OperandRole<dxilEvaluations, ["inputRowIndex"], "row">;
def : OperandRole<dxilEvaluations, ["inputColIndex"], "column">;
def : OperandRole<dxilPatchAccesses, ["row"], "row">;
def : OperandRole<dxilPatchAccesses, ["col"], "column">;

//===--- Other operands that must be constants ----------------------------===//

def : OperandRole<[TextureStore, TextureStoreSample, BufferStore, RawBufferLoad, RawBufferStore], ["mask"], "mask">;
def : OperandRole<[EmitStream, CutStream, EmitThenCutStream], ["streamId"], "stream">;
def : OperandRole<[BufferUpdateCounter], ["inc"], "counter_step">;
def : ConstantOperand<[DomainLocation], "component">;
