// Keeps a debugger's variables with their values when those are split, or leave
// memory. A record whose value is simply erased says that it is gone.

#ifndef DXILGEN_LIB_LLVM_LOWERING_COMMON_DEBUGRECORDS_H
#define DXILGEN_LIB_LLVM_LOWERING_COMMON_DEBUGRECORDS_H

#include "Types.h"
#include "llvm/ADT/TinyPtrVector.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// Has the records of \p Whole describe each of its \p Lanes in its place.
void splitRecords(TypeFacts &Facts, llvm::Instruction &Whole,
                  llvm::ArrayRef<llvm::Value *> Lanes);

/// Declares that \p Piece holds what was \p Offset bytes after \p Address.
void declarePiece(llvm::Instruction &Address, int64_t Offset,
                  llvm::AllocaInst &Piece);

/// The variables that lie in an alloca which is becoming values.
class DeclaredVariables {
public:
  explicit DeclaredVariables(llvm::AllocaInst &Local);

  /// Says that they have the value \p V from \p Place on.
  void assign(llvm::Value *V, llvm::BasicBlock::iterator Place) const;
  void assignAfterPhis(llvm::PHINode &Phi) const;

private:
  llvm::TinyPtrVector<llvm::DbgVariableRecord *> Declarations;
};

/// The expression of \p Variable's bits from \p Offset on, as far as it has
/// them. Null if it has none.
llvm::DIExpression *describeBits(const llvm::DILocalVariable &Variable,
                                 uint64_t Offset, uint64_t Size);

/// Marks the value as gone, and keeps only which piece of the variable it was.
void markAsGone(llvm::DbgVariableRecord &Record);

} // namespace dxilgen

#endif
