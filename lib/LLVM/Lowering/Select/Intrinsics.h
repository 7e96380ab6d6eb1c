// Lowers the intrinsics that compute, and calls to operations by name.

#ifndef DXILGEN_LIB_LOWERING_SELECT_INTRINSICS_H
#define DXILGEN_LIB_LOWERING_SELECT_INTRINSICS_H

#include "Lowering/Common/Lanes.h"
#include "Lowering/Common/OpEmitter.h"

namespace dxilgen {

/// Lowers any intrinsic that takes no handle.
void lowerIntrinsic(OpEmitter &E, Lanes &L, llvm::CallInst &Call);

/// Lowers a call to dxil.<Operation>.
void lowerNamedOperation(OpEmitter &E, Lanes &L, llvm::CallInst &Call);

/// One lane of a lane-by-lane intrinsic: a scalar for each field of its result,
/// or nothing if there is no such intrinsic. \p ResultTy is that of the last.
Values lowerLane(OpEmitter &E, llvm::Intrinsic::ID ID,
                 llvm::ArrayRef<llvm::Value *> Args, llvm::Type *ResultTy);

/// Parts of lowerLane, for a first argument of floating-point or integer type.
/// They give nothing where the intrinsic's record serves.
Values expandFloatLane(OpEmitter &E, llvm::Intrinsic::ID ID,
                       llvm::ArrayRef<llvm::Value *> Args,
                       llvm::Type *ResultTy);
Values expandIntegerLane(OpEmitter &E, llvm::Intrinsic::ID ID,
                         llvm::ArrayRef<llvm::Value *> Args,
                         llvm::Type *ResultTy);

/// The lanes of an intrinsic that mixes lanes; nothing for any other.
std::optional<Values> expandAcrossLanes(OpEmitter &E, Lanes &L,
                                        llvm::CallInst &Call);

} // namespace dxilgen

#endif
