// Simplifies unoptimised code.

#include "Prepare.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace dxilgen;

/// Folds constants, and shares equal computations within a block, so that equal
/// addresses are equal values. EarlyCSE is quadratic in the tests of one
/// condition.
static void fold(Function &F) {
  SimplifyQuery Query(F.getDataLayout());
  DenseMap<size_t, Instruction *> Seen;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    Seen.clear();
    for (Instruction &I : make_early_inc_range(*Block)) {
      // A wave's active lanes can change within a block, at a discard.
      auto *Call = dyn_cast<CallInst>(&I);
      if (I.mayReadOrWriteMemory() || !wouldInstructionBeTriviallyDead(&I) ||
          isa<AllocaInst>(I) || (Call && Call->isConvergent()))
        continue;
      Value *Same = simplifyInstruction(&I, Query);
      if (!Same) {
        size_t Hash =
            hash_combine(I.getOpcode(), I.getType(),
                         hash_combine_range(I.operand_values()),
                         isa<CmpInst>(I)
                             ? unsigned(cast<CmpInst>(I).getPredicate())
                             : 0u) >>
            1;
        Instruction *&Earlier = Seen[Hash];
        if (!Earlier || !Earlier->isIdenticalTo(&I)) {
          Earlier = &I;
          continue;
        }
        Same = Earlier;
      }
      I.replaceAllUsesWith(Same);
      I.eraseFromParent();
    }
  }
}

void dxilgen::shortenAddressChains(Function &F) {
  // Shorter ones keep their types, which say what a pointer is to.
  constexpr unsigned MaxSteps = 16;
  struct Chain {
    Value *Start;
    APInt Bytes;
    unsigned Steps;
  };
  DenseMap<Value *, Chain> Chains;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_early_inc_range(*Block)) {
      auto *GEP = dyn_cast<GetElementPtrInst>(&I);
      if (!GEP || !GEP->getType()->isPointerTy())
        continue;
      const DataLayout &DL = F.getDataLayout();
      Value *Base = GEP->getPointerOperand();
      Chain Own = Chains.lookup_or(
          Base,
          Chain{Base, APInt(DL.getIndexTypeSizeInBits(GEP->getType()), 0), 0});
      if (!GEP->accumulateConstantOffset(DL, Own.Bytes))
        continue;
      if (++Own.Steps > MaxSteps) {
        IRBuilder<> B(GEP);
        auto *Direct = B.Insert(GetElementPtrInst::Create(
            B.getInt8Ty(), Own.Start, B.getInt(Own.Bytes)));
        GEP->replaceAllUsesWith(Direct);
        GEP->eraseFromParent();
        GEP = Direct;
      }
      Chains[GEP] = std::move(Own);
    }
}

void dxilgen::simplify(Function &F) {
  fold(F);
  for (BasicBlock &Block : F)
    ConstantFoldTerminator(&Block);
  EliminateUnreachableBlocks(F);
}
