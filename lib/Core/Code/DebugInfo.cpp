#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

bool hasDebugInfo(const Module &M) {
  return !M.findNamed(CompileUnitsName).empty();
}

/// Module flags say only what version of debug information there is.
bool isDebugMetadata(std::string_view Name) {
  return Name.starts_with("llvm.dbg.") ||
         contains<const char *>(
             {"llvm.module.flags", spec::kDxilSourceContentsMDName,
              spec::kDxilSourceDefinesMDName, spec::kDxilSourceArgsMDName,
              spec::kDxilSourceMainFileNameMDName},
             Name);
}

std::optional<DebugMarker> readMarker(const Module &M, const Body &Code,
                                      InstId I) {
  if (!isDebugMarker(M, Code, I))
    return {};
  // A value has an offset after it, which nothing sets.
  const Span<Value> Operands = Code.operands(I).dropBack();
  const bool IsDeclare = Operands.size() == 3;
  if (!IsDeclare && Operands.size() != 4)
    return {};
  DebugMarker Marker{IsDeclare, Operands[0],
                     Operands[2 - IsDeclare].as<MetadataId>(),
                     Operands.back().as<MetadataId>(), Code[I].Location};
  if (!M.Metadata.is(Marker.Variable, MetadataKind::LocalVariable) ||
      !M.Metadata.is(Marker.Expression, MetadataKind::Expression))
    return {};
  if (Marker.Subject.is<MetadataId>())
    Marker.Subject = M.Metadata.constant(Marker.Subject.as<MetadataId>());
  if (Marker.Subject.is<BlockId>() ||
      (!IsDeclare && M.findInteger(Operands[1]) != 0u))
    Marker.Subject = {};
  for (auto [Kind, Node] : Code.attachments(I))
    if (M.AttachmentKinds[Kind] == spec::kDxilVariableDebugLayoutMDName)
      Marker.Layout = Node;
  return Marker;
}

void findInSource(const Module &M, MetadataId At, Site &Where) {
  const MetadataTable &All = M.Metadata;
  // The chain of a damaged file may have no end.
  constexpr unsigned MaxCalls = 1024;
  SourceLocation Inner, Outer;
  for (unsigned Depth = 0; At && Depth != MaxCalls; ++Depth) {
    const Location Own = All.location(At);
    const MetadataId File = All.reference(Own.Scope, "file");
    // Code that the front end made up has line 0.
    SourceLocation &Place = Inner ? Outer : Inner;
    if (Own.Line)
      Place = {std::string(All.text(All.reference(File, "filename"))), Own.Line,
               Own.Column};
    At = Own.InlinedAt;
  }
  Where.Location = std::move(Inner);
  Where.Call = std::move(Outer);
}

void removeDebugInfo(Module &M) {
  std::erase_if(M.Named, [](const NamedMetadata &Named) {
    return isDebugMetadata(Named.Name);
  });
  for (Function &F : M.Functions)
    F.Code.forEachInstruction([&](InstId I) {
      F.Code[I].Location = {};
      if (isDebugMarker(M, F.Code, I))
        F.Code.erase(I);
    });
}

} // namespace dxilgen::code
