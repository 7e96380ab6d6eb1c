// Runs those of the steps on scalars that a function needs.

#include "OpEmitter.h"
#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

void dxilgen::legalizeScalars(OpEmitter &E, Function &F) {
  removeDeadCode(F);
  bool HasHalves = false, HasConditions = false, HasIntegers = false;
  auto Note = [&](Type *Ty) {
    HasHalves |= E.isEmulated(Ty);
    HasIntegers |=
        Ty->isIntegerTy() && !Ty->isIntegerTy(1) && !E.hasInteger(Ty);
  };
  for (Instruction &I : instructions(F)) {
    HasConditions |= isOddCondition(I);
    Note(I.getType());
    // The constant operands of operations are right as they are.
    for (Value *Operand : I.operands())
      if (!isa<Instruction>(Operand) &&
          !(isa<CallInst>(I) && isa<Constant>(Operand)))
        Note(Operand->getType());
  }
  if (HasHalves)
    emulateHalves(E, F);
  if (HasConditions && !E.failed())
    legalizeConditions(E, F);
  if (!(HasHalves || HasIntegers) || E.failed())
    return;
  legalizeIntegers(E, F);
  if (!E.failed())
    removeDeadCode(F);
}
