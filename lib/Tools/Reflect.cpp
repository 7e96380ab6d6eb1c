// Describes a shader's target, entry points, functions and resources.

#include "Analysis/Needs.h"
#include "Module/Internal.h"
#include "Module/RootSignature.h"
#include "Module/Signatures.h"
#include "Open.h"
#include "Reflection.h"
#include "Support/Locale.h"
#include "Support/Text.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Tools/Tools.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using json::Array;
using json::Object;
using Json = json::Value;

constexpr int FormatVersion = 1;

/// A value without a name gives its number.
template <typename Enum> static Json name(Enum Value) {
  StringRef Name = spec::getName(Value);
  return Name.empty() ? std::to_string(uint32_t(Value)) : Name.str();
}

template <typename Enum> static Array nameBits(uint64_t Mask) {
  Array Names;
  for (unsigned Bit = 0; Bit != 64; ++Bit)
    if (Mask >> Bit & 1)
      Names.push_back(name(Enum(Bit)));
  return Names;
}

static std::string spell(ShaderModel Model) {
  return formatv("{0}.{1}", +Model.Major, +Model.Minor);
}

template <typename Range, typename Mapper>
static Array each(Range &&Items, Mapper Map) {
  return Array(
      map_to_vector<0>(Items, [&](auto &Item) -> Json { return Map(Item); }));
}

static Json describe(const SignatureElement &E) {
  return Object{{"semantic", toText(E.Semantic)},
                {"indices", E.SemanticIndices},
                {"system_value", E.Kind == spec::SemanticKind::Arbitrary
                                     ? nullptr
                                     : name(E.Kind)},
                {"type", name(E.Type)},
                {"interpolation", name(E.Interpolation)},
                {"rows", E.Rows},
                {"columns", E.Columns},
                {"register", E.hasRegister() ? Json(E.StartRow) : nullptr},
                {"column", E.hasRegister() ? Json(E.StartColumn) : nullptr},
                {"stream", E.Stream},
                {"used_mask", E.UsageMask}};
}

static Json describe(const NodeID &ID) {
  return Object{{"name", toText(ID.Name)}, {"index", ID.Index}};
}

static Json describe(const NodePort &Port) {
  Object O{{"flags", Port.Flags}};
  if (Port.Record)
    O["record_size"] = Port.Record->Size;
  if (Port.MaxRecords)
    O["max_records"] = *Port.MaxRecords;
  if (Port.Target)
    O["node"] = describe(*Port.Target);
  if (Port.ArraySize)
    O["array_size"] = Port.ArraySize;
  return O;
}

static void addNodeProperties(Object &O, const NodeState &Node) {
  O["launch"] = name(Node.Launch);
  O["is_program_entry"] = Node.IsProgramEntry;
  O["max_recursion_depth"] = Node.MaxRecursionDepth;
  if (Node.ID)
    O["node"] = describe(*Node.ID);
  if (Node.DispatchGrid)
    O["dispatch_grid"] = Array(*Node.DispatchGrid);
  if (Node.MaxDispatchGrid)
    O["max_dispatch_grid"] = Array(*Node.MaxDispatchGrid);
  auto Describe = [](const NodePort &Port) { return describe(Port); };
  O["node_inputs"] = each(Node.Inputs, Describe);
  O["node_outputs"] = each(Node.Outputs, Describe);
}

