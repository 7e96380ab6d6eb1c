// Keeps the calls in which other threads take part right, when a choice of
// resource or variable puts them behind a branch that the source does not have.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_DIVERGENCE_H
#define DXILGEN_LIB_LOWERING_PREPARE_DIVERGENCE_H

#include "Lowering/Common/Emitter.h"

namespace dxilgen {

/// Each user of \p Choices, which are in \p F, is about to get a branch. Where
/// threads may part there, a sample gets its derivatives beforehand, and any
/// other such call is an error.
void prepareForBranches(Emitter &E, llvm::Function &F,
                        llvm::ArrayRef<llvm::Use *> Choices);

} // namespace dxilgen

#endif
