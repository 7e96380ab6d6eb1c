// Keeps a convergent call in the turn of the loop that its token names.
//
// DXIL has no tokens: the threads in a block are those that control flow brings
// there together, and a block that always leaves a loop is not in it. So such a
// call is followed by a branch back into the loop, which is never taken.

#include "Lowering/Interface/FrontEndInfo.h"
#include "Prepare.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace dxilgen;

static void branchBackAfter(Instruction &Call, BasicBlock &Target) {
  BasicBlock *Block = Call.getParent();
  BasicBlock *Rest = Block->splitBasicBlock(std::next(Call.getIterator()));
  Block->getTerminator()->eraseFromParent();
  IRBuilder<> B(Block);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  // No folding sees through this; it becomes createOpaqueTrue's condition.
  Value *Leaves =
      B.CreateIntrinsic(Intrinsic::experimental_widenable_condition, {});
  B.CreateCondBr(Leaves, Rest, &Target);
  for (PHINode &Phi : Target.phis())
    Phi.addIncoming(&Phi, Block);
}

/// The functions to which it can matter who else calls them. clang 23 gives a
/// token to every call, though most callees work on one thread's data.
static DenseSet<Value *> findCooperative(Module &M) {
  DenseSet<Value *> Found;
  SmallVector<Function *> Worklist;
  for (Function &F : M)
    if (F.isDeclaration() &&
        (F.isConvergent() || !(F.isIntrinsic() || isOpFunction(F))) &&
        !F.getReturnType()->isTokenTy())
      Worklist.push_back(&F);
  while (!Worklist.empty())
    if (Function *F = Worklist.pop_back_val(); Found.insert(F).second)
      for (User *U : F->users())
        if (auto *Call = dyn_cast<CallBase>(U))
          Worklist.push_back(Call->getFunction());
  return Found;
}

static void extendLoops(Function &F, ArrayRef<Instruction *> Tokens,
                        const DenseSet<Value *> &Cooperative) {
  CycleInfo Cycles;
  Cycles.compute(F);
  // Of the calls in a block that have one token, the last serves for all.
  MapVector<std::pair<BasicBlock *, Instruction *>, Instruction *> Last;
  for (Instruction *Token : Tokens) {
    const Cycle *Loop = Cycles.getCycle(Token->getParent());
    for (User *U : Token->users()) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Loop || !Call || Loop->contains(Call->getParent()))
        continue;
      if (Function *Callee = Call->getCalledFunction();
          Callee && !Callee->isDeclaration() && !Cooperative.contains(Callee))
        continue;
      Instruction *&Known = Last[{Call->getParent(), Token}];
      if (!Known || Known->comesBefore(Call))
        Known = Call;
    }
  }
  for (auto [Key, Call] : Last)
    branchBackAfter(*Call, *Key.second->getParent());
}

void dxilgen::keepInLoops(Module &M, ArrayRef<SourceLoop> Loops) {
  MapVector<Function *, SmallVector<const SourceLoop *>> ByFunction;
  for (const SourceLoop &Loop : Loops)
    if (auto *Header = cast_or_null<BasicBlock>(Loop.Header))
      ByFunction[Header->getParent()].push_back(&Loop);
  if (ByFunction.empty())
    return;
  DenseSet<Value *> Cooperative = findCooperative(M);
  auto IsCooperative = [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call && Cooperative.contains(Call->getCalledOperand());
  };
  for (auto &[F, Own] : ByFunction) {
    CycleInfo Cycles;
    Cycles.compute(*F);
    DominatorTree Dominators(*F);
    SmallVector<std::pair<Instruction *, BasicBlock *>> Strays;
    for (const SourceLoop *Loop : Own) {
      auto *Header = cast<BasicBlock>(Loop->Header);
      const Cycle *Turns = Cycles.getCycle(Header);
      for (Value *Each : Loop->Body) {
        auto *Block = cast_or_null<BasicBlock>(Each);
        if (!Turns || !Block || Turns->contains(Block) ||
            !Dominators.dominates(Header, Block))
          continue;
        if (auto Last = find_if(reverse(*Block), IsCooperative);
            Last != Block->rend())
          Strays.emplace_back(&*Last, Header);
      }
    }
    for (auto [Call, Header] : Strays)
      branchBackAfter(*Call, *Header);
  }
}

void dxilgen::applyConvergenceTokens(Module &M) {
  MapVector<Function *, SmallVector<Instruction *, 2>> Tokens;
  for (Function &F : M)
    if (is_contained({Intrinsic::experimental_convergence_anchor,
                      Intrinsic::experimental_convergence_entry,
                      Intrinsic::experimental_convergence_loop},
                     F.getIntrinsicID()))
      for (User *U : F.users())
        if (auto *Token = dyn_cast<CallInst>(U))
          Tokens[Token->getFunction()].push_back(Token);

  DenseSet<Value *> Cooperative = findCooperative(M);
  for (auto &[F, Own] : Tokens) {
    extendLoops(*F, Own, Cooperative);
    for (Instruction *Token : Own)
      for (User *U : to_vector(Token->users())) {
        auto *Call = dyn_cast<CallBase>(U);
        if (!Call || isa<ConvergenceControlInst>(Call))
          continue;
        CallBase *Plain = CallBase::removeOperandBundle(
            Call, LLVMContext::OB_convergencectrl, Call->getIterator());
        if (Plain == Call)
          continue;
        Plain->copyMetadata(*Call);
        Plain->takeName(Call);
        Call->replaceAllUsesWith(Plain);
        Call->eraseFromParent();
      }
    for (Instruction *Token : Own)
      Token->replaceAllUsesWith(ConstantTokenNone::get(M.getContext()));
    eraseAll(Own);
  }
}