static Object describeProperties(const EntryPoint &Entry,
                                 const ModuleInfo &Info) {
  Object O;
  if (const auto &S = Entry.Geometry)
    O = Object{{"input_primitive", name(S->Input)},
               {"output_topology", name(S->Output)},
               {"max_vertices", S->MaxVertices},
               {"stream_mask", S->StreamMask},
               {"instances", S->Instances}};
  if (const auto &S = Entry.Hull)
    O = Object{{"patch_constant_function",
                toText(S->PatchConstantFunction->getName())},
               {"input_control_points", S->InputControlPoints},
               {"output_control_points", S->OutputControlPoints},
               {"domain", name(S->Domain)},
               {"partitioning", name(S->Partitioning)},
               {"output_topology", name(S->Output)},
               {"max_tessellation_factor",
                std::isfinite(S->MaxFactor) ? Json(S->MaxFactor) : nullptr}};
  if (const auto &S = Entry.Domain)
    O = Object{{"domain", name(S->Domain)},
               {"input_control_points", S->InputControlPoints}};
  if (const auto &S = Entry.Mesh)
    O = Object{{"max_vertices", S->MaxVertices},
               {"max_primitives", S->MaxPrimitives},
               {"output_topology", name(S->Output)},
               {"payload_size", S->PayloadSize}};
  if (Entry.Amplification || Entry.PayloadSize)
    O["payload_size"] = Entry.Amplification ? Entry.Amplification->PayloadSize
                                            : *Entry.PayloadSize;
  if (Entry.AttributeSize)
    O["attribute_size"] = *Entry.AttributeSize;
  if (std::optional<Extent3D> Size = Entry.getGroupSize())
    O["group_size"] = Array(*Size);
  if (const auto &Wave = Entry.Wave)
    O["wave_size"] = Object{
        {"least", Wave->Least},
        {"greatest", std::max(Wave->Least, Wave->Greatest)},
        {"preferred", Wave->Preferred ? Json(Wave->Preferred) : nullptr}};
  if (Entry.Stage == ShaderStage::Pixel)
    O["early_depth_stencil"] =
        bool((Info.isLibrary() ? Entry.Flags : Info.Flags) &
             maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil));
  if (Entry.Stage == ShaderStage::Node)
    addNodeProperties(O, Entry.Node);
  return O;
}

static Json describe(const ResourceRecord &R) {
  const ResourceBinding &B = R.Binding;
  Object O{
      {"name", toText(R.Name)},
      {"class", dxil::getResourceClassName(R.Class)},
      {"kind", name(spec::ResourceKind(R.Kind))},
      {"id", B.ID},
      {"space", B.Space},
      {"register", B.LowerBound == UINT32_MAX ? nullptr : Json(B.LowerBound)},
      {"count", B.Size == ResourceBinding::Unbounded ? nullptr : Json(B.Size)}};
  if (R.Component)
    O["format"] = name(spec::ComponentType(*R.Component));
  if (R.Stride)
    O["stride"] = *R.Stride;
  if (R.SampleCount)
    O["samples"] = R.SampleCount;
  if (R.Class == dxil::ResourceClass::CBuffer)
    O["size"] = R.Size;
  Array Traits;
  for (auto [Holds, Word] :
       {std::pair(R.HasCounter, "counter"),
        std::pair(R.GloballyCoherent, "globally_coherent"),
        std::pair(R.ReorderCoherent, "reorder_coherent"),
        std::pair(R.RasterizerOrdered, "rasterizer_ordered"),
        std::pair(R.Has64BitAtomics, "atomics_64"),
        std::pair(R.Sampler == dxil::SamplerType::Comparison, "comparison")})
    if (Holds)
      Traits.push_back(Word);
  O["traits"] = std::move(Traits);
  return O;
}

static Object describe(const Subobject &S) {
  using Kind = spec::SubobjectKind;
  Object O{{"name", toText(S.Name)}, {"kind", name(S.Kind)}};
  if (S.Kind == Kind::StateObjectConfig ||
      S.Kind == Kind::RaytracingPipelineConfig1)
    O["flags"] = S.Flags;
  if (S.Kind == Kind::RaytracingPipelineConfig ||
      S.Kind == Kind::RaytracingPipelineConfig1)
    O["max_recursion_depth"] = S.MaxRecursionDepth;
  if (S.Kind == Kind::RaytracingShaderConfig) {
    O["max_payload_size"] = S.MaxPayloadSize;
    O["max_attribute_size"] = S.MaxAttributeSize;
  }
  if (S.Kind == Kind::SubobjectToExportsAssociation) {
    O["subobject"] = toText(S.Associated);
    O["exports"] = each(S.Exports, toText);
  }
  if (S.Kind == Kind::HitGroup) {
    O["type"] = name(S.HitGroup);
    O["any_hit"] = toText(S.AnyHit);
    O["closest_hit"] = toText(S.ClosestHit);
    O["intersection"] = toText(S.Intersection);
  }
  return O;
}

static Error addRootSignature(Object &O, ArrayRef<uint8_t> Bytes) {
  return Bytes.empty()
             ? Error::success()
             : describeRootSignature(Bytes).moveInto(O["root_signature"]);
}

