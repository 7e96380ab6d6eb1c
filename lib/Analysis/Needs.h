// What each function asks of a device and of the stage that calls it.

#ifndef DXILGEN_LIB_ANALYSIS_NEEDS_H
#define DXILGEN_LIB_ANALYSIS_NEEDS_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/ADT/DenseMap.h"

namespace dxilgen {

/// The shader flags of each function's own code and signatures.
llvm::Expected<llvm::DenseMap<const llvm::Function *, uint64_t>>
computeOwnFlags(const llvm::Module &M, const ModuleInfo &Info,
                const OperationTable &Table);

/// As getFeatureBits, with the features that only a function has.
uint64_t getFunctionFeatures(uint64_t Flags);

struct FunctionNeeds {
  uint64_t Flags = 0;
  /// The first that a linker can translate the function to.
  ShaderModel Model;
  /// A bit for each ShaderStage that may run it.
  uint32_t Stages = (1u << NumShaderStages) - 1;
};
using NeedsMap = llvm::DenseMap<const llvm::Function *, FunctionNeeds>;

/// For each function with a body. From validator 1.8, its callees count too.
llvm::Expected<NeedsMap> computeNeeds(const llvm::Module &M,
                                      const ModuleInfo &Info,
                                      const OperationTable &Table);

/// The bytes of shared memory that each function and its callees name.
llvm::DenseMap<const llvm::Function *, uint32_t>
computeSharedBytes(const llvm::Module &M, const ModuleInfo &Info);

/// Visits the function of each instruction that uses \p C, through other
/// constants too.
void forEachUsingFunction(
    const llvm::Constant &C,
    llvm::function_ref<void(const llvm::Function &)> Visit);

/// The flags that a finished module should have: those that it computes to, and
/// the choices among those of \p Info.
llvm::Expected<uint64_t> recomputeShaderFlags(const llvm::Module &M,
                                              ModuleInfo Info,
                                              const OperationTable &Table);

} // namespace dxilgen

#endif
