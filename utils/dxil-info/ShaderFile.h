// Reads a shader file where a crash of LLVM's readers can do no harm.

#ifndef DXILGEN_UTILS_DXIL_INFO_SHADERFILE_H
#define DXILGEN_UTILS_DXIL_INFO_SHADERFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

using ModuleVisitor =
    llvm::function_ref<llvm::Error(const llvm::Module &, llvm::raw_ostream &)>;

/// Reads \p Path and calls \p Visit, both in a child process with limits on
/// memory and time. What \p Visit prints reaches \p OS only if it succeeds.
/// Each error names the file.
llvm::Error visitShaderFile(llvm::StringRef Path, llvm::raw_ostream &OS,
                            ModuleVisitor Visit);

} // namespace dxilgen

#endif
