// Erases instructions, and finds those whose results nothing needs.

#include "Code.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;

void dxilgen::eraseAll(ArrayRef<Instruction *> Dead) {
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead) {
    if (!I->use_empty())
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
}

bool dxilgen::mayHaveCycle(Function &F) {
  BitVector Passed(F.getMaxBlockNumber());
  for (BasicBlock &Block : F) {
    Passed.set(Block.getNumber());
    for (BasicBlock *Next : successors(&Block))
      if (Passed.test(Next->getNumber()))
        return true;
  }
  return false;
}

/// LLVM's own passes would keep calls to operations: they are not `willreturn`.
static bool isRemovable(const Instruction &I) {
  if (I.getType()->isVoidTy())
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I))
    return Call->onlyReadsMemory() ||
           Call->getIntrinsicID() == Intrinsic::dx_resource_casthandle;
  return !I.mayHaveSideEffects();
}

static void removeUnused(BasicBlock &Block, InstructionVisitor Kept) {
  for (Instruction &I : make_early_inc_range(reverse(Block)))
    if (I.use_empty() && isRemovable(I))
      I.eraseFromParent();
    else if (Kept)
      Kept(I);
}

/// Values that only feed each other round a loop are unused without their phis.
static void removeUnneededPhis(Function &F) {
  SmallVector<Instruction *> Phis, Worklist;
  for (BasicBlock &Block : F)
    append_range(Phis, make_pointer_range(Block.phis()));
  if (Phis.empty())
    return;
  DenseSet<Instruction *> Seen;
  for (Instruction &Root : instructions(F)) {
    if (!isRemovable(Root))
      Worklist.push_back(&Root);
    // What has one use is met once, and need not be remembered.
    while (!Worklist.empty())
      for (Value *Operand : Worklist.pop_back_val()->operands())
        if (auto *I = dyn_cast<Instruction>(Operand);
            I && isRemovable(*I) &&
            ((I->hasOneUse() && !isa<PHINode>(I)) || Seen.insert(I).second))
          Worklist.push_back(I);
  }
  erase_if(Phis, [&](Instruction *Phi) { return Seen.contains(Phi); });
  eraseAll(Phis);
}

void dxilgen::removeDeadCode(Function &F, InstructionVisitor Kept) {
  // In either order, a use comes before its value.
  if (!mayHaveCycle(F)) {
    for (BasicBlock &Block : reverse(F))
      removeUnused(Block, Kept);
    return;
  }
  removeUnneededPhis(F);
  for (BasicBlock *Block : post_order(&F))
    removeUnused(*Block, Kept);
}
