// Gives a function the control flow that the validator and drivers ask for.

#include "Steps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace dxilgen;

static void returnInstead(Instruction *Unreachable) {
  Type *Result = Unreachable->getFunction()->getReturnType();
  ReplaceInstWithInst(
      Unreachable,
      ReturnInst::Create(Result->getContext(), Result->isVoidTy()
                                                   ? nullptr
                                                   : PoisonValue::get(Result)));
}

void dxilgen::lowerTraps(Module &M) {
  SmallSetVector<Function *, 1> Changed;
  for (Intrinsic::ID ID : {Intrinsic::trap, Intrinsic::ubsantrap})
    if (Function *Trap = Intrinsic::getDeclarationIfExists(&M, ID))
      while (!Trap->use_empty() && isa<CallInst>(Trap->user_back())) {
        auto *Call = cast<CallInst>(Trap->user_back());
        BasicBlock *Block = Call->getParent();
        changeToUnreachable(Call);
        // Not `unreachable`, which would let the branch to it be folded away.
        returnInstead(Block->getTerminator());
        Changed.insert(Block->getParent());
      }
  for (Function *F : Changed)
    EliminateUnreachableBlocks(*F);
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

/// Sends every edge to one of \p Entries through one new block, which passes it
/// on. Nothing in a cycle dominates an entry, so only their phis have to move.
///
/// LLVM's FixIrreducible needs every switch of the function lowered first, and
/// takes time that is quadratic in the number of such cycles.
static void mergeEntries(Emitter &E, ArrayRef<BasicBlock *> Entries) {
  Function *F = Entries[0]->getParent();
  auto *Hub = BasicBlock::Create(E.getContext(), "", F, Entries[0]);
  struct Edge {
    BasicBlock *From;
    unsigned To;
  };
  SmallVector<Edge> Edges;
  for (auto [Number, Entry] : enumerate(Entries))
    for (BasicBlock *From :
         SmallSetVector<BasicBlock *, 4>(from_range, predecessors(Entry))) {
      // A block of its own, since one branch may lead to several entries.
      auto *Way = BasicBlock::Create(E.getContext(), "", F, Hub);
      BranchInst::Create(Hub, Way);
      From->getTerminator()->replaceSuccessorWith(Entry, Way);
      Entry->replacePhiUsesWith(From, Way);
      Edges.push_back({Way, unsigned(Number)});
    }

  E.SetInsertPoint(Hub);
  PHINode *Which = E.CreatePHI(E.getInt32Ty(), Edges.size());
  for (auto [From, To] : Edges)
    Which->addIncoming(E.getInt32(To), From);
  for (auto [Number, Entry] : enumerate(Entries))
    for (PHINode &Old : make_early_inc_range(Entry->phis())) {
      if (!E.grow(Edges.size() / 4, "giving a loop one entry"))
        return;
      PHINode *New = E.CreatePHI(Old.getType(), Edges.size());
      for (auto [From, To] : Edges)
        New->addIncoming(To == Number ? Old.getIncomingValueForBlock(From)
                                      : PoisonValue::get(Old.getType()),
                         From);
      Old.replaceAllUsesWith(New);
      Old.eraseFromParent();
    }
  if (Entries.size() == 2) {
    E.CreateCondBr(E.CreateIsNull(Which), Entries[0], Entries[1]);
    return;
  }
  SwitchInst *Switch = E.CreateSwitch(Which, Entries.back());
  for (auto [Number, Entry] : enumerate(Entries.drop_back()))
    Switch->addCase(E.getInt32(Number), Entry);
}

/// Mends the outermost cycles that have several entries. False if none has.
static bool mergeOutermostEntries(Emitter &E, const CycleInfo &Cycles) {
  bool Changed = false;
  auto Work = to_vector_of<const Cycle *>(Cycles.toplevel_cycles());
  while (!Work.empty() && !E.failed()) {
    const Cycle *C = Work.pop_back_val();
    if (C->isReducible()) {
      append_range(Work, C->children());
      continue;
    }
    E.moveTo(C->getHeader()->getTerminator());
    if (E.grow(C->getNumBlocks(), "giving a loop one entry"))
      mergeEntries(E, C->getEntries());
    Changed = true;
  }
  return Changed;
}

/// dxil-spirv reads some operands only if they are defined earlier in the file.
static void orderBlocks(Function &F) {
  DominatorTree Tree(F);
  BitVector Passed(F.getMaxBlockNumber());
  if (all_of(F, [&](BasicBlock &Block) {
        Passed.set(Block.getNumber());
        DomTreeNode *Above = Tree[&Block]->getIDom();
        return !Above || Passed.test(Above->getBlock()->getNumber());
      }))
    return;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    if (Block != &F.back())
      Block->moveAfter(&F.back());
}

void dxilgen::legalizeControlFlow(Emitter &E, Function &F) {
  for (BasicBlock &Block : F)
    if (isa<UnreachableInst>(Block.getTerminator()))
      returnInstead(Block.getTerminator());
  if (!mayHaveCycle(F))
    return;

  EliminateUnreachableBlocks(F);
  CycleInfo Cycles;
  do {
    Cycles.clear();
    Cycles.compute(F);
  } while (mergeOutermostEntries(E, Cycles) && !E.failed());
  if (E.failed())
    return;
  for (const Cycle *Loop : Cycles.toplevel_cycles()) {
    SmallVector<BasicBlock *> Exiting;
    Loop->getExitingBlocks(Exiting);
    if (Exiting.empty()) {
      E.moveTo(Loop->getHeader()->getTerminator());
      return E.fail("a loop has no exit, which DXIL does not allow");
    }
  }
  orderBlocks(F);
}
