// Finds out which of the steps on scalars a function needs.

#include "Finish.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

OddScalars dxilgen::findOddScalars(const BitEmitter &E, Function &F) {
  OddScalars Found;
  auto Note = [&](Type *Ty) {
    Found.Halves |= Ty->isHalfTy() && !E.Native16Bit;
    Found.Integers |=
        Ty->isIntegerTy() && !Ty->isIntegerTy(1) && !E.hasInteger(Ty);
  };
  for (Instruction &I : instructions(F)) {
    Found.Conditions |= isOddCondition(I);
    Note(I.getType());
    // The constant operands of operations are right as they are.
    for (Value *Operand : I.operands())
      if (!isa<Instruction>(Operand) &&
          !(isa<CallInst>(I) && isa<Constant>(Operand)))
        Note(Operand->getType());
  }
  // A half becomes an i16.
  Found.Integers |= Found.Halves;
  return Found;
}
