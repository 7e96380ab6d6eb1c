// Turns a module of LLVM 22 into DXIL's own IR, whose pointers have types.

#ifndef DXILGEN_BRIDGE_BRIDGE_H
#define DXILGEN_BRIDGE_BRIDGE_H

#include "dxilgen/Code/Module.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// \p M must pass LLVM's verifier. \p Native16Bit chooses between DXIL's two
/// data layouts.
///
/// Hints that DXIL lacks are left out, and poison becomes undef. Anything else
/// that LLVM 3.7 cannot express is an error.
llvm::Expected<code::Module> toCode(const llvm::Module &M, bool Native16Bit);

} // namespace dxilgen

#endif
