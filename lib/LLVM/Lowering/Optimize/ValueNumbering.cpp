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

/// A phi of a vector leaves one of these for each lane that no path changes. A
/// phi of one constant stays, since the validator refuses some uses of
/// constants that it takes through a phi, such as a division by zero.
static Value *findOnlyIncoming(PHINode &Phi) {
  Value *Only = Phi.hasConstantValue();
  return isa_and_present<Constant>(Only) ? nullptr : Only;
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

/// Then its users are quicker to search than the table, and stay out of that.
static bool hasFewUsers(Value *V) {
  constexpr unsigned FieldsOfALoad = 5;
  return isa<Instruction>(V) && !V->hasNUsesOrMore(FieldsOfALoad + 1);
}

namespace {

class Numbering {
public:
  Numbering(Function &F, Effects &Known) : Tree(F), Known(Known) {}

  bool run() {
    Tree.updateDFSNumbers();
    for (DomTreeNode *Node : depth_first(Tree.getRootNode())) {
      BasicBlock *Block = Node->getBlock();
      if (isa<PHINode>(Block->front()))
        Changed |= EliminateDuplicatePHINodes(Block);
      for (Instruction &I : make_early_inc_range(*Block))
        if (!I.hasMetadataOtherThanDebugLoc())
          visit(I);
    }
    return Changed;
  }

private:
  void visit(Instruction &I) {
    auto *Phi = dyn_cast<PHINode>(&I);
    if (Value *Same = Phi ? findOnlyIncoming(*Phi) : undoConversion(I))
      return replace(I, Same);
    auto *Operand = find_if(I.operands(), hasFewUsers);
    if (Instruction *Earlier =
            Operand == I.op_end() ? findInTable(I) : findUser(*Operand, I)) {
      Earlier->andIRFlags(&I);
      replace(I, Earlier);
    }
  }

  Instruction *findUser(Value *Operand, Instruction &I) {
    for (User *U : Operand->users())
      if (auto *Other = cast<Instruction>(U);
          Other != &I && Other->isIdenticalToWhenDefined(&I) &&
          Tree.dominates(Other, &I) && isShareable(I, Known) &&
          isShareable(*Other, Known))
        return Other;
    return nullptr;
  }

  Instruction *findInTable(Instruction &I) {
    if (!isShareable(I, Known))
      return nullptr;
    Instruction *&Earlier = Latest[getHash(I)];
    if (Earlier && Earlier->isIdenticalToWhenDefined(&I) &&
        Tree.dominates(Earlier->getParent(), I.getParent()))
      return Earlier;
    Earlier = &I;
    return nullptr;
  }

  void replace(Instruction &I, Value *Same) {
    // It may have many after this.
    if (hasFewUsers(Same))
      for (User *U : Same->users())
        if (auto *Other = cast<Instruction>(U);
            isShareable(*Other, Known) && Tree.dominates(Other, &I))
          Latest[getHash(*Other)] = Other;
    I.replaceAllUsesWith(Same);
    I.eraseFromParent();
    Changed = true;
  }

  DominatorTree Tree;
  Effects &Known;
  /// In the order of the walk, what does not dominate a block dominates no
  /// later one.
  DenseMap<uint64_t, Instruction *> Latest;
  bool Changed = false;
};

} // namespace

bool dxilgen::eliminateCommonSubexpressions(Function &F, Effects &Known) {
  return Numbering(F, Known).run();
}
