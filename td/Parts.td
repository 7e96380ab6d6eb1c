// How a container's parts spell components, system values and resources.

def : ComponentFormat<"I1", I1, "bool", "UInt32">;
def : ComponentFormat<"I16", I16, "int16_t", "SInt16", "SInt16", "min16int">;
def : ComponentFormat<"U16", I16, "uint16_t", "UInt16", "UInt16", "min16uint">;
def : ComponentFormat<"I32", I32, "int", "SInt32">;
def : ComponentFormat<"U32", I32, "uint", "UInt32">;
def : ComponentFormat<"I64", I64, "int64_t", "SInt64">;
def : ComponentFormat<"U64", I64, "uint64_t", "UInt64">;
def : ComponentFormat<"F16", F16, "half", "Float16", "Float16", "min16float">;
def : ComponentFormat<"F32", F32, "float", "Float32">;
def : ComponentFormat<"F64", F64, "double", "Float64">;
foreach range = ["SNorm", "UNorm"] in {
  defvar word = !tolower(range);
  def : ComponentFormat<range # "F16", F16, word # " half", "Unknown", "Default", word # " min16float">;
  def : ComponentFormat<range # "F32", F32, word # " float", "Unknown">;
  def : ComponentFormat<range # "F64", F64, word # " double", "Unknown">;
}
def : ComponentFormat<"PackedS8x32", I32, "int8_t4_packed", "Unknown">;
def : ComponentFormat<"PackedU8x32", I32, "uint8_t4_packed", "Unknown">;

foreach name = ["Position", "ClipDistance", "CullDistance", "RenderTargetArrayIndex", "ViewPortArrayIndex", "VertexID",
                "PrimitiveID", "InstanceID", "IsFrontFace", "SampleIndex", "Barycentrics", "ShadingRate",
                "CullPrimitive", "Target", "Depth", "Coverage", "StencilRef", "InnerCoverage"] in
  def : SystemValue<name, name>;
def : SystemValue<"DepthGreaterEqual", "DepthGE">;
def : SystemValue<"DepthLessEqual", "DepthLE">;

let laterRows = "FinalLineDetailTessfactor" in
def : SystemValue<"TessFactor", "FinalLineDensityTessfactor", "IsoLine", 2>;
def : SystemValue<"TessFactor", "FinalTriEdgeTessfactor", "Tri", 3>;
def : SystemValue<"TessFactor", "FinalQuadEdgeTessfactor", "Quad", 4>;
def : SystemValue<"InsideTessFactor", "FinalTriInsideTessfactor", "Tri", 1>;
def : SystemValue<"InsideTessFactor", "FinalQuadInsideTessfactor", "Quad", 2>;

// Every other view is typed, and needs a descriptor table.
def : BindingType<"Sampler", "Sampler", "Sampler", false>;
def : BindingType<"CBuffer", "CBuffer", "CBV">;
def : BindingType<"SRV", "RTAccelerationStructure", "SRVRaw">;
foreach view = ["SRV", "UAV"] in {
  def : BindingType<view, "RawBuffer", view # "Raw">;
  def : BindingType<view, "StructuredBuffer", view # "Structured">;
}

// The inputs that code reads with an operation of their own.
foreach name = ["DomainLocation", "OutputControlPointID", "GSInstanceID", "PrimitiveID", "SampleIndex", "Coverage",
                "InnerCoverage", "ViewID", "StartVertexLocation", "StartInstanceLocation"] in
  def : SystemOperation<name, !cast<Op>(name)>;
def : SystemOperation<"DispatchThreadID", ThreadId>;
def : SystemOperation<"GroupID", GroupId>;
def : SystemOperation<"GroupThreadID", ThreadIdInGroup>;
def : SystemOperation<"GroupIndex", FlattenedThreadIdInGroup>;
