// Keeps vectors whole, from shader model 6.9 on, where DXIL can compute them.

#ifndef DXILGEN_LIB_LOWERING_SELECT_WHOLEVECTORS_H
#define DXILGEN_LIB_LOWERING_SELECT_WHOLEVECTORS_H

#include "Lowering/Common/Lanes.h"
#include "Lowering/Common/OpEmitter.h"

namespace dxilgen {

/// Lowers an instruction or a call to an intrinsic without splitting it. False,
/// with nothing changed, if it must be split.
bool lowerWhole(OpEmitter &E, Lanes &L, llvm::Instruction &I);

} // namespace dxilgen

#endif
