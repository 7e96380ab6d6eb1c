// Turns a module of LLVM 22 into DXIL's own IR, whose pointers have types, and
// back.

#ifndef DXILGEN_BRIDGE_BRIDGE_H
#define DXILGEN_BRIDGE_BRIDGE_H

#include "dxilgen/Core/Code/Module.h"
#include "llvm/Support/Error.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace dxilgen {

/// \p M must pass LLVM's verifier. \p Native16Bit chooses between DXIL's two
/// data layouts.
///
/// Hints that DXIL lacks are left out, and poison becomes undef. Debug
/// information takes the forms of LLVM 3.7. Anything else that it cannot
/// express is an error.
llvm::Expected<code::Module> toCode(const llvm::Module &M, bool Native16Bit);

/// Any module is safe, and the result is as valid as it is. The markers of
/// lifetimes are left out.
///
/// Pointees that no instruction shows go into !dxilgen.pointees. An undefined
/// pointer in metadata becomes a variable, since it would lose its type.
llvm::Expected<std::unique_ptr<llvm::Module>>
toLLVM(const code::Module &M, llvm::LLVMContext &Context);

} // namespace dxilgen

#endif
