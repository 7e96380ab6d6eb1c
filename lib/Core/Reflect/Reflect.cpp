// Describes a whole shader: its target, and a library's functions and
// subobjects.

#include "Reflection.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Analysis/VariableUse.h"
#include "dxilgen/Core/Module/RootSignature.h"
#include "dxilgen/Core/Support/Files.h"

namespace dxilgen::code {

static dxilgen_subobject *describe(Arena &Memory, const Subobject &S) {
  auto *Own =
      Memory.keep(dxilgen_subobject{.name = Memory.text(S.Name),
                                    .kind = valueOf(S.Kind),
                                    .flags = S.Flags,
                                    .max_recursion_depth = S.MaxRecursionDepth,
                                    .max_payload_size = S.MaxPayloadSize,
                                    .max_attribute_size = S.MaxAttributeSize,
                                    .type = valueOf(S.HitGroup),
                                    .any_hit = Memory.text(S.AnyHit),
                                    .closest_hit = Memory.text(S.ClosestHit),
                                    .intersection = Memory.text(S.Intersection),
                                    .subobject = Memory.text(S.Associated)});
  Memory.fill(Own->exports, Own->num_exports, S.Exports,
              [&](std::string_view Name) { return Memory.text(Name); });
  return Own;
}

static Fault addEntriesAndSubobjects(Arena &Memory, const Module &M,
                                     const ModuleInfo &Info,
                                     dxilgen_shader &Shader) {
  Fault First;
  auto WithRootSignature = [&](auto *Own, Span<uint8_t> Bytes) {
    if (!First)
      First = reflectRootSignature(Memory, Bytes).moveInto(Own->root_signature);
    return Own;
  };
  Memory.fill(Shader.entry_points, Shader.num_entry_points, Info.Entries,
              [&](const EntryPoint &Entry) {
                return WithRootSignature(reflectEntry(Memory, M, Info, Entry),
                                         Entry.RootSignature);
              });
  Memory.fill(Shader.subobjects, Shader.num_subobjects, Info.Subobjects,
              [&](const Subobject &S) {
                return WithRootSignature(describe(Memory, S), S.RootSignature);
              });
  return First;
}

/// The JSON repeats a resource's name for each function that uses it.
static Fault checkUses(const ModuleInfo &Info, Span<ExportedFunction> All) {
  std::vector<size_t> Sizes;
  for (const ResourceRecord &R : Info.Resources.all())
    Sizes.push_back(R.Name.size() + 64);
  uint64_t Bytes = 0;
  for (const ExportedFunction &F : All)
    for (uint32_t Position : F.Resources)
      if (Position >= Sizes.size() || (Bytes += Sizes[Position]) > MaxFileSize)
        return refuse(
            DiagID::Damaged,
            "'{0}' uses a resource that the library lacks, or too many to list",
            F.Name);
  return {};
}

static void addFunctions(Arena &Memory, const Module &M, const ModuleInfo &Info,
                         Span<ExportedFunction> All, dxilgen_shader &Shader) {
  std::map<std::string_view, const dxilgen_entry_point *> Entries;
  for (auto [I, Entry] : enumerate(Info.Entries))
    Entries[Entry.Function ? M.Functions[Entry.Function].Name : Entry.Name] =
        Shader.entry_points[I];
  Memory.fill(Shader.functions, Shader.num_functions, All,
              [&](const ExportedFunction &F) {
                auto *Own =
                    Memory.keep(dxilgen_function{Memory.text(F.Name),
                                                 Memory.text(unmangle(F.Name)),
                                                 Entries[F.Name],
                                                 {F.Model.Major, F.Model.Minor},
                                                 F.Features});
                Memory.fill(Own->resources, Own->num_resources, F.Resources,
                            [&](uint32_t Position) {
                              return Shader.resources[Position];
                            });
                return Own;
              });
}

static std::string_view getProducer(const Module &M) {
  for (MetadataId Node : M.findNamed("llvm.ident"))
    for (MetadataId Name : M.Metadata.operands(Node))
      return M.Metadata.text(Name);
  return {};
}

/// Before validator 1.5, metadata need not say what is used.
static void findUses(const ShaderView &S, ModuleInfo &Info) {
  markUsedVariables(S, Info.Annotations);
  if (!Info.isLibrary() && !Info.Entries.empty())
    computeMasks(S, Info.Entries[0]);
}

static dxilgen_shader *describeTarget(Arena &Memory, const Module &M,
                                      const ModuleInfo &Info) {
  DXILVersion Validator = Info.Validator.value_or(DXILVersion());
  auto *Shader = Memory.keep(dxilgen_shader{
      .stage = uint32_t(Info.Target.Stage),
      .has_native_16bit = Info.Target.Native16Bit,
      .shader_model = {Info.Target.Model.Major, Info.Target.Model.Minor},
      .validator = {Validator.Major, Validator.Minor},
      .features = getFeatureBits(Info.Flags),
      .producer = Memory.text(getProducer(M))});
  Memory.fill(Shader->counters, Shader->num_counters, Info.Counters,
              [&](const Counter &C) {
                return Memory.keep(
                    dxilgen_counter{Memory.text(C.Name), C.Value});
              });
  return Shader;
}

Result<const dxilgen_shader *> reflect(const OpenShader &Whole, Arena &Memory,
                                       const OperationSet &Operations) {
  if (Whole.Problem)
    return Whole.Problem;
  const Module &M = Whole.Code;
  ModuleInfo Info = Whole.Info;
  if (Fault E = serializeRootSignatures(M, Info))
    return E;
  const ShaderView S(M, Info, Operations);
  bool HasCode = Whole.Holds == OpenShader::Contents::Program;
  if (HasCode && !Info.hasValidator(5))
    findUses(S, Info);

  dxilgen_shader *Shader = describeTarget(Memory, M, Info);
  if (Whole.Holds == OpenShader::Contents::RootSignature)
    Shader->stage = DXILGEN_NONE;
  if (Fault E = addEntriesAndSubobjects(Memory, M, Info, *Shader))
    return E;
  std::vector<dxilgen_resource *> Resources = reflectResources(Memory, M, Info);
  if (Fault E = addVariables(Memory, M, Info, Resources))
    return E;
  Memory.fill(Shader->resources, Shader->num_resources, Resources,
              [](const dxilgen_resource *R) { return R; });
  auto Exports = Whole.Holds == OpenShader::Contents::Reflection
                     ? readExports(*Whole.View)
                     : listExports(S);
  if (Fault E = Exports ? checkUses(Info, *Exports) : Exports.takeFault())
    return E;
  addFunctions(Memory, M, Info, *Exports, *Shader);
  if (Fault E = reflectRootSignature(Memory, Info.RootSignature)
                    .moveInto(Shader->root_signature))
    return E;
  return Shader;
}

std::string print(const dxilgen_shader &Shader, ReflectionFormat Format) {
  Json O = toJson(Shader);
  O.sort();
  return Format == ReflectionFormat::JSON ? O.print(/*Indents=*/true) + '\n'
                                          : printReflection(O);
}

Result<std::string> reflect(const OpenShader &Whole, ReflectionFormat Format,
                            const OperationSet &Operations) {
  Arena Memory;
  Result<const dxilgen_shader *> Shader = reflect(Whole, Memory, Operations);
  if (!Shader)
    return Shader.takeFault();
  return print(**Shader, Format);
}

} // namespace dxilgen::code
