// Numbers values. LLVM's EarlyCSE knows nothing of resources that cannot
// change, and is quadratic in the tests of one condition.

#include "Optimize.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace dxilgen;

/// The value that \p I converts back to, if any.
static Value *undoConversion(Instruction &I) {
  using namespace PatternMatch;
  Value *V;
  bool Matches =
      match(&I, m_Trunc(m_ZExtOrSExt(m_Value(V)))) ||
      match(&I, m_ZExt(m_NUWTrunc(m_Value(V)))) ||
      match(&I, m_BitCast(m_BitCast(m_Value(V)))) ||
      match(&I, m_SpecificICmp(CmpInst::ICMP_NE, m_ZExt(m_Value(V)), m_Zero()));
  return Matches && V->getType() == I.getType() ? V : nullptr;
}

static bool isShareable(Instruction &I, Effects &Known) {
  if (I.hasMetadataOtherThanDebugLoc())
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I))
    return !Call->use_empty() && Known.isPure(*Call);
  return isa<BinaryOperator, CastInst, CmpInst, SelectInst, ExtractValueInst,
             GetElementPtrInst>(I);
}

/// Not DenseMap's reserved keys, which have the highest bit.
static uint64_t getHash(Instruction &I) {
  uint64_t Hash = I.getOpcode();
  auto Mix = [&](uint64_t Word) {
    Hash = (rotl(Hash, 23) ^ Word) * 0x9E3779B97F4A7C15;
  };
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    Mix(Compare->getPredicate());
  else if (auto *Field = dyn_cast<ExtractValueInst>(&I))
    Mix(Field->getIndices()[0]);
  Mix(uintptr_t(I.getType()));
  for (Value *Operand : I.operands())
    Mix(uintptr_t(Operand));
  return Hash >> 1;
}

/// Then nothing is equal to \p I so far, and it can stay out of the table.
static bool isOnlyUser(Instruction &I) {
  return any_of(I.operands(),
                [](Value *V) { return isa<Instruction>(V) && V->hasOneUse(); });
}

bool dxilgen::shareValues(Function &F, Effects &Known) {
  DominatorTree Tree(F);
  Tree.updateDFSNumbers();
  // In this order, what does not dominate a block dominates no later one.
  DenseMap<uint64_t, Instruction *> Latest;
  bool Changed = false;
  auto Replace = [&](Instruction &I, Value *Same) {
    if (isa<Instruction>(Same) && Same->hasOneUse())
      if (auto *Only = cast<Instruction>(Same->user_back());
          isShareable(*Only, Known) && Tree.dominates(Only, &I))
        Latest[getHash(*Only)] = Only;
    I.replaceAllUsesWith(Same);
    I.eraseFromParent();
    Changed = true;
  };
  for (DomTreeNode *Node : depth_first(Tree.getRootNode())) {
    BasicBlock *Block = Node->getBlock();
    if (isa<PHINode>(Block->front()))
      Changed |= EliminateDuplicatePHINodes(Block);
    for (Instruction &I : make_early_inc_range(*Block)) {
      if (I.hasMetadataOtherThanDebugLoc())
        continue;
      if (Value *Same = undoConversion(I)) {
        Replace(I, Same);
      } else if (!isOnlyUser(I) && isShareable(I, Known)) {
        Instruction *&Earlier = Latest[getHash(I)];
        if (!Earlier || !Earlier->isIdenticalToWhenDefined(&I) ||
            !Tree.dominates(Earlier->getParent(), Block)) {
          Earlier = &I;
          continue;
        }
        Earlier->andIRFlags(&I);
        Replace(I, Earlier);
      }
    }
  }
  return Changed;
}
