// Spells conditions as DXC does, since drivers have met no other spelling.
// dxil-spirv, for one, takes a truncation to i1 for a comparison with zero.

#include "Finish.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

bool dxilgen::isIllegalCondition(const Instruction &I) {
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    return !Switch->getCondition()->getType()->isIntegerTy(32);
  if (!I.getType()->isIntegerTy(1))
    return false;
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return Compare->isRelational() &&
           I.getOperand(0)->getType()->isIntegerTy(1);
  return isa<TruncInst, FPToUIInst, FPToSIInst>(I) ||
         (I.isBinaryOp() && !I.isBitwiseLogicOp());
}

static void narrowSwitch(IRBuilder<> &B, SwitchInst &Switch) {
  Value *Old = Switch.getCondition();
  bool Fits = Old->getType()->getIntegerBitWidth() < 32;
  // Otherwise the cases are numbered from 1.
  Value *New = Fits ? B.CreateZExt(Old, B.getInt32Ty()) : B.getInt32(0);
  for (auto Case : Switch.cases()) {
    ConstantInt *Label = Case.getCaseValue();
    Case.setValue(
        B.getInt32(Fits ? Label->getZExtValue() : Case.getCaseIndex() + 1));
    if (!Fits)
      New =
          B.CreateSelect(B.CreateICmpEQ(Old, Label), Case.getCaseValue(), New);
  }
  Switch.setCondition(New);
}

static Value *compareBits(IRBuilder<> &B, ICmpInst &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  CmpInst::Predicate How = I.getPredicate();
  // As a signed number, true is the less.
  if ((ICmpInst::isGT(How) || ICmpInst::isGE(How)) != I.isSigned())
    std::swap(X, Y);
  return CmpInst::isStrictPredicate(How) ? B.CreateAnd(B.CreateNot(X), Y)
                                         : B.CreateOr(B.CreateNot(X), Y);
}

static Value *toLogic(IRBuilder<> &B, Instruction &I) {
  Value *A = I.getOperand(0);
  switch (I.getOpcode()) {
  case Instruction::ICmp:
    return compareBits(B, cast<ICmpInst>(I));
  case Instruction::Trunc:
    // Where the other bits are promised away, a stored bool of 2 is true too.
    return B.CreateIsNotNull(I.hasPoisonGeneratingFlags() ? A
                                                          : B.CreateAnd(A, 1));
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return B.CreateIsNotNull(B.CreateFPToSI(A, B.getInt32Ty()));
  case Instruction::Add:
  case Instruction::Sub:
    return B.CreateXor(A, I.getOperand(1));
  case Instruction::Mul:
    return B.CreateAnd(A, I.getOperand(1));
  // The only divisor is true, and the only shift is by nothing.
  case Instruction::URem:
  case Instruction::SRem:
    return B.getFalse();
  default:
    return A;
  }
}

void dxilgen::legalizeConditions(Function &F) {
  IRBuilder<> B(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isIllegalCondition(I))
      continue;
    B.SetInsertPoint(&I);
    if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
      narrowSwitch(B, *Switch);
    } else {
      I.replaceAllUsesWith(toLogic(B, I));
      I.eraseFromParent();
    }
  }
}
