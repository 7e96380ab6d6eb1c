// The bytes that a global variable starts with.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_INITIALIZERS_H
#define DXILGEN_LIB_LOWERING_MEMORY_INITIALIZERS_H

#include "Lowering/Common/Emitter.h"

namespace dxilgen {

/// Undefined bytes and padding are zeros. A pointer is an error unless
/// \p GetAddress gives it a number.
///
/// LLVM's own folding of loads gives up on integers that are not whole bytes.
std::string getInitialBytes(
    Emitter &E, llvm::GlobalVariable &G,
    llvm::function_ref<uint32_t(llvm::Constant *)> GetAddress = nullptr);

} // namespace dxilgen

#endif
