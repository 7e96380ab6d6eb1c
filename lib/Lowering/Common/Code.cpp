// Erases instructions, and finds those whose results nothing needs.

#include "Code.h"
#include "llvm/ADT/BitVector.h"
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

/// Enough for a function without loops.
static void removeUnused(Function &F) {
  SmallVector<Instruction *> Work;
  for (Instruction &I : instructions(F))
    if (I.use_empty() && isRemovable(I))
      Work.push_back(&I);
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    for (Use &U : I->operands()) {
      auto *Operand = dyn_cast<Instruction>(U.get());
      U.set(nullptr);
      if (Operand && Operand->use_empty() && isRemovable(*Operand))
        Work.push_back(Operand);
    }
    I->eraseFromParent();
  }
}

/// Also finds values that only feed each other round a loop.
static void removeUnneeded(Function &F) {
  DenseSet<Instruction *> Live;
  SmallVector<Instruction *> Work, Dead;
  for (Instruction &I : instructions(F))
    if (!isRemovable(I))
      Work.push_back(&I);
  while (!Work.empty())
    for (Value *Operand : Work.pop_back_val()->operands())
      if (auto *I = dyn_cast<Instruction>(Operand);
          I && isRemovable(*I) && Live.insert(I).second)
        Work.push_back(I);
  for (Instruction &I : instructions(F))
    if (isRemovable(I) && !Live.contains(&I))
      Dead.push_back(&I);
  eraseAll(Dead);
}

void dxilgen::removeDeadCode(Function &F) {
  if (mayHaveCycle(F))
    removeUnneeded(F);
  else
    removeUnused(F);
}
