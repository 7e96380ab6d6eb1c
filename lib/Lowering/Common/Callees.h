// The operation that a call stands for, in each of the input's spellings.

#ifndef DXILGEN_LIB_LOWERING_COMMON_CALLEES_H
#define DXILGEN_LIB_LOWERING_COMMON_CALLEES_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// An intrinsic that reads a texture.
struct TextureForm {
  /// After "llvm.dx.resource.".
  llvm::StringLiteral Name;
  OpCode Op;
  /// The arguments after the texture, by the names of the operands that they
  /// fill: "coord" stands for coord0, coord1 and so on.
  llvm::StringLiteral Arguments;

  /// The argument of \p Call with this name, or null.
  llvm::Value *findArgument(const llvm::CallInst &Call,
                            llvm::StringRef Wanted) const;
};

/// Null if \p F is none.
const TextureForm *findTextureForm(const llvm::Function &F);

/// The Name of a function dxil.Name or dxil.Name.suffix; empty for any other.
llvm::StringRef getOperationName(const llvm::Function &F);

/// What a call by name, of a dx.op function or of a texture intrinsic will call
/// in the end. Null for any other.
const OpCodeProperty *findCalledOperation(const llvm::CallInst &Call,
                                          const OperationTable &Table);

} // namespace dxilgen

#endif
