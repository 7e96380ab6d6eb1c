#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

bool hasDebugInfo(const Module &M) {
  return !M.findNamed(CompileUnitsName).empty();
}

/// Module flags say only what version of debug information there is.
static bool isDebugMetadata(const NamedMetadata &Named) {
  return Named.Name.starts_with("llvm.dbg.") ||
         contains<const char *>(
             {"llvm.module.flags", spec::kDxilSourceContentsMDName,
              spec::kDxilSourceDefinesMDName, spec::kDxilSourceArgsMDName,
              spec::kDxilSourceMainFileNameMDName},
             Named.Name);
}

void removeDebugInfo(Module &M) {
  std::erase_if(M.Named, isDebugMetadata);
  for (Function &F : M.Functions)
    F.Code.forEachInstruction([&](InstId I) {
      F.Code[I].Location = {};
      if (isDebugMarker(M, F.Code, I))
        F.Code.erase(I);
    });
}

} // namespace dxilgen::code
