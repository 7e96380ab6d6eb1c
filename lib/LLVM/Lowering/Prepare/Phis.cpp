// Replaces the loads of variables by the values that were stored, with a phi
// where a load needs one.

#include "DominanceFrontier.h"
#include "Lowering/Common/DebugRecords.h"
#include "Prepare.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

struct Variable {
  size_t Number;
  Type *Ty;
  DeclaredVariables Declared;
  /// The last store of each block that has one.
  SmallVector<StoreInst *, 2> Stores;
  /// The loads that no store precedes in their block.
  SmallVector<LoadInst *, 2> Exposed;
  /// No phi is needed at this depth of the dominator tree, or above.
  unsigned Depth = 0;
};

/// What one variable holds at the start of any block.
class Contents {
public:
  Contents(const Variable &V, const DominatorTree &Tree, FrontierFinder &Finder)
      : Ty(V.Ty), Declared(V.Declared), Tree(Tree) {
    SmallVector<DomTreeNode *> Blocks;
    for (StoreInst *Store : V.Stores)
      Changes[Blocks.emplace_back(Tree[Store->getParent()])].Store = Store;
    for (DomTreeNode *Join : Finder.find(Blocks)) {
      if (!Changes.contains(Join))
        Blocks.push_back(Join);
      Changes[Join].IsJoin = true;
    }
    findReaches(Blocks);
  }

  Value *getAtStart(BasicBlock *Block) {
    DomTreeNode *Node = Tree[Block];
    auto Own = Changes.find(Node);
    Value *Result = Own != Changes.end() && Own->second.IsJoin
                        ? getPhi(Node)
                        : getAtEnd(Node->getIDom());
    while (!Unfilled.empty()) {
      PHINode *Phi = Unfilled.pop_back_val();
      for (BasicBlock *From : predecessors(Phi->getParent()))
        Phi->addIncoming(getAtEnd(Tree[From]), From);
    }
    return Result;
  }

private:
  struct Change {
    StoreInst *Store = nullptr;
    bool IsJoin = false;
    PHINode *Phi = nullptr;
  };
  /// From this number of the preorder on, the nearest dominator that changes
  /// the variable, or null.
  struct Reach {
    unsigned From;
    DomTreeNode *Block;
  };

  void findReaches(ArrayRef<DomTreeNode *> Blocks) {
    for (DomTreeNode *Block : Blocks)
      Reaches.append(
          {{Block->getDFSNumIn(), Block}, {Block->getDFSNumOut(), nullptr}});
    sort(Reaches, [](Reach A, Reach B) { return A.From < B.From; });
    SmallVector<DomTreeNode *> Open{nullptr};
    for (Reach &R : Reaches) {
      R.Block ? Open.push_back(R.Block) : Open.pop_back();
      R.Block = Open.back();
    }
  }

  Value *getPhi(DomTreeNode *Join) {
    PHINode *&Phi = Changes[Join].Phi;
    BasicBlock *Block = Join->getBlock();
    if (Phi)
      return Phi;
    Unfilled.push_back(Phi = PHINode::Create(Ty, 2, "", Block->begin()));
    Declared.assignAfterPhis(*Phi);
    return Phi;
  }

  Value *getAtEnd(DomTreeNode *Node) {
    auto *After = partition_point(Reaches, [&](Reach R) {
      return Node && R.From <= Node->getDFSNumIn();
    });
    DomTreeNode *Last = After == Reaches.begin() ? nullptr : After[-1].Block;
    // Unlike poison, this lets a variable be set a few bits at a time.
    if (!Last)
      return UndefValue::get(Ty);
    StoreInst *Store = Changes[Last].Store;
    return Store ? Store->getValueOperand() : getPhi(Last);
  }

  Type *Ty;
  const DeclaredVariables &Declared;
  const DominatorTree &Tree;
  SmallDenseMap<DomTreeNode *, Change, 8> Changes;
  SmallVector<Reach, 8> Reaches;
  SmallVector<PHINode *> Unfilled;
};

} // namespace

