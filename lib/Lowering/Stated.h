// What a caller in this project may say of a shader, beyond what IR can.

#ifndef DXILGEN_LIB_LOWERING_STATED_H
#define DXILGEN_LIB_LOWERING_STATED_H

#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/ValueHandle.h"

namespace dxilgen {

struct StatedResource {
  /// For unorm and snorm.
  std::optional<llvm::dxil::ElementType> Component;
  bool GloballyCoherent = false, HasCounter = false;
  /// See Resource::Symbol. StatedShader::Structs has its annotations.
  llvm::StructType *Symbol = nullptr;
};

/// A loop as the source has it, with the blocks that always leave it.
struct StatedLoop {
  llvm::WeakVH Header;
  std::vector<llvm::WeakVH> Body = {};
};

struct StatedShader {
  /// Each stands in for the attributes and signatures of its function, but for
  /// "hlsl.shader", "hlsl.numthreads" and "hlsl.wavesize".
  std::vector<EntryPoint> Entries;
  /// By their names.
  llvm::StringMap<StatedResource> Resources;
  std::vector<StructAnnotation> Structs;
  std::vector<StatedLoop> Loops;
  std::vector<Subobject> Subobjects;
  std::vector<uint8_t> RootSignature;
};

llvm::Expected<LoweringResult> lowerToDXIL(llvm::Module &M,
                                           const LoweringOptions &Options,
                                           const StatedShader &Stated);

} // namespace dxilgen

#endif
