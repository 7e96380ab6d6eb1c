// Removes, replaces and checks root signatures.

#include "Edits.h"
#include "dxilgen/Core/Module/RootBindings.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Files.h"
#include <map>

namespace dxilgen::code::editing {

void stripRootSignatures(Draft &D) {
  D.removePart(spec::RootSignaturePart);
  D.IsRootSignatureStripped = true;
  for (ModulePart &Each : D.Modules) {
    Each.IsChanged |= !std::exchange(Each.Info.RootSignature, {}).empty();
    for (EntryPoint &Entry : Each.Info.Entries)
      Each.IsChanged |= !std::exchange(Entry.RootSignature, {}).empty();
  }
}

/// Gives the bytes of an RTS0 part.
static Result<std::string> readRootSignatureFile(std::string_view File) {
  const FileKind Kind = identifyFile(File);
  if (Kind == FileKind::Container)
    return extractPart(File, spec::RootSignaturePart);
  // Its first word is a version, which no text starts with.
  if (contains(File.substr(0, 4), '\0'))
    return std::string(File);
  if (!isText(Kind))
    return refuseFile(Kind, "; expected a container, an RTS0 part or text");
  Result<RootSignature> Root = parseRootSignatureText(File);
  if (!Root)
    return Root.failure();
  return std::string(asText(writeRootSignature(*Root)));
}

Fault setRootSignature(Draft &D, std::string_view File) {
  ModuleInfo Trial = D.getMain().Info;
  if (Trial.isLibrary())
    return refuse(DiagID::RootSignature,
                  "a library has no root signature of its own");
  Result<std::string> Bytes = readRootSignatureFile(File);
  if (Bytes)
    Trial.RootSignature.assign(Bytes->begin(), Bytes->end());
  Fault Found =
      Bytes ? checkRootSignature(Trial.RootSignature) : Bytes.takeFault();
  if (!Found)
    Found = checkRuntimeDemands(Trial);
  if (Found)
    return std::move(*Found).after("in the new root signature: ");

  for (ModulePart &Each : D.Modules)
    if (!D.Source.View || !Each.Info.RootSignature.empty()) {
      Each.Info.RootSignature = Trial.RootSignature;
      Each.IsChanged = true;
    }
  if (D.Source.View)
    D.setPart(spec::RootSignaturePart, std::move(*Bytes),
              /*After=*/spec::PipelineStateValidationPart);
  return {};
}

Fault checkLibraryStaysBound(Draft &D, Span<ResourceRecord> Before,
                             Span<ResourceRecord> After) {
  std::map<std::string_view, const std::vector<uint8_t> *> Roots;
  for (const Subobject &S : D.Source.Whole.Subobjects)
    Roots[asText(S.RootSignature)] = &S.RootSignature;
  for (const EntryPoint &Entry : D.getMain().Info.Entries)
    Roots[asText(Entry.RootSignature)] = &Entry.RootSignature;
  auto FindBound = [&](Span<ResourceRecord> Resources) {
    std::vector<bool> Any(Resources.size());
    for (const auto &Root : Roots) {
      const std::vector<bool> IsBound =
          findBoundResources(*Root.second, Resources);
      for (size_t I = 0; I != Any.size(); ++I)
        Any[I] = Any[I] || IsBound[I];
    }
    return Any;
  };
  const std::vector<bool> WasBound = FindBound(Before),
                          IsBound = FindBound(After);
  for (auto [I, R] : enumerate(After)) {
    if (!WasBound[I] || IsBound[I])
      continue;
    std::string Cause =
        format("no root signature of the library binds {0}", R.describe());
    // Subobjects are not stripped, but the user has said that another root
    // signature will be used.
    if (!D.IsRootSignatureStripped)
      return refuse(DiagID::RootSignature, "after the move, {0}", Cause);
    D.Warnings.push_back(std::move(Cause));
  }
  return {};
}

} // namespace dxilgen::code::editing
