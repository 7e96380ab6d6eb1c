// Small questions and edits that several steps share.

#ifndef DXILGEN_LIB_LOWERING_COMMON_CODE_H
#define DXILGEN_LIB_LOWERING_COMMON_CODE_H

#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// A function that stays after inlining, and what is known of it. On a large
/// one each walk over the instructions is a wait for memory, so steps go by
/// this where they can.
struct Body {
  llvm::Function *F;
  /// Whether it has calls, variables, copies, or handles or pointers that do
  /// not go straight to their use.
  bool IsIndirect;
  /// Whether inlining or promotion has left things to fold.
  bool IsUnoptimized;
};

/// The type that \p I makes or stores.
inline llvm::Type *getMovedType(const llvm::Instruction &I) {
  return llvm::isa<llvm::StoreInst>(I) ? I.getOperand(0)->getType()
                                       : I.getType();
}

inline bool isAccess(const llvm::Value &V) {
  return llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst,
                   llvm::AtomicCmpXchgInst>(V);
}

/// The pointer that an instruction for which isAccess holds goes through, and
/// the type that it reads or writes there.
inline llvm::Value *getAccessedPointer(const llvm::Instruction &Access) {
  return Access.getOperand(llvm::isa<llvm::StoreInst>(Access));
}
inline llvm::Type *getAccessedType(const llvm::Instruction &Access) {
  return llvm::isa<llvm::LoadInst, llvm::StoreInst>(Access)
             ? llvm::getLoadStoreType(&Access)
             : Access.getOperand(1)->getType();
}

/// Erases instructions that only each other use.
void eraseAll(llvm::ArrayRef<llvm::Instruction *> Dead);

/// False if every branch goes to a later block, which rules out a cycle.
bool mayHaveCycle(llvm::Function &F);

using InstructionVisitor = llvm::function_ref<void(llvm::Instruction &)>;

/// Shows \p Kept each instruction that stays, which saves a walk.
void removeDeadCode(llvm::Function &F, InstructionVisitor Kept = nullptr);

} // namespace dxilgen

#endif
