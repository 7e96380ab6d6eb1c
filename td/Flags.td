// The shader flags that code, resources and signatures imply, and the features that flags imply.

def : TypeImpliesFlag<F64, "EnableDoublePrecision">;
def : TypeImpliesFlag<I64, "Int64Ops">;
def : TypeImpliesFlag<F16, "LowPrecisionPresent">;
def : TypeImpliesFlag<I16, "LowPrecisionPresent">;
def : SpaceImpliesFlag<"kTGSMAddrSpace", "RequiresGroup">;

foreach name = ["fdiv", "uitofp", "sitofp", "fptoui", "fptosi"] in
  def : InstructionImpliesFlag<name, F64, "EnableDoubleExtensions">;
foreach name = ["atomicrmw", "cmpxchg"] in
  def : InstructionImpliesFlag<name, I64, "AtomicInt64OnGroupShared">;

foreach stage = [Mesh, Amplification] in
  def : StageImpliesFlag<stage, "UsesDerivatives", "DerivativesInMeshAndAmpShaders">;

let isChoice = true in
foreach name = ["DisableOptimizations", "DisableMathRefactoring", "ForceEarlyDepthStencil", "AllResourcesBound"] in
  def : FlagRule<name>;
let sinceValidator = 8 in
foreach name = ["UsesDerivatives", "RequiresGroup"] in
  def : FlagRule<name>;
let since = SM<6, 7> in
def : FlagRule<"ResMayNotAlias">;

//===--- Operations -------------------------------------------------------===//

def : TraitImpliesFlag<"wave", "WaveOps">;
let sinceValidator = 9 in
def : TraitImpliesFlag<"feedback", "SamplerFeedback">;

def : ImpliesFlag<[Fma], "EnableDoubleExtensions", [F64]>;
def : ImpliesFlag<[Msad], "EnableMSAD">;
def : ImpliesFlag<[InnerCoverage], "InnerCoverage">;
def : ImpliesFlag<[ViewID], "ViewID">;
let sinceValidator = 6 in
def : ImpliesFlag<[AttributeAtVertex], "Barycentrics">;
def : ImpliesFlag<[AllocateRayQuery, AllocateRayQuery2, GeometryIndex], "RaytracingTier1_1">;
def : ImpliesFlag<[StartVertexLocation, StartInstanceLocation], "ExtendedCommandInfo">;
def : ImpliesFlag<[GetGroupWaveIndex, GetGroupWaveCount], "RequiresGroup">;
def : ImpliesFlag<[Sample, SampleBias, SampleCmp, SampleCmpBias, CalculateLOD, DerivCoarseX, DerivCoarseY,
                   DerivFineX, DerivFineY], "UsesDerivatives">;

def : ImpliesFlagIf<[CreateHandleFromHeap], "SamplerDescriptorHeapIndexing", ["samplerHeap"], "non_zero">;
def : ImpliesFlagIf<[CreateHandleFromHeap], "ResourceDescriptorHeapIndexing", ["samplerHeap"], "zero">;

def : ImpliesFlagIf<[BufferLoad, TextureLoad], "UAVLoadAdditionalFormats", ["srv"], "typed_vector_uav">;
def : ImpliesFlagIf<[AtomicBinOp, AtomicCompareExchange], "AtomicInt64OnTypedResource", ["handle"], "typed_uav", [I64]>;
def : ImpliesFlagIf<[AtomicBinOp, AtomicCompareExchange], "AtomicInt64OnHeapResource", ["handle"], "unbound", [I64]>;

def : ImpliesFlag<[CheckAccessFullyMapped], "TiledResources">;
let sinceValidator = 8 in
def : ImpliesFlagIf<[Sample, SampleBias, SampleGrad, SampleCmp, SampleCmpGrad, SampleCmpBias], "TiledResources",
                    ["clamp"], "non_zero">;
def : ImpliesFlag<[SampleCmpGrad, SampleCmpBias], "SampleCmpGradientOrBias">;

def : ImpliesFlag<[TextureStoreSample], "WriteableMSAATextures">;
def : ImpliesFlag<[TextureStoreSample, SampleCmpLevel, TextureGatherRaw], "AdvancedTextureOps">;
def : ImpliesFlagIf<[Sample, SampleBias, SampleLevel, SampleGrad, SampleCmp, SampleCmpLevelZero, SampleCmpGrad,
                     SampleCmpBias], "AdvancedTextureOps", ["offset0", "offset1", "offset2"], "run_time">;
// The validator overlooks offset1, and refuses flags that differ from its own.
def : ImpliesFlagIf<[TextureLoad], "AdvancedTextureOps", ["offset0", "offset2"], "run_time">;

//===--- Resources and signatures -----------------------------------------===//

foreach kind = ["RawBuffer", "StructuredBuffer"] in
  def : KindImpliesFlag<kind, "EnableRawAndStructuredBuffers">;

