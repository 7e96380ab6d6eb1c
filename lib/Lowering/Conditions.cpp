// Spells conditions as DXC does, since drivers have met no other spelling.
// dxil-spirv, for one, takes a truncation to i1 for a comparison with zero.

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

bool dxilgen::isOddCondition(const Instruction &I) {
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

static void narrowSwitch(Emitter &E, SwitchInst &Switch) {
  Value *Old = Switch.getCondition();
  bool Fits = Old->getType()->getIntegerBitWidth() < 32;
  // Otherwise the cases are numbered from 1.
  Value *New = Fits ? E.CreateZExt(Old, E.getInt32Ty()) : E.getInt32(0);
  for (auto Case : Switch.cases()) {
    ConstantInt *Label = Case.getCaseValue();
    Case.setValue(
        E.getInt32(Fits ? Label->getZExtValue() : Case.getCaseIndex() + 1));
    if (!Fits)
      New =
          E.CreateSelect(E.CreateICmpEQ(Old, Label), Case.getCaseValue(), New);
  }
  Switch.setCondition(New);
}

static Value *compareBits(Emitter &E, ICmpInst &I) {
  Value *A = I.getOperand(0), *B = I.getOperand(1);
  CmpInst::Predicate How = I.getPredicate();
  // As a signed number, true is the less.
  if ((ICmpInst::isGT(How) || ICmpInst::isGE(How)) != I.isSigned())
    std::swap(A, B);
  return CmpInst::isStrictPredicate(How) ? E.CreateAnd(E.CreateNot(A), B)
                                         : E.CreateOr(E.CreateNot(A), B);
}

static Value *toLogic(Emitter &E, Instruction &I) {
  Value *A = I.getOperand(0);
  switch (I.getOpcode()) {
  case Instruction::ICmp:
    return compareBits(E, cast<ICmpInst>(I));
  case Instruction::Trunc:
    // Where the other bits are promised away, a stored bool of 2 is true too.
    return E.CreateIsNotNull(I.hasPoisonGeneratingFlags() ? A
                                                          : E.CreateAnd(A, 1));
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return E.CreateIsNotNull(E.CreateFPToSI(A, E.getInt32Ty()));
  case Instruction::Add:
  case Instruction::Sub:
    return E.CreateXor(A, I.getOperand(1));
  case Instruction::Mul:
    return E.CreateAnd(A, I.getOperand(1));
  // The only divisor is true, and the only shift is by nothing.
  case Instruction::URem:
  case Instruction::SRem:
    return E.getFalse();
  default:
    return A;
  }
}

void dxilgen::legalizeConditions(Emitter &E, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isOddCondition(I))
      continue;
    E.moveTo(&I);
    if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
      narrowSwitch(E, *Switch);
    } else {
      I.replaceAllUsesWith(toLogic(E, I));
      I.eraseFromParent();
    }
  }
}
