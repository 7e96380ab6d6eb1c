// Describes a shader's target, entry points, functions and resources.

#include "Reflection.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Analysis/VariableUse.h"
#include "dxilgen/Core/Module/RootSignature.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Files.h"

namespace dxilgen::code {

constexpr int FormatVersion = 1;

template <typename Enum> static Json nameBits(uint64_t Mask) {
  Json Names = Json::array();
  for (unsigned Bit = 0; Bit != 64; ++Bit)
    if (Mask >> Bit & 1)
      Names.add(spell(Enum(Bit)));
  return Names;
}

static Json describe(const SignatureElement &E) {
  return Json::object(
      {{"semantic", E.Semantic},
       {"indices", Json::array(E.SemanticIndices)},
       {"system_value",
        E.Kind == spec::SemanticKind::Arbitrary ? Json() : spell(E.Kind)},
       {"type", spell(E.Type)},
       {"interpolation", spell(E.Interpolation)},
       {"rows", E.Rows},
       {"columns", E.Columns},
       {"register", E.hasRegister() ? Json(E.StartRow) : nullptr},
       {"column", E.hasRegister() ? Json(E.StartColumn) : nullptr},
       {"stream", E.Stream},
       {"used_mask", E.UsageMask}});
}

static Json describe(const NodeID &ID) {
  return Json::object({{"name", ID.Name}, {"index", ID.Index}});
}

static Json describe(const NodePort &Port) {
  Json O = Json::object({{"flags", Port.Flags}});
  if (Port.Record)
    O.set("record_size", Port.Record->Size);
  if (Port.MaxRecords)
    O.set("max_records", *Port.MaxRecords);
  if (Port.Target)
    O.set("node", describe(*Port.Target));
  if (Port.ArraySize)
    O.set("array_size", Port.ArraySize);
  return O;
}

static void addNodeProperties(Json &O, const NodeState &Node) {
  O.set("launch", spell(Node.Launch));
  O.set("is_program_entry", Node.IsProgramEntry);
  O.set("max_recursion_depth", Node.MaxRecursionDepth);
  if (Node.ID)
    O.set("node", describe(*Node.ID));
  if (Node.DispatchGrid)
    O.set("dispatch_grid", Json::array(*Node.DispatchGrid));
  if (Node.MaxDispatchGrid)
    O.set("max_dispatch_grid", Json::array(*Node.MaxDispatchGrid));
  auto Describe = [](const NodePort &Port) { return describe(Port); };
  O.set("node_inputs", Json::array(Node.Inputs, Describe));
  O.set("node_outputs", Json::array(Node.Outputs, Describe));
}

static Json describeProperties(const Module &M, const EntryPoint &Entry,
                               const ModuleInfo &Info) {
  Json O = Json::object({});
  if (const auto &S = Entry.Geometry)
    O = Json::object({{"input_primitive", spell(S->Input)},
                      {"output_topology", spell(S->Output)},
                      {"max_vertices", S->MaxVertices},
                      {"stream_mask", S->StreamMask},
                      {"instances", S->Instances}});
  if (const auto &S = Entry.Hull)
    O = Json::object({{"patch_constant_function",
                       M.Functions[S->PatchConstantFunction].Name},
                      {"input_control_points", S->InputControlPoints},
                      {"output_control_points", S->OutputControlPoints},
                      {"domain", spell(S->Domain)},
                      {"partitioning", spell(S->Partitioning)},
                      {"output_topology", spell(S->Output)},
                      {"max_tessellation_factor", S->MaxFactor}});
  if (const auto &S = Entry.Domain)
    O = Json::object({{"domain", spell(S->Domain)},
                      {"input_control_points", S->InputControlPoints}});
  if (const auto &S = Entry.Mesh)
    O = Json::object({{"max_vertices", S->MaxVertices},
                      {"max_primitives", S->MaxPrimitives},
                      {"output_topology", spell(S->Output)},
                      {"payload_size", S->PayloadSize}});
  if (Entry.Amplification || Entry.PayloadSize)
    O.set("payload_size", Entry.Amplification ? Entry.Amplification->PayloadSize
                                              : *Entry.PayloadSize);
  if (Entry.AttributeSize)
    O.set("attribute_size", *Entry.AttributeSize);
  if (std::optional<Extent3D> Size = Entry.getGroupSize())
    O.set("group_size", Json::array(*Size));
  if (const auto &Wave = Entry.Wave)
    O.set("wave_size",
          Json::object({{"least", Wave->Least},
                        {"greatest", std::max(Wave->Least, Wave->Greatest)},
                        {"preferred",
                         Wave->Preferred ? Json(Wave->Preferred) : nullptr}}));
  if (Entry.Stage == ShaderStage::Pixel)
    O.set("early_depth_stencil",
          bool((Info.isLibrary() ? Entry.Flags : Info.Flags) &
               maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil)));
  if (Entry.Stage == ShaderStage::Node)
    addNodeProperties(O, Entry.Node);
  return O;
}

