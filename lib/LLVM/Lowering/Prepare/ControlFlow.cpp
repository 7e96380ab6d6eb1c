// Gives a function the control flow that the validator and drivers ask for.

#include "Prepare.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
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

/// Sends every edge to one of \p Entries through one new block, which passes it
/// on. Nothing in a cycle dominates an entry, so only their phis have to move.
///
/// LLVM's FixIrreducible needs every switch of the function lowered first, and
/// takes time that is quadratic in the number of such cycles.
static void mergeEntries(ArrayRef<BasicBlock *> Entries) {
  Function *F = Entries[0]->getParent();
  IRBuilder<> B(F->getContext());
  B.SetCurrentDebugLocation(Entries[0]->getFirstNonPHIIt()->getDebugLoc());
  auto *Hub = BasicBlock::Create(B.getContext(), "", F, Entries[0]);
  struct Edge {
    BasicBlock *From;
    unsigned To;
  };
  SmallVector<Edge> Edges;
  for (auto [Number, Entry] : enumerate(Entries))
    for (BasicBlock *From :
         SmallSetVector<BasicBlock *, 4>(from_range, predecessors(Entry))) {
      // A block of its own, since one branch may lead to several entries.
      auto *Way = BasicBlock::Create(B.getContext(), "", F, Hub);
      BranchInst::Create(Hub, Way)->setDebugLoc(
          From->getTerminator()->getDebugLoc());
      From->getTerminator()->replaceSuccessorWith(Entry, Way);
      Entry->replacePhiUsesWith(From, Way);
      Edges.push_back({Way, unsigned(Number)});
    }

  B.SetInsertPoint(Hub);
  PHINode *Which = B.CreatePHI(B.getInt32Ty(), Edges.size());
  for (auto [From, To] : Edges)
    Which->addIncoming(B.getInt32(To), From);
  for (auto [Number, Entry] : enumerate(Entries))
    for (PHINode &Old : make_early_inc_range(Entry->phis())) {
      PHINode *New = B.CreatePHI(Old.getType(), Edges.size());
      for (auto [From, To] : Edges)
        New->addIncoming(To == Number ? Old.getIncomingValueForBlock(From)
                                      : PoisonValue::get(Old.getType()),
                         From);
      Old.replaceAllUsesWith(New);
      Old.eraseFromParent();
    }
  if (Entries.size() == 2) {
    B.CreateCondBr(B.CreateIsNull(Which), Entries[0], Entries[1]);
    return;
  }
  SwitchInst *Switch = B.CreateSwitch(Which, Entries.back());
  for (auto [Number, Entry] : enumerate(Entries.drop_back()))
    Switch->addCase(B.getInt32(Number), Entry);
}

/// Each phi of an entry gets an operand for each edge to any of them.
static uint64_t getCostOfMerging(const Cycle &C) {
  uint64_t Edges = 0, Phis = 0;
  for (BasicBlock *Entry : C.getEntries()) {
    Edges += pred_size(Entry);
    Phis += range_size(Entry->phis());
  }
  return C.getNumBlocks() + Phis * (Edges / 4);
}

/// Mends the outermost cycles that have several entries.
static Error mergeOutermostEntries(const CycleInfo &Cycles, Budget &Growth) {
  auto Worklist = to_vector_of<const Cycle *>(Cycles.toplevel_cycles());
  while (!Worklist.empty()) {
    const Cycle *C = Worklist.pop_back_val();
    if (C->isReducible()) {
      append_range(Worklist, C->children());
      continue;
    }
    if (Error E = Growth.spend(getCostOfMerging(*C), "giving a loop one entry"))
      return locate(std::move(E), *C->getHeader()->getTerminator());
    mergeEntries(C->getEntries());
  }
  return Error::success();
}

/// Whether each edge that goes back leads to a block that dominates it.
static bool isReducible(Function &F, const DominatorTree &Tree) {
  BitVector Passed(F.getMaxBlockNumber());
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    Passed.set(Block->getNumber());
    for (BasicBlock *Next : successors(Block))
      if (Passed.test(Next->getNumber()) && !Tree.dominates(Next, Block))
        return false;
  }
  return true;
}

static Error checkExits(Function &F) {
  // A part comes after all that it leads to.
  BitVector Later(F.getMaxBlockNumber());
  for (auto Part = scc_begin(&F); !Part.isAtEnd(); ++Part) {
    if (Part.hasCycle() && none_of(*Part, [&](BasicBlock *Block) {
          return any_of(successors(Block), [&](BasicBlock *Next) {
            return Later.test(Next->getNumber());
          });
        }))
      return diagnose(*Part->back()->getTerminator(), DiagID::EndlessLoop,
                      "a loop has no exit, which DXIL does not allow");
    for (BasicBlock *Block : *Part)
      Later.set(Block->getNumber());
  }
  return Error::success();
}

/// dxil-spirv reads some operands only if they are defined earlier in the file.
static void orderBlocks(Function &F, const DominatorTree &Tree) {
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

Error dxilgen::legalizeControlFlow(Function &F, Budget &Growth) {
  for (BasicBlock &Block : F)
    if (isa<UnreachableInst>(Block.getTerminator()))
      returnInstead(Block.getTerminator());
  if (!mayHaveCycle(F))
    return Error::success();

  EliminateUnreachableBlocks(F);
  // CycleInfo is quadratic in the depth of loops, so only where it is needed.
  DominatorTree Tree(F);
  for (; !isReducible(F, Tree); Tree.recalculate(F)) {
    CycleInfo Cycles;
    Cycles.compute(F);
    if (Error E = mergeOutermostEntries(Cycles, Growth))
      return E;
  }
  if (Error E = checkExits(F))
    return E;
  orderBlocks(F, Tree);
  return Error::success();
}
