// Removes the cases of a choice among pointers that folding has made
// impossible.
//
// Such a case may have lost its handle, and would be taken for the user's
// fault.

#include "Lowering/Common/Address.h"
#include "Prepare.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace dxilgen;

/// Whether \p Test may hold for a value that comes through phis and selects.
static bool mayHold(Value *Selector, function_ref<bool(ConstantInt *)> Test) {
  SmallSetVector<Value *, 8> Seen;
  Seen.insert(Selector);
  for (size_t I = 0; I != Seen.size(); ++I) {
    Value *V = Seen[I];
    if (auto *Phi = dyn_cast<PHINode>(V))
      Seen.insert_range(Phi->incoming_values());
    else if (auto *Select = dyn_cast<SelectInst>(V))
      Seen.insert_range(drop_begin(Select->operand_values()));
    else if (auto *C = dyn_cast<ConstantInt>(V);
             C ? Test(C) : !isa<UndefValue>(V))
      return true;
  }
  return false;
}

static bool mayLeadTo(Instruction &Branch, BasicBlock *Case) {
  using namespace PatternMatch;
  if (auto *Switch = dyn_cast<SwitchInst>(&Branch))
    return mayHold(Switch->getCondition(), [&](ConstantInt *C) {
      return Switch->findCaseValue(C)->getCaseSuccessor() == Case;
    });
  // A switch of two ways is folded to this.
  Value *Selector;
  ConstantInt *Label;
  BasicBlock *Equal, *Other;
  return !match(&Branch,
                m_Br(m_SpecificICmp(CmpInst::ICMP_EQ, m_Value(Selector),
                                    m_ConstantInt(Label)),
                     Equal, Other)) ||
         mayHold(Selector, [&](ConstantInt *C) {
           return (C == Label ? Equal : Other) == Case;
         });
}

bool dxilgen::removeDeadCases(Function &F) {
  auto LacksHandle = [](Instruction &I) {
    return isa<CallInst>(I) && I.getNumOperands() > 1 &&
           isa<UndefValue>(I.getOperand(0)) && asResourcePointer(&I);
  };
  bool Changed = false;
  for (BasicBlock &Case : F) {
    BasicBlock *Head = Case.getUniquePredecessor();
    if (!Head || none_of(Case, LacksHandle) ||
        mayLeadTo(*Head->getTerminator(), &Case))
      continue;
    auto Other = find_if(successors(Head), [&](BasicBlock *Next) {
      return Next != &Case && !isa<PHINode>(Next->front());
    });
    if (Other == succ_end(Head))
      continue;
    Head->getTerminator()->replaceSuccessorWith(&Case, *Other);
    Changed = true;
  }
  return Changed;
}
