// Finds out which of the steps on scalars a function needs.

#include "Finish.h"

using namespace llvm;
using namespace dxilgen;

void IllegalScalars::note(const BitEmitter &E, const Instruction &I) {
  auto Note = [&](Type *Ty) {
    // A half becomes an i16.
    if (Ty->isHalfTy() && !E.Native16Bit)
      Halves = Integers = true;
    else if (auto *Integer = dyn_cast<IntegerType>(Ty))
      Integers |= Integer->getBitWidth() != 1 && !E.hasInteger(Ty);
  };
  Conditions |= isIllegalCondition(I);
  Note(I.getType());
  // The constant operands of operations are right as they are.
  for (Value *Operand : I.operands())
    if (isa<Argument>(Operand) || (!isa<CallInst>(I) && isa<Constant>(Operand)))
      Note(Operand->getType());
}
