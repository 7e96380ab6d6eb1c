// The step that expands copies of memory.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_COPIES_H
#define DXILGEN_LIB_LOWERING_MEMORY_COPIES_H

#include "Lowering/Common/BitEmitter.h"
#include "llvm/IR/IntrinsicInst.h"

namespace dxilgen {

/// Turns memcpy, memmove and memset into loads and stores; with \p Wanted, only
/// those for which it holds.
void expandMemoryIntrinsics(
    BitEmitter &E, llvm::Function &F,
    llvm::function_ref<bool(llvm::MemIntrinsic &)> Wanted = nullptr);

} // namespace dxilgen

#endif
