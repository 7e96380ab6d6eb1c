// Gives out and checks the registers of resources.

#ifndef DXILGEN_LIB_RESOURCE_REGISTERS_H
#define DXILGEN_LIB_RESOURCE_REGISTERS_H

#include "dxilgen/Resource/ResourceTable.h"

namespace dxilgen {

/// "t", "u", "b" or "s".
llvm::StringRef getRegisterLetter(llvm::dxil::ResourceClass Class);

/// How a message names \p R: "resource 'name' (u3, space 1)".
std::string describeResource(const Resource &R);

/// Checks that no two of \p Explicit overlap, then gives each of \p Implicit in
/// turn the lowest registers that it fits in. All share a class and a space.
llvm::Error assignRegisters(llvm::MutableArrayRef<Resource *> Explicit,
                            llvm::ArrayRef<Resource *> Implicit);

} // namespace dxilgen

#endif
