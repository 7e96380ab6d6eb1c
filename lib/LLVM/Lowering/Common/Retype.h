// Gives handles and variables other types throughout a module.

#ifndef DXILGEN_LIB_LOWERING_COMMON_RETYPE_H
#define DXILGEN_LIB_LOWERING_COMMON_RETYPE_H

#include "llvm/IR/Module.h"

namespace dxilgen {

/// Gives the new type of a handle, which may be its old one.
using HandleChange = llvm::function_ref<llvm::Type *(llvm::TargetExtType *)>;
void retypeHandles(llvm::Module &M, HandleChange Change);

void replaceVariable(llvm::GlobalVariable &Old, llvm::Type *Ty,
                     llvm::Constant *Contents);

} // namespace dxilgen

#endif
