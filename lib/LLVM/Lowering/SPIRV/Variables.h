// Prepares variables for LLVM's SPIR-V target.

#ifndef DXILGEN_LIB_LOWERING_SPIRV_VARIABLES_H
#define DXILGEN_LIB_LOWERING_SPIRV_VARIABLES_H

#include "Lowering/Common/Emitter.h"
#include "llvm/ADT/SetVector.h"

namespace dxilgen::spirv {

constexpr unsigned PrivateAddressSpace = 10, UniformAddressSpace = 12;

inline bool isUniformPointer(llvm::Type *Ty) {
  return Ty->isPointerTy() &&
         Ty->getPointerAddressSpace() == UniformAddressSpace;
}

using Globals = llvm::SetVector<llvm::GlobalVariable *>;

/// Makes a static variable a local one, if only an entry point uses it.
void localize(llvm::GlobalVariable &G);

/// Unoptimised code keeps each resource in a static variable. As a local one,
/// it can be promoted to a value.
void localizeResources(Emitter &E);

/// The aggregates in an address space that members are copied into, or that are
/// copied to or from another variable.
Globals findCopies(llvm::Module &M, unsigned AddressSpace);

/// Runs LLVM's SROA, whose accesses to buffers that target understands. False
/// if there is nothing to split.
bool splitLocals(llvm::Function &F);

} // namespace dxilgen::spirv

#endif
