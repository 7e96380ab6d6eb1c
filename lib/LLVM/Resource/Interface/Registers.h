// Gives out and checks the registers of resources.

#ifndef DXILGEN_LIB_RESOURCE_REGISTERS_H
#define DXILGEN_LIB_RESOURCE_REGISTERS_H

#include "dxilgen/Resource/ResourceTable.h"

namespace dxilgen {

/// Checks that no two of \p Explicit overlap, then gives each of \p Implicit in
/// turn the lowest registers that it fits in. All share a class and a space.
/// \p Fail makes the error about a resource.
llvm::Error assignRegisters(
    llvm::MutableArrayRef<Resource *> Explicit,
    llvm::ArrayRef<Resource *> Implicit,
    llvm::function_ref<llvm::Error(const Resource &, const llvm::Twine &)>
        Fail);

} // namespace dxilgen

#endif
