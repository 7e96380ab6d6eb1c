// The steps that LLVM's own transformations do: variables and control flow.

#include "Limits.h"
#include "Steps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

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

/// Gives every alloca one element and a place in the entry block.
static void gatherVariables(Emitter &E, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local)
      continue;
    if (Local->isArrayAllocation()) {
      E.moveTo(Local);
      auto *Count = dyn_cast<ConstantInt>(Local->getArraySize());
      Type *Element = Local->getAllocatedType();
      if (!Count)
        return E.fail("an alloca of run-time size has no DXIL form");
      if (SaturatingMultiply<uint64_t>(Count->getLimitedValue(),
                                       E.DL.getTypeAllocSize(Element)) >
          limits::TypeParts * 4)
        return E.fail("an alloca has too many elements; the limit is " +
                      Twine(limits::TypeParts));
      Local->setAllocatedType(
          ArrayType::get(Element, Count->getLimitedValue()));
      Local->setOperand(0, E.getInt32(1));
    }
    if (Local->getParent() != &F.front())
      Local->moveBefore(F.front().begin());
  }
}

bool dxilgen::promoteVariables(Emitter &E, Function &F) {
  gatherVariables(E, F);
  std::optional<DominatorTree> Tree;
  // Promoting a pointer variable can free what it pointed to.
  while (!E.failed()) {
    SmallVector<AllocaInst *> Ready;
    for (Instruction &I : F.front())
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        if (!Local->getAllocatedType()->isAggregateType() &&
            isAllocaPromotable(Local))
          Ready.push_back(Local);
    if (Ready.empty())
      break;
    if (!Tree)
      Tree.emplace(F);
    PromoteMemToReg(Ready, *Tree);
  }
  return Tree.has_value();
}

bool dxilgen::simplify(Function &F, bool Unoptimized) {
  if (Unoptimized) {
    runPass(EarlyCSEPass(), F);
    for (BasicBlock &Block : F)
      ConstantFoldTerminator(&Block);
    EliminateUnreachableBlocks(F);
  }
  if (none_of(F.front(), IsaPred<AllocaInst>))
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