static BitVector findBlocksInCycles(Function &F) {
  BitVector InCycle(F.getMaxBlockNumber());
  for (auto Part = scc_begin(&F); !Part.isAtEnd(); ++Part)
    if (Part.hasCycle())
      for (BasicBlock *Block : *Part)
        InCycle.set(Block->getNumber());
  return InCycle;
}

/// The depth of the block that dominates every access, if no value is carried
/// round to it. An inlined variable then stays within its call.
static unsigned findDepth(const Variable &V, const DominatorTree &Tree,
                          const BitVector &InCycle) {
  SmallVector<DomTreeNode *> Blocks;
  for (Instruction *I : concat<Instruction *const>(V.Stores, V.Exposed))
    Blocks.push_back(Tree[I->getParent()]);
  auto [First, Last] = std::minmax_element(
      Blocks.begin(), Blocks.end(), [](DomTreeNode *A, DomTreeNode *B) {
        return A->getDFSNumIn() < B->getDFSNumIn();
      });
  DomTreeNode *Top =
      (*First)->getLevel() < (*Last)->getLevel() ? *First : *Last;
  while (!Tree.dominates(Top, *First) || !Tree.dominates(Top, *Last))
    Top = Top->getIDom();
  auto IsInTop = [&](Instruction *I) {
    return I->getParent() == Top->getBlock();
  };
  bool IsSetFirst = any_of(V.Stores, IsInTop) && none_of(V.Exposed, IsInTop);
  return IsSetFirst || !InCycle[Top->getBlock()->getNumber()] ? Top->getLevel()
                                                              : 0;
}

static void replaceExposedLoads(Function &F, MutableArrayRef<Variable> All) {
  DominatorTree Tree(F);
  Tree.updateDFSNumbers();
  BitVector InCycle = findBlocksInCycles(F);
  for (Variable &V : All)
    V.Depth = findDepth(V, Tree, InCycle);
  sort(All, [](const Variable &A, const Variable &B) {
    return std::tie(A.Depth, A.Number) < std::tie(B.Depth, B.Number);
  });

  FrontierFinder Finder(Tree);
  for (const Variable &V : All) {
    Finder.ignoreDownTo(V.Depth);
    Contents Held(V, Tree, Finder);
    for (LoadInst *Load : V.Exposed)
      Load->replaceAllUsesWith(Held.getAtStart(Load->getParent()));
  }
}

void dxilgen::promoteToValues(Function &F, ArrayRef<AllocaInst *> Variables) {
  DenseMap<Value *, unsigned> Numbers;
  std::vector<Variable> All;
  for (AllocaInst *Local : Variables) {
    Numbers.try_emplace(Local, All.size());
    All.push_back(
        {All.size(), Local->getAllocatedType(), DeclaredVariables(*Local)});
  }
  SmallVector<Instruction *> Dead(Variables);

  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      auto Found = Numbers.find(getLoadStorePointerOperand(&I));
      if (Found == Numbers.end())
        continue;
      auto &Stores = All[Found->second].Stores;
      bool IsStoredHere =
          !Stores.empty() && Stores.back()->getParent() == Block;
      Dead.push_back(&I);
      if (auto *Store = dyn_cast<StoreInst>(&I)) {
        (IsStoredHere ? Stores.back() : Stores.emplace_back()) = Store;
        All[Found->second].Declared.assign(Store->getValueOperand(),
                                           Store->getIterator());
      } else if (IsStoredHere) {
        I.replaceAllUsesWith(Stores.back()->getValueOperand());
      } else {
        All[Found->second].Exposed.push_back(cast<LoadInst>(&I));
      }
    }

  erase_if(All, [](const Variable &V) { return V.Exposed.empty(); });
  if (!All.empty())
    replaceExposedLoads(F, All);
  eraseAll(Dead);
}
