// Makes a file of an edited shader.

#include "Draft.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Code/Cleanup.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::code::editing {

void ModulePart::updateMetadata() {
  TypeAnnotations Unchanged;
  if (!HasNewAnnotations)
    std::swap(Unchanged, Info.Annotations);
  std::vector<NamedMetadata> New = describeModule(Code, Info);
  if (!HasNewAnnotations)
    std::swap(Unchanged, Info.Annotations);

  for (NamedMetadata &Old : Code.Named) {
    if (classifyMetadata(Old.Name) != MetadataUse::Described ||
        (Old.Name == spec::kDxilTypeSystemMDName && !HasNewAnnotations))
      continue;
    Old.Nodes.clear();
    for (NamedMetadata &Each : New)
      if (Each.Name == Old.Name)
        std::swap(Each.Nodes, Old.Nodes);
  }
  append(Code.Named, New);
  std::erase_if(Code.Named, [](const NamedMetadata &Named) {
    return Named.Nodes.empty() &&
           classifyMetadata(Named.Name) == MetadataUse::Described;
  });
}

Fault ModulePart::keepGlobals(Span<Value> Roots) {
  IsChanged = true;
  Lasting.reset();
  updateMetadata();
  removeUnusedGlobals(Code, Roots);
  const size_t NumAnnotated = Info.Annotations.Functions.size();
  Fault Found = readModuleInfo(Code, {{}, hasCode()}).moveInto(Info);
  HasNewAnnotations |= Info.Annotations.Functions.size() != NumAnnotated;
  return Found;
}

Draft::Draft(const Original &Source)
    : Source(Source), Modules(Source.Modules),
      Parts(Source.View ? Source.View->Parts : std::vector<Part>()) {}

void Draft::setPart(std::string_view Name, std::string Data,
                    std::string_view After) {
  auto Find = [&](std::string_view Wanted) {
    return std::find_if(Parts.begin(), Parts.end(),
                        [&](Part Each) { return Each.Name == Wanted; });
  };
  const Part New{Name, NewParts.emplace_back(std::move(Data))};
  if (auto Old = Find(Name); Old != Parts.end())
    *Old = New;
  else if (auto Before = Find(After); Before != Parts.end())
    Parts.insert(Before + 1, New);
  else
    Parts.insert(Parts.begin(), New);
}

void Draft::removePart(std::string_view Name) {
  std::erase_if(Parts, [&](Part Each) { return Each.Name == Name; });
  std::erase_if(Modules, [&](const ModulePart &M) { return M.Name == Name; });
}

/// Only a part that no longer fits is written again, since another producer may
/// lay one out in its own way.
Fault Draft::updateDescriptions() {
  ModuleInfo Info = getMain().Info;
  Info.Subobjects = Source.Whole.Subobjects;
  Info.RowOrders = Source.Whole.RowOrders;
  const ShaderView S(getMain().Code, Info);
  markAtomic64Uses(S, Info.Resources);
  for (const PartMismatch &Each : compareParts(*Source.View, S)) {
    // The verifier reports a wrong header.
    if (Each.Part == spec::DXILPart)
      continue;
    Result<std::string> Data = writeDescribingPart(Each.Part, S);
    if (!Data)
      return Data.takeFault();
    setPart(Each.Part, std::move(*Data));
  }
  return {};
}

Fault Draft::writeModules() {
  for (ModulePart &Each : Modules) {
    if (!Each.IsChanged)
      continue;
    Each.updateMetadata();
    std::string &Bitcode = NewParts.emplace_back();
    if (Fault E = writeModule(Each.Code).moveInto(Bitcode))
      return E;
    Each.Header.Bitcode = Bitcode;
    if (Source.View)
      setPart(Each.Name, writeProgram(Each.Header));
  }
  // Tools tell shaders apart by this, so the source's hash cannot stay for
  // other code.
  std::optional<std::string_view> Hash = findPart(Parts, spec::ShaderHashPart);
  if (Hash && (getMain().IsChanged ||
               (Source.View->StaleHash && !isHashOfSource(*Hash))))
    setPart(spec::ShaderHashPart, writeShaderHash(getMain().Header.Bitcode));
  return {};
}

static Fault getFirstError(Result<Findings> Found) {
  if (!Found)
    return Found.takeFault();
  for (const Finding &Each : *Found)
    if (!Each.IsWarning)
      return Each.toFailure();
  return {};
}

Fault checkCanBeSigned(const Original &Source) {
  if (!Source.View)
    return refuse(DiagID::FileKind, "bare bitcode has no place for a hash; "
                                    "dxil-pack makes a container of it");
  if (Source.Whole.Target.Model.Minor == spec::kOfflineMinor ||
      Source.Whole.Validator == DXILVersion{0, 0})
    return refuse(DiagID::Target, "the validator signs no library for lib_6_x, "
                                  "and no shader for validator 0.0");
  return {};
}

Result<ToolOutput> Draft::sign(bool KeepsUnknownParts) {
  const DigestKind Digest = checkCanBeSigned(Source)
                                ? Source.View->Digest
                                : getSignedDigest(Source.Whole.Target.Model);
  ToolOutput Out{"", Warnings};
  ContainerView Known{{}, Parts, spec::DXILPart, getMain().Header};
  std::erase_if(Known.Parts, [&](Part Each) {
    if (!KeepsUnknownParts || !isOpaquePart(Each.Name) ||
        isAllowedOpaquePart(Each.Name))
      return false;
    Out.Warnings.push_back(explainUnknownPart(Each.Name));
    return true;
  });
  if (Fault E = getFirstError(checkUnjoined(Known, getMain().Code)))
    return E;
  if (Fault E = joinContainer(Parts, Digest).moveInto(Out.Bytes))
    return E;
  return Out;
}

Result<ToolOutput> Draft::finish(bool KeepsUnknownParts) {
  if (Source.View && getMain().IsChanged)
    if (Fault E = updateDescriptions())
      return E;
  if (Fault E = writeModules())
    return E;
  if (Source.View)
    return sign(KeepsUnknownParts);
  if (Fault E = getFirstError(check(getMain().Header.Bitcode)))
    return E;
  return ToolOutput{std::string(getMain().Header.Bitcode), Warnings};
}

} // namespace dxilgen::code::editing
