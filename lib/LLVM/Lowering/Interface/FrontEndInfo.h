// What a caller in this project may say of a shader, beyond what IR can.

#ifndef DXILGEN_LIB_LOWERING_STATED_H
#define DXILGEN_LIB_LOWERING_STATED_H

#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/ValueHandle.h"

namespace dxilgen {

struct FrontEndResource {
  /// For unorm and snorm.
  std::optional<spec::ComponentType> Component;
  bool GloballyCoherent = false, ReorderCoherent = false, HasCounter = false;
  /// See Resource::Symbol. FrontEndInfo::Info has its annotations.
  llvm::StructType *Symbol = nullptr;
};

/// A loop as the source has it, with the blocks that always leave it.
struct SourceLoop {
  llvm::WeakVH Header;
  std::vector<llvm::WeakVH> Body = {};
};

struct FrontEndInfo {
  /// Only these count: the subobjects, the root signature, the annotations of
  /// structs, and the entry points. Each of those stands in for the attributes
  /// and signatures of its function, but for "hlsl.shader".
  ModuleInfo Info;
  /// By their names.
  llvm::StringMap<FrontEndResource> Resources;
  std::vector<SourceLoop> Loops;
};

llvm::Expected<LoweringResult> lowerToDXIL(llvm::Module &M,
                                           const LoweringOptions &Options,
                                           const FrontEndInfo &FrontEnd);

} // namespace dxilgen

#endif
