// Refuses nesting that would overflow the stack in LLVM's parser, verifier or
// printer, which all recurse.

#ifndef DXILGEN_LIB_SUPPORT_NESTING_H
#define DXILGEN_LIB_SUPPORT_NESTING_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

constexpr unsigned MaxBracketDepth = 1024;
/// Of named types or metadata nodes, each of which refers to the next.
constexpr unsigned MaxChainLength = 4096;

/// For LLVM's text, before it is parsed.
llvm::Error checkTextNesting(llvm::StringRef Text);

/// For a module that came in another way.
llvm::Error checkMetadataNesting(const llvm::Module &M);

} // namespace dxilgen

#endif
