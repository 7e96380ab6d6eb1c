// Refuses what has no DXIL form, and notes what a function holds.

#include "Input.h"
#include "Lowering/Prepare/Prepare.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace dxilgen;

static bool isSupported(Type *Ty, SmallPtrSetImpl<Type *> &Seen) {
  if (isUsual(Ty) || Ty->isIntegerTy() || !Seen.insert(Ty).second)
    return true;
  if (auto *Target = dyn_cast<TargetExtType>(Ty))
    return Target->getName().starts_with("dx.");
  if (Ty->isVectorTy() &&
      (isa<ScalableVectorType>(Ty) || Ty->isPtrOrPtrVectorTy() ||
       Ty->getScalarType()->isTargetExtTy()))
    return false;
  if (Ty->isFloatingPointTy())
    return Ty->isHalfTy() || Ty->isDoubleTy();
  return !Ty->isX86_AMXTy() &&
         all_of(Ty->subtypes(), [&](Type *T) { return isSupported(T, Seen); });
}

static bool isTangled(TypeFacts &Facts, Instruction &I) {
  Type *Ty = getMovedType(I);
  if (isa<CallInst>(I))
    return isCompound(Ty) && Facts.holdsHandle(Ty);
  return isa<AtomicRMWInst, AtomicCmpXchgInst, PtrToIntInst>(I) ||
         (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isPointerTy()) ||
         (Ty->isPointerTy() &&
          !isa<AllocaInst, GetElementPtrInst, AddrSpaceCastInst>(I)) ||
         ((Ty->isAggregateType() || Ty->isTargetExtTy()) &&
          (Facts.holdsHandle(Ty) || Facts.holdsPointer(Ty)));
}

bool dxilgen::isTangled(Function &F, TypeFacts &Facts) {
  return any_of(instructions(F), [&](Instruction &I) {
    return ::isTangled(Facts, I) || isIrregular(I);
  });
}

Expected<Census> dxilgen::checkSupported(Function &F, TypeFacts &Facts) {
  Census Result;
  SmallPtrSet<Type *, 16> Seen;
  for (Instruction &I : instructions(F)) {
    Type *Odd = nullptr;
    auto Refuse = [&](const Twine &What) {
      return diagnose(I, DiagID::Unsupported,
                      (Odd ? "the type " + toText(Odd) : What.str()) +
                          " has no DXIL form");
    };
    auto CheckType = [&](Type *Ty) {
      if (!Odd && !isUsual(Ty) && !isSupported(Ty, Seen))
        Odd = Ty;
    };
    CheckType(I.getType());
    for (Value *Operand : I.operands())
      if (!isa<Instruction>(Operand))
        CheckType(Operand->getType());

    if (auto *Call = dyn_cast<CallInst>(&I)) {
      if (!Call->getCalledFunction())
        return Refuse("an indirect call, or one with the wrong type,");
      if (!Call->getCalledFunction()->isDeclaration())
        Result.Calls.push_back(Call);
    } else if (auto *Local = dyn_cast<AllocaInst>(&I)) {
      CheckType(Local->getAllocatedType());
    } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      CheckType(GEP->getSourceElementType());
    } else if (isa<CallBase, IndirectBrInst, VAArgInst, FenceInst>(I) ||
               I.isEHPad() || I.isSpecialTerminator()) {
      return Refuse(Twine("the instruction '") + I.getOpcodeName() + "'");
    }
    if (Odd)
      return Refuse("");
    ++Result.Instructions;
    Result.IsIndirect |=
        isa<AllocaInst, MemIntrinsic>(I) || ::isTangled(Facts, I);
    Result.IsIrregular |= isIrregular(I);
  }
  Result.IsIndirect |= !Result.Calls.empty() || Result.IsIrregular;
  return Result;
}
