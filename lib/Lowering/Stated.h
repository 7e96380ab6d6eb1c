// What a caller in this project may say of a shader, beyond what IR can.

#ifndef DXILGEN_LIB_LOWERING_STATED_H
#define DXILGEN_LIB_LOWERING_STATED_H

#include "dxilgen/Layout/Layout.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/ADT/StringMap.h"

namespace dxilgen {

struct StatedResource {
  /// For unorm and snorm.
  std::optional<llvm::dxil::ElementType> Component;
  bool GloballyCoherent = false, HasCounter = false;
  /// Gives a constant buffer's annotations their names and types.
  std::optional<Layout> Contents;
};

struct StatedShader {
  /// Each stands in for the attributes and signatures of its function, but for
  /// "hlsl.shader", "hlsl.numthreads" and "hlsl.wavesize".
  std::vector<EntryPoint> Entries;
  /// By their names.
  llvm::StringMap<StatedResource> Resources;
  std::vector<Subobject> Subobjects;
  std::vector<uint8_t> RootSignature;
};

llvm::Expected<LoweringResult> lowerToDXIL(llvm::Module &M,
                                           const LoweringOptions &Options,
                                           const StatedShader &Stated);

} // namespace dxilgen

#endif
