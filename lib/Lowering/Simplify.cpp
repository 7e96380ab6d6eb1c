// Simplifies unoptimised code, and makes control flow legal.

#include "Steps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;
using namespace dxilgen;

/// PassBuilder would link every pass of LLVM into the programs.
template <typename PassT> static void runPass(PassT Pass, Function &F) {
  FunctionAnalysisManager Analyses;
  auto Register = [&](auto... Each) {
    (Analyses.registerPass([&] { return std::move(Each); }), ...);
  };
  Register(PassInstrumentationAnalysis(), AssumptionAnalysis(),
           DominatorTreeAnalysis(), TargetIRAnalysis(), TargetLibraryAnalysis(),
           LoopAnalysis(), CycleAnalysis(), LazyValueAnalysis());
  Pass.run(F, Analyses);
}

void dxilgen::removeHints(Module &M) {
  for (Function &F : M) {
    switch (F.getIntrinsicID()) {
    case Intrinsic::assume:
    case Intrinsic::donothing:
    case Intrinsic::experimental_noalias_scope_decl:
    case Intrinsic::fake_use:
    case Intrinsic::invariant_start:
    case Intrinsic::invariant_end:
    case Intrinsic::lifetime_start:
    case Intrinsic::lifetime_end:
    case Intrinsic::sideeffect:
    case Intrinsic::stacksave:
    case Intrinsic::stackrestore: {
      SmallVector<Instruction *> Calls;
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U))
          Calls.push_back(Call);
      eraseAll(Calls);
      break;
    }
    default:
      break;
    }
  }
}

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

/// SROA takes long over the others, and leaves them as they are.
static bool isSplittable(Instruction &I) {
  if (!isa<AllocaInst>(I))
    return false;
  for (SmallVector<Value *> Work{&I}; !Work.empty();)
    for (User *U : Work.pop_back_val()->users())
      if (auto *GEP = dyn_cast<GetElementPtrInst>(U)) {
        if (!GEP->hasAllConstantIndices())
          return false;
        Work.push_back(GEP);
      }
  return true;
}

bool dxilgen::simplify(Function &F, bool Unoptimized) {
  if (Unoptimized) {
    fold(F);
    for (BasicBlock &Block : F)
      ConstantFoldTerminator(&Block);
    EliminateUnreachableBlocks(F);
  }
  if (none_of(F.front(), isSplittable))
    return false;
  runPass(SROAPass(SROAOptions::PreserveCFG), F);
  return true;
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

static bool isIrreducible(Function &F, const LoopInfo &Loops) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  return containsIrreducibleCFG<const BasicBlock *>(Order, Loops);
}

void dxilgen::legalizeControlFlow(Emitter &E, Function &F) {
  for (BasicBlock &Block : F)
    if (auto *End = dyn_cast<UnreachableInst>(Block.getTerminator())) {
      Type *Result = F.getReturnType();
      ReturnInst::Create(F.getContext(),
                         Result->isVoidTy() ? nullptr
                                            : PoisonValue::get(Result),
                         End->getIterator());
      End->eraseFromParent();
    }
  if (!mayHaveCycle(F))
    return;

  LoopInfo Loops{DominatorTree(F)};
  if (isIrreducible(F, Loops)) {
    runPass(LowerSwitchPass(), F);
    runPass(FixIrreduciblePass(), F);
    Loops = LoopInfo(DominatorTree(F));
  }
  for (Loop *L : Loops)
    if (L->hasNoExitBlocks()) {
      E.moveTo(L->getHeader()->getTerminator());
      return E.fail("a loop has no exit, which DXIL does not allow");
    }
}