static Json describe(const ResourceRecord &R) {
  const ResourceBinding &B = R.Binding;
  Json O = Json::object(
      {{"name", R.Name},
       {"class", getDescriptorName(R.Class)},
       {"kind", spell(R.Kind)},
       {"id", B.ID},
       {"space", B.Space},
       {"register", B.LowerBound == UINT32_MAX ? nullptr : Json(B.LowerBound)},
       {"count",
        B.Size == ResourceBinding::Unbounded ? nullptr : Json(B.Size)}});
  if (R.Component)
    O.set("format", spell(*R.Component));
  if (R.Stride)
    O.set("stride", *R.Stride);
  if (R.SampleCount)
    O.set("samples", R.SampleCount);
  if (R.Class == spec::ResourceClass::CBuffer)
    O.set("size", R.Size);
  Json Traits = Json::array();
  for (auto [Holds, Word] :
       {std::pair(R.HasCounter, "counter"),
        std::pair(R.GloballyCoherent, "globally_coherent"),
        std::pair(R.ReorderCoherent, "reorder_coherent"),
        std::pair(R.RasterizerOrdered, "rasterizer_ordered"),
        std::pair(R.Has64BitAtomics, "atomics_64"),
        std::pair(R.Sampler == spec::SamplerKind::Comparison, "comparison")})
    if (Holds)
      Traits.add(Word);
  O.set("traits", std::move(Traits));
  return O;
}

static Json describe(const Subobject &S) {
  using Kind = spec::SubobjectKind;
  Json O = Json::object({{"name", S.Name}, {"kind", spell(S.Kind)}});
  if (S.Kind == Kind::StateObjectConfig ||
      S.Kind == Kind::RaytracingPipelineConfig1)
    O.set("flags", S.Flags);
  if (S.Kind == Kind::RaytracingPipelineConfig ||
      S.Kind == Kind::RaytracingPipelineConfig1)
    O.set("max_recursion_depth", S.MaxRecursionDepth);
  if (S.Kind == Kind::RaytracingShaderConfig) {
    O.set("max_payload_size", S.MaxPayloadSize);
    O.set("max_attribute_size", S.MaxAttributeSize);
  }
  if (S.Kind == Kind::SubobjectToExportsAssociation) {
    O.set("subobject", S.Associated);
    O.set("exports", Json::array(S.Exports));
  }
  if (S.Kind == Kind::HitGroup) {
    O.set("type", spell(S.HitGroup));
    O.set("any_hit", S.AnyHit);
    O.set("closest_hit", S.ClosestHit);
    O.set("intersection", S.Intersection);
  }
  return O;
}

static Result<Json> describeEntries(const Module &M, const ModuleInfo &Info) {
  auto Describe = [](const SignatureElement &E) { return describe(E); };
  Json All = Json::array();
  for (const EntryPoint &Entry : Info.Entries) {
    Json O = Json::object(
        {{"name", Entry.Name},
         {"stage", getStageName(Entry.Stage)},
         {"properties", describeProperties(M, Entry, Info)},
         {"inputs", Json::array(Entry.Inputs, Describe)},
         {"outputs", Json::array(Entry.Outputs, Describe)},
         {Entry.Stage == ShaderStage::Mesh ? "primitives" : "patch_constants",
          Json::array(Entry.PatchConstants, Describe)}});
    if (Fault E = addRootSignature(O, Entry.RootSignature))
      return E;
    All.add(std::move(O));
  }
  return All;
}

