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

static bool hasUnresolvedPointers(TypeFacts &Facts, Instruction &I) {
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

bool dxilgen::hasUnresolvedPointers(Function &F, TypeFacts &Facts) {
  return any_of(instructions(F), [&](Instruction &I) {
    return ::hasUnresolvedPointers(Facts, I) || isIrregular(I);
  });
}

/// The first type of \p I that has no DXIL form, if any.
static Type *findUnsupported(Instruction &I, SmallPtrSetImpl<Type *> &Seen) {
  auto Lacks = [&](Type *Ty) { return !isUsual(Ty) && !isSupported(Ty, Seen); };
  if (Lacks(I.getType()))
    return I.getType();
  for (Value *Operand : I.operands())
    if (!isa<Instruction>(Operand) && Lacks(Operand->getType()))
      return Operand->getType();
  Type *Held = nullptr;
  if (auto *Local = dyn_cast<AllocaInst>(&I))
    Held = Local->getAllocatedType();
  else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    Held = GEP->getSourceElementType();
  return Held && Lacks(Held) ? Held : nullptr;
}

Expected<Census> dxilgen::checkSupported(Function &F, TypeFacts &Facts) {
  Census Result;
  SmallPtrSet<Type *, 16> Seen;
  for (Instruction &I : instructions(F)) {
    auto Refuse = [&](const Twine &What) {
      return diagnose(I, DiagID::Unsupported, What + " has no DXIL form");
    };
    if (Type *Ty = findUnsupported(I, Seen))
      return Refuse("the type " + toText(Ty));
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      if (!Call->getCalledFunction())
        return Refuse("an indirect call, or one with the wrong type,");
      if (!Call->getCalledFunction()->isDeclaration())
        Result.Calls.push_back(Call);
    } else if (isa<CallBase, IndirectBrInst, VAArgInst, FenceInst>(I) ||
               I.isEHPad() || I.isSpecialTerminator()) {
      return Refuse(Twine("the instruction '") + I.getOpcodeName() + "'");
    }
    ++Result.Instructions;
    Result.Scalars += I.getType()->isVectorTy() &&
                              !isa<InsertElementInst, ShuffleVectorInst>(I)
                          ? countElements(I.getType())
                          : 1;
    Result.IsIndirect |=
        isa<AllocaInst, MemIntrinsic>(I) || ::hasUnresolvedPointers(Facts, I);
    Result.IsIrregular |= isIrregular(I);
  }
  Result.IsIndirect |= !Result.Calls.empty() || Result.IsIrregular;
  return Result;
}