let needsOrder = true, countsRecords = true in
def : UAVsImplyFlag<"ROVS">;

let moreThan = 8 in {
  let countsRecords = true in
  def : UAVsImplyFlag<"_64UAVs", 0, 6>;
  def : UAVsImplyFlag<"_64UAVs", 6>;
}

defvar dxilGeometryStages = ["Vertex", "Hull", "Domain", "Geometry"];
let stages = dxilGeometryStages # ["Library", "Mesh", "Amplification"] in
def : UAVsImplyFlag<"UAVsAtEveryStage", 0, 8>;
let stages = dxilGeometryStages in
def : UAVsImplyFlag<"UAVsAtEveryStage", 8>;

// Before 1.8 the validator looks at what is declared, not only at what is used.
foreach name = ["ResMayNotAlias", "WriteableMSAATextures"] in
  let needsSamples = !eq(name, "WriteableMSAATextures") in {
    let needsUse = true in
    def : UAVsImplyFlag<name>;
    let marksFunctions = true, countsRecords = true in
    def : UAVsImplyFlag<name, 0, 8>;
  }

foreach index = ["ViewPortArrayIndex", "RenderTargetArrayIndex"] in {
  def : SemanticImpliesFlag<index, Geometry, "Input", "ViewportAndRTArrayIndex">;
  foreach stage = [Hull, Domain] in
    def : SemanticImpliesFlag<index, stage, "Input", "ViewportAndRTArrayIndex", 4>;
  foreach stage = [Vertex, Hull, Domain] in
    def : SemanticImpliesFlag<index, stage, "Output", "ViewportAndRTArrayIndex">;
}

// The validator overlooks the rate of a mesh shader's primitives.
foreach stage = [Hull, Domain, Geometry, Pixel] in
  def : SemanticImpliesFlag<"ShadingRate", stage, "Input", "ShadingRate">;
foreach stage = [Vertex, Hull, Domain, Geometry] in
  def : SemanticImpliesFlag<"ShadingRate", stage, "Output", "ShadingRate">;

def : SemanticImpliesFlag<"Barycentrics", Pixel, "Input", "Barycentrics", 6>;
def : SemanticImpliesFlag<"StencilRef", Pixel, "Output", "StencilRef">;

//===--- Features ---------------------------------------------------------===//

// The features that share their flag's name, by the minor version of their first shader model.
defvar dxilFeaturesByModel = [
  ["UAVsAtEveryStage", "_64UAVs", "TiledResources", "StencilRef", "InnerCoverage", "WaveOps", "Int64Ops"],
  ["ViewID", "Barycentrics"],
  []<string>,
  []<string>,
  ["ShadingRate"],
  ["SamplerFeedback"],
  ["AtomicInt64OnTypedResource", "AtomicInt64OnGroupShared", "AtomicInt64OnHeapResource",
   "DerivativesInMeshAndAmpShaders", "ResourceDescriptorHeapIndexing", "SamplerDescriptorHeapIndexing"],
  ["AdvancedTextureOps", "WriteableMSAATextures"],
  ["SampleCmpGradientOrBias", "ExtendedCommandInfo"]];
foreach minor = !range(dxilFeaturesByModel) in
  foreach name = dxilFeaturesByModel[minor] in
    let since = SM<6, minor> in
    def : FeatureRule<name, [name]>;

def : FeatureRule<"Doubles", ["EnableDoublePrecision"]>;
def : FeatureRule<"_11_1_DoubleExtensions", ["EnableDoubleExtensions"]>;
def : FeatureRule<"_11_1_ShaderExtensions", ["EnableMSAD"]>;
def : FeatureRule<"ComputeShadersPlusRawAndStructuredBuffersViaShader4X", ["CSRawAndStructuredViaShader4X"]>;
def : FeatureRule<"LEVEL9ComparisonFiltering", ["Level9ComparisonFiltering"]>;
def : FeatureRule<"TypedUAVLoadAdditionalFormats", ["UAVLoadAdditionalFormats"]>;
def : FeatureRule<"ROVs", ["ROVS"]>;
def : FeatureRule<"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", ["ViewportAndRTArrayIndex"]>;
let since = SM<6, 5> in
def : FeatureRule<"Raytracing_Tier_1_1", ["RaytracingTier1_1"]>;
def : FeatureRule<"MinimumPrecision", ["LowPrecisionPresent"], ["UseNativeLowPrecision"]>;
let since = SM<6, 2> in
def : FeatureRule<"NativeLowPrecision", ["LowPrecisionPresent", "UseNativeLowPrecision"]>;

let isPerFunction = true in {
  def : FeatureRule<"UsesDerivatives", ["UsesDerivatives"]>;
  def : FeatureRule<"RequiresGroup", ["RequiresGroup"]>;
}
