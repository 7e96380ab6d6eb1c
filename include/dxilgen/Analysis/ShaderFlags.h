// The flags that say which optional features a shader needs.

#ifndef DXILGEN_ANALYSIS_SHADERFLAGS_H
#define DXILGEN_ANALYSIS_SHADERFLAGS_H

#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/IR/OperationTable.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

class ModuleInfo;

/// The flags that Microsoft's validator computes for \p M, from its code and
/// from the validator's version, resources and entry points in \p Info. Each is
/// the maskOf a spec::ShaderFlagBit.
///
/// The caller adds those that are choices: DisableOptimizations,
/// DisableMathRefactoring, ForceEarlyDepthStencil and AllResourcesBound.
llvm::Expected<uint64_t> computeShaderFlags(const llvm::Module &M,
                                            const ModuleInfo &Info,
                                            const OperationTable &Table = {});

} // namespace dxilgen

#endif
