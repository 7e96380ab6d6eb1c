// Removes the intrinsics that speak to the optimiser and not to the hardware.

#include "Prepare.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace dxilgen;

namespace {

enum class Hint { None, Dropped, PassesOperand, IsConstant, ObjectSize };

Hint classify(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::assume:
  case Intrinsic::debugtrap:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_start:
  case Intrinsic::invariant_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::prefetch:
  case Intrinsic::sideeffect:
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
  case Intrinsic::var_annotation:
    return Hint::Dropped;
  case Intrinsic::annotation:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::strip_invariant_group:
    return Hint::PassesOperand;
  case Intrinsic::is_constant:
    return Hint::IsConstant;
  case Intrinsic::objectsize:
    return Hint::ObjectSize;
  default:
    return Hint::None;
  }
}

Value *getResult(Hint Kind, IntrinsicInst &Call) {
  switch (Kind) {
  case Hint::PassesOperand:
    return Call.getArgOperand(0);
  case Hint::IsConstant:
    return ConstantInt::getBool(Call.getType(),
                                isa<ConstantData>(Call.getArgOperand(0)));
  case Hint::ObjectSize:
    return lowerObjectSizeCall(&Call, Call.getDataLayout(), nullptr,
                               /*MustSucceed=*/true);
  default:
    return PoisonValue::get(Call.getType());
  }
}

} // namespace

void dxilgen::removeHints(Module &M) {
  for (Function &F : M) {
    Hint Kind = classify(F.getIntrinsicID());
    if (Kind == Hint::None)
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<IntrinsicInst>(U)) {
        // In unreachable code, a call can be its own operand.
        if (Value *Result = Call->use_empty() ? Call : getResult(Kind, *Call);
            Result != Call)
          Call->replaceAllUsesWith(Result);
        eraseAll(Call);
      }
  }
}
