// Dominance frontiers, by a search among the edges that join.

#include "DominanceFrontier.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace dxilgen;

FrontierFinder::FrontierFinder(const DominatorTree &Tree) {
  for (const DomTreeNode *From : depth_first(Tree.getRootNode()))
    for (BasicBlock *Next : successors(From->getBlock()))
      if (DomTreeNode *To = Tree[Next]; To->getIDom() != From)
        Edges.push_back({From->getDFSNumIn(), To});
  Least.assign(2 * bit_ceil(Edges.size()), Hidden);
  for (auto [Number, E] : enumerate(Edges)) {
    setDepth(Number, E.To->getLevel());
    Remaining.push_back(Number);
  }
  sort(Remaining, [&](unsigned A, unsigned B) {
    return Edges[A].To->getLevel() > Edges[B].To->getLevel();
  });
}

void FrontierFinder::setDepth(unsigned Number, unsigned Depth) {
  size_t Node = Least.size() / 2 + Number;
  Least[Node] = Depth;
  while (Node /= 2)
    Least[Node] = std::min(Least[2 * Node], Least[2 * Node + 1]);
}

void FrontierFinder::ignoreDownTo(unsigned Depth) {
  for (; !Remaining.empty() && Edges[Remaining.back()].To->getLevel() <= Depth;
       Remaining.pop_back())
    setDepth(Remaining.back(), Hidden);
}

/// Hides the edges to the frontier of \p Block, so that each is found once.
void FrontierFinder::takeEdges(const DomTreeNode &Block,
                               SmallVectorImpl<unsigned> &Taken) {
  size_t Leaves = Least.size() / 2;
  auto LeafAt = [&](unsigned From) {
    return Leaves + (partition_point(
                         Edges, [&](const Edge &E) { return E.From < From; }) -
                     Edges.begin());
  };
  // The fewest nodes that cover the subtree's edges.
  SmallVector<size_t, 64> Worklist;
  for (size_t Low = LeafAt(Block.getDFSNumIn()),
              High = LeafAt(Block.getDFSNumOut());
       Low < High; Low /= 2, High /= 2) {
    if (Low % 2)
      Worklist.push_back(Low++);
    if (High % 2)
      Worklist.push_back(--High);
  }
  while (!Worklist.empty()) {
    size_t Node = Worklist.pop_back_val();
    if (Least[Node] > Block.getLevel())
      continue;
    if (Node < Leaves)
      Worklist.append({2 * Node, 2 * Node + 1});
    else
      setDepth(Taken.emplace_back(Node - Leaves), Hidden);
  }
}

SmallVector<DomTreeNode *>
FrontierFinder::find(ArrayRef<DomTreeNode *> Blocks) {
  SmallVector<unsigned> Taken;
  for (DomTreeNode *Block : Blocks)
    takeEdges(*Block, Taken);
  SetVector<DomTreeNode *, SmallVector<DomTreeNode *>> Frontier;
  for (size_t I = 0; I != Taken.size(); ++I)
    if (Frontier.insert(Edges[Taken[I]].To))
      takeEdges(*Frontier.back(), Taken);
  for (unsigned Number : Taken)
    setDepth(Number, Edges[Number].To->getLevel());
  return Frontier.takeVector();
}