static Result<Json> describeSubobjects(const ModuleInfo &Info) {
  Json All = Json::array();
  for (const Subobject &S : Info.Subobjects) {
    Json O = describe(S);
    if (Fault E = addRootSignature(O, S.RootSignature))
      return E;
    All.add(std::move(O));
  }
  return All;
}

static Result<Json> describeResources(const Module &M, const ModuleInfo &Info) {
  Result<std::vector<Json>> Variables = listVariables(M, Info);
  if (!Variables)
    return Variables.takeFault();
  Json All = Json::array();
  for (const ResourceRecord &R : Info.Resources.all()) {
    Json O = describe(R), &Own = (*Variables)[All.items().size()];
    if (Own.kind() != Json::Kind::Null)
      O.set("variables", std::move(Own));
    All.add(std::move(O));
  }
  return All;
}

static Result<Json>
describeFunctions(const ModuleInfo &Info,
                  Result<std::vector<ExportedFunction>> All) {
  if (!All)
    return All.takeFault();
  std::vector<std::string_view> Names;
  for (const ResourceRecord &R : Info.Resources.all())
    Names.emplace_back(R.Name);
  uint64_t Bytes = 0;
  for (const ExportedFunction &F : *All)
    for (uint32_t Position : F.Resources)
      if (Position >= Names.size() ||
          (Bytes += Names[Position].size() + sizeof(Json)) > MaxFileSize)
        return refuse(
            DiagID::Damaged,
            "'{0}' uses a resource that the library lacks, or too many to list",
            F.Name);
  return Json::array(*All, [&](const ExportedFunction &F) {
    return Json::object(
        {{"name", F.Name},
         {"shader_model", format("{0}", F.Model)},
         {"features", nameBits<spec::FeatureBit>(F.Features)},
         {"resources", Json::array(F.Resources, [&](uint32_t Position) {
            return Names[Position];
          })}});
  });
}

/// Before validator 1.5, metadata need not say what is used.
static void findUses(const ShaderView &S, ModuleInfo &Info) {
  markUsedVariables(S, Info.Annotations);
  if (!Info.isLibrary() && !Info.Entries.empty())
    computeMasks(S, Info.Entries[0]);
}

static Fault describeShader(const OpenShader &Whole,
                            const OperationSet &Operations, Json &O) {
  const Module &M = Whole.Code;
  ModuleInfo Info = Whole.Info;
  if (Fault E = serializeRootSignatures(M, Info))
    return E;
  const ShaderView S(M, Info, Operations);
  bool HasCode = Whole.Holds == OpenShader::Contents::Program;
  if (HasCode && !Info.hasValidator(5))
    findUses(S, Info);
  O.set("stage", getStageName(Info.Target.Stage));
  O.set("shader_model", format("{0}", Info.Target.Model));
  O.set("validator", Info.Validator.value_or(DXILVersion()).str());
  O.set("native_16bit", Info.Target.Native16Bit);
  O.set("features", nameBits<spec::FeatureBit>(getFeatureBits(Info.Flags)));
  std::pair<const char *, Result<Json>> Lists[] = {
      {"entry_points", describeEntries(M, Info)},
      {"subobjects", describeSubobjects(Info)},
      {"resources", describeResources(M, Info)},
      {"functions",
       describeFunctions(Info,
                         HasCode ? listExports(S) : readExports(*Whole.View))}};
  for (auto &[Key, List] : Lists) {
    if (!List)
      return List.takeFault();
    O.set(Key, std::move(*List));
  }
  return addRootSignature(O, Info.RootSignature);
}

Result<std::string> reflect(const OpenShader &Whole, ReflectionFormat Format,
                            const OperationSet &Operations) {
  if (Whole.Problem)
    return Whole.Problem;
  Json O = Json::object({{"format_version", FormatVersion}});
  if (Fault E = Whole.Holds == OpenShader::Contents::RootSignature
                    ? addRootSignature(O, Whole.Info.RootSignature)
                    : describeShader(Whole, Operations, O))
    return E;
  O.sort();
  return Format == ReflectionFormat::JSON ? O.print(/*Indents=*/true) + '\n'
                                          : printReflection(O);
}

} // namespace dxilgen::code
