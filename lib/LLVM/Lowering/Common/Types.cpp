// Answers questions about types. Their nesting and size have been checked.

#include "Types.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace dxilgen;

static bool isObject(Type *Ty) {
  auto *Struct = dyn_cast<StructType>(Ty);
  return Struct && Struct->getNumElements() == 1 &&
         Struct->getElementType(0)->isPointerTy() && Struct->hasName() &&
         Struct->getName().starts_with("dx.types.");
}

bool dxilgen::isHandle(Type *Ty) {
  if (auto *Target = dyn_cast<TargetExtType>(Ty))
    return Target->getName().starts_with("dx.") &&
           Target->getName() != "dx.Padding" &&
           Target->getName() != "dx.Layout";
  return isObject(Ty) && Ty->getStructName() == "dx.types.Handle";
}

bool dxilgen::isCompoundRecord(Type *Ty) {
  return Ty->isTargetExtTy() ? getPaddingSize(Ty).has_value() : !isObject(Ty);
}

uint64_t dxilgen::countElements(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return Array->getNumElements();
  return Ty->isStructTy() ? Ty->getStructNumElements() : 0;
}

Type *dxilgen::getElement(Type *Ty, uint64_t Index) {
  return Ty->getContainedType(Ty->isStructTy() ? Index : 0);
}

std::string dxilgen::toText(const Type *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

TypeFacts::Facts TypeFacts::get(Type *Ty) {
  if (!isCompound(Ty) && !Ty->isTargetExtTy()) {
    unsigned Bits = Ty->getScalarSizeInBits();
    return {!Ty->isVoidTy(), Bits,      isHandle(Ty),
            Bits == 16,      Bits != 0, Ty->isPointerTy()};
  }
  if (auto Entry = Known.find(Ty); Entry != Known.end())
    return Entry->second;

  Facts Result;
  for (Type *Part : Ty->subtypes()) {
    Facts Inner = get(Part);
    Result.Lanes += Inner.Lanes * (Ty->isStructTy() ? 1 : countElements(Ty));
    Result.Widest = std::max(Result.Widest, Inner.Widest);
    Result.HoldsHandle |= Inner.HoldsHandle;
    Result.Holds16Bit |= Inner.Holds16Bit;
    Result.Plain &= Inner.Plain;
    Result.HoldsPointer |= Inner.HoldsPointer;
  }
  if (!isCompound(Ty)) {
    Result.Lanes = 1;
    Result.Plain = Result.HoldsPointer = false;
    Result.HoldsHandle = isHandle(Ty);
  }
  return Known[Ty] = Result;
}

void TypeFacts::appendLaneTypes(Type *Ty, SmallVectorImpl<Type *> &Out) {
  if (!isCompound(Ty))
    return Out.push_back(Ty);
  if (countLanes(Ty))
    for (uint64_t I = 0, N = countElements(Ty); I != N; ++I)
      appendLaneTypes(getElement(Ty, I), Out);
}

Type *VectorFreeTypes::get(Type *Ty) {
  if (Type *Known = Made.lookup(Ty))
    return Known;
  SmallVector<Type *> Parts;
  for (Type *Part : Ty->subtypes())
    Parts.push_back(get(Part));
  Type *New = Ty;
  if (Ty->isVectorTy() || Ty->isArrayTy())
    New = ArrayType::get(Parts[0], countElements(Ty));
  else if (auto *Struct = dyn_cast<StructType>(Ty);
           Struct && !equal(Parts, Ty->subtypes()))
    New = StructType::create(Ty->getContext(), Parts,
                             Struct->hasName() ? Struct->getName()
                                               : "struct.anon",
                             Struct->isPacked());
  return Made[Ty] = New;
}
