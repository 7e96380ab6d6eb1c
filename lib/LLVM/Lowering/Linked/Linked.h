// The steps that only linked code needs.

#ifndef DXILGEN_LIB_LLVM_LOWERING_LINKED_LINKED_H
#define DXILGEN_LIB_LLVM_LOWERING_LINKED_LINKED_H

#include "Lowering/Common/OpEmitter.h"

namespace dxilgen {

/// Has each handle of a resource come from a CreateHandle with the index in its
/// array, whatever the target is, so that the other steps can choose among
/// them.
void detachHandles(OpEmitter &E);

/// Removes the records that no handle names, gives out registers unless the
/// target is a library, and makes the target's own handles.
void bindLinkedResources(OpEmitter &E, ModuleInfo &Info);

/// Says in older operations what the target's shader model has no operation
/// for. What cannot be said is left for the verifier.
void translateOperations(OpEmitter &E, llvm::Function &F);

} // namespace dxilgen

#endif