static Expected<Array> describeFunctions(const Module &M,
                                         const ModuleInfo &Info,
                                         const OperationTable &Table) {
  Expected<NeedsMap> Needs =
      Info.isLibrary() ? computeNeeds(M, Info, Table) : NeedsMap();
  if (!Needs)
    return Needs.takeError();
  DenseMap<const Function *, SmallSetVector<const ResourceRecord *, 4>> Used;
  for (const ResourceRecord &R : Info.Resources.all())
    if (isa<GlobalVariable>(R.Symbol))
      forEachUsingFunction(*R.Symbol,
                           [&](const Function &F) { Used[&F].insert(&R); });
  Array All;
  for (const Function &F : M)
    if (Needs->contains(&F) && !F.hasLocalLinkage())
      All.push_back(Object{
          {"name", toText(F.getName())},
          {"shader_model", spell((*Needs)[&F].Model)},
          {"features",
           nameBits<spec::FeatureBit>(getFeatureBits((*Needs)[&F].Flags))},
          {"resources",
           each(Used[&F], [](auto *R) { return toText(R->Name); })}});
  return All;
}

Expected<Object> dxilgen::describeShader(const Module &M,
                                         const ModuleInfo &Info,
                                         const OperationTable &Table) {
  auto Describe = [](const auto &Item) { return describe(Item); };
  Array Entries, Subobjects, Functions,
      Resources = each(Info.Resources.all(), Describe);
  for (const EntryPoint &Entry : Info.Entries) {
    Object O{
        {"name", toText(Entry.Name)},
        {"stage", getStageName(Entry.Stage)},
        {"properties", describeProperties(Entry, Info)},
        {"inputs", each(Entry.Inputs, Describe)},
        {"outputs", each(Entry.Outputs, Describe)},
        {Entry.Stage == ShaderStage::Mesh ? "primitives" : "patch_constants",
         each(Entry.PatchConstants, Describe)}};
    if (Error E = addRootSignature(O, Entry.RootSignature))
      return E;
    Entries.push_back(std::move(O));
  }
  for (const Subobject &S : Info.Subobjects) {
    Object O = describe(S);
    if (Error E = addRootSignature(O, S.RootSignature))
      return E;
    Subobjects.push_back(std::move(O));
  }
  if (Error E = addVariables(Info, Resources))
    return E;
  if (Error E = describeFunctions(M, Info, Table).moveInto(Functions))
    return E;
  Object Shader{
      {"format_version", FormatVersion},
      {"stage", getStageName(Info.Target.Stage)},
      {"shader_model", spell(Info.Target.Model)},
      {"validator", Info.Validator.value_or(VersionTuple(1, 0)).getAsString()},
      {"native_16bit", Info.Target.Native16Bit},
      {"features", nameBits<spec::FeatureBit>(getFeatureBits(Info.Flags))},
      {"entry_points", std::move(Entries)},
      {"functions", std::move(Functions)},
      {"resources", std::move(Resources)},
      {"subobjects", std::move(Subobjects)}};
  if (Error E = addRootSignature(Shader, Info.RootSignature))
    return E;
  return Shader;
}

static Expected<Object> describeInput(StringRef Input,
                                      const OperationTable &Table,
                                      std::vector<std::string> &Warnings) {
  if (identifyFile(Input) == FileKind::Container) {
    Expected<ContainerView> View = readContainerParts(Input);
    if (!View)
      return View.takeError();
    if (auto Root = View->findPart(spec::RootSignaturePart);
        Root && View->Parts.size() == 1) {
      Object Alone{{"format_version", FormatVersion}};
      cantFail(addRootSignature(Alone, arrayRefFromStringRef(*Root)));
      return Alone;
    }
  }
  LLVMContext Context;
  Expected<OpenShader> Shader = openShader(Input, Context, Table);
  if (!Shader)
    return Shader.takeError();
  if (!Shader->Info)
    return diagnose(DiagID::Metadata, Shader->Problem);
  Warnings = Shader->Disagreements;
  if (Error E = serializeRootSignatures(*Shader->Info))
    return E;
  return describeShader(*Shader->M, *Shader->Info, Table);
}

Expected<ToolOutput> dxilgen::reflect(StringRef Input, ReflectionFormat Format,
                                      const OperationTable &Operations) {
  ClassicLocale Locale;
  ToolOutput Result;
  Expected<Object> Shader = describeInput(Input, Operations, Result.Warnings);
  if (!Shader)
    return Shader.takeError();
  raw_string_ostream OS(Result.Bytes);
  if (Format == ReflectionFormat::JSON)
    OS << formatv("{0:2}\n", Json(std::move(*Shader)));
  else
    printReflection(OS, *Shader);
  return Result;
}
