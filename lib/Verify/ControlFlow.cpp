// Rules for loops and for the graph of calls.

#include "Verifier.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

void verify::checkControlFlow(Verifier &V, const Function &F) {
  if (F.size() == 1)
    return;
  // Each loop has an edge to a block that is no later in this order.
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  BitVector Seen(F.getMaxBlockNumber());
  for (const BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    Seen.set(Block->getNumber());
    for (const BasicBlock *Next : successors(Block))
      if (Seen[Next->getNumber()])
        BackEdges.emplace_back(Block, Next);
  }
  if (BackEdges.empty())
    return;
  DominatorTree Tree(const_cast<Function &>(F));
  for (auto [From, To] : BackEdges)
    if (!Tree.dominates(To, From))
      return V.fail(
          "Flow.Reducible", *From->getTerminator(),
          "this loop can be entered at several blocks; give it one header");

  // Only the blocks of a loop with no exit, and those before it, lead to no
  // end.
  BitVector Ends(F.getMaxBlockNumber());
  SmallVector<const BasicBlock *> Pending;
  for (const BasicBlock &Block : F)
    if (succ_empty(&Block))
      Pending.push_back(&Block);
  while (!Pending.empty())
    for (const BasicBlock *Before : predecessors(Pending.pop_back_val()))
      if (!Ends[Before->getNumber()]) {
        Ends.set(Before->getNumber());
        Pending.push_back(Before);
      }
  for (auto [From, To] : reverse(BackEdges))
    if (!Ends[To->getNumber()])
      return V.fail("Flow.DeadLoop", *From->getTerminator(),
                    "this loop never ends; it needs a way out");
}

void verify::checkRecursion(Verifier &V) {
  // True while a function is on the path.
  DenseMap<const Function *, bool> IsOpen;
  SmallVector<std::pair<const Function *, size_t>> Path;
  for (auto &[Root, Facts] : V.Functions) {
    if (IsOpen.try_emplace(Root, true).second)
      Path.emplace_back(Root, 0);
    while (!Path.empty()) {
      auto &[F, Next] = Path.back();
      ArrayRef<const CallInst *> Calls = V.Functions[F].CallsOfBodies;
      if (Next == Calls.size()) {
        IsOpen[Path.pop_back_val().first] = false;
        continue;
      }
      const CallInst &Call = *Calls[Next++];
      const Function *Callee = Call.getCalledFunction();
      if (auto [Known, IsNew] = IsOpen.try_emplace(Callee, true); IsNew)
        Path.emplace_back(Callee, 0);
      else if (Known->second)
        V.fail("Flow.NoRecursion", Call,
               "'{0}' reaches itself, but a shader has no stack; use a loop",
               Callee->getName());
    }
  }
}
