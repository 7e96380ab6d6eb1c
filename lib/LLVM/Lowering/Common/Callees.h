// The operation that a call stands for, in each of the input's spellings.

#ifndef DXILGEN_LIB_LOWERING_COMMON_CALLEES_H
#define DXILGEN_LIB_LOWERING_COMMON_CALLEES_H

#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// Null if \p F is no intrinsic that reads a texture.
const spec::TextureIntrinsic *findTextureForm(const llvm::Function &F);

/// The roles of the arguments after the texture. The sampler has None.
llvm::SmallVector<OperandRole> getRoles(const spec::TextureIntrinsic &Form);

/// The argument with this role of a \p Call of that intrinsic, or null.
llvm::Value *findArgument(const spec::TextureIntrinsic &Form,
                          const llvm::CallInst &Call, OperandRole Role);

/// The record for an intrinsic of LLVM 22's; null if there is none.
const IntrinsicMapping *findBuiltinMapping(llvm::Intrinsic::ID ID);
/// The same by a name such as "llvm.dx.imul", for one that is newer or has
/// gained overloads since.
const IntrinsicMapping *findNewerMapping(llvm::StringRef Name);

/// The Name of a function dxil.Name or dxil.Name.suffix; empty for any other.
llvm::StringRef getOperationName(const llvm::Function &F);

/// What a call by name, of a dx.op function or of a texture intrinsic will call
/// in the end. Null for any other.
const OpCodeProperty *findCalledOperation(const llvm::CallInst &Call,
                                          const OperationTable &Table);

} // namespace dxilgen

#endif
