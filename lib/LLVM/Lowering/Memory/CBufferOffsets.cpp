// Places a buffer's members, and translates the offsets that GEPs compute.

#include "CBufferOffsets.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace dxilgen;

TargetExtType *dxilgen::asExplicit(Type *Ty) {
  auto *Target = dyn_cast<TargetExtType>(Ty);
  if (!Target || Target->getNumTypeParameters() != 1 ||
      !is_contained({"dx.Layout", "dx.CBuffer"}, Target->getName()))
    return nullptr;
  Type *Inner = Target->getTypeParameter(0);
  if (!Target->getNumIntParameters())
    return asExplicit(Inner);
  return Inner->isStructTy() && Inner->isSized() &&
                 Target->getNumIntParameters() == countElements(Inner) + 1
             ? Target
             : nullptr;
}

StructType *dxilgen::getFields(Type *Ty) {
  TargetExtType *Explicit = asExplicit(Ty);
  return dyn_cast<StructType>(Explicit ? Explicit->getTypeParameter(0) : Ty);
}

bool dxilgen::isUniformBuffer(Type *Ty) {
  constexpr unsigned UniformStorageClass = 2;
  auto *Target = dyn_cast<TargetExtType>(Ty);
  return Target && Target->getName() == "spirv.VulkanBuffer" &&
         Target->getNumTypeParameters() == 1 &&
         Target->getNumIntParameters() == 2 &&
         Target->getIntParameter(0) == UniformStorageClass;
}

Type *CBufferOffsets::unwrap(Type *Ty) {
  if (Type *Known = Unwrapped.lookup(Ty))
    return Known;
  Type *Result = Ty;
  if (Ty->isArrayTy()) {
    Result = ArrayType::get(unwrap(getElement(Ty, 0)), countElements(Ty));
  } else if (StructType *Fields = isHandle(Ty) ? nullptr : getFields(Ty)) {
    auto Parts =
        map_to_vector(Fields->elements(), [&](Type *T) { return unwrap(T); });
    Result = equal(Parts, Fields->elements())
                 ? Fields
                 : StructType::get(Ty->getContext(), Parts, Fields->isPacked());
  }
  return Unwrapped[Ty] = Result;
}

/// Where HLSL's rules put a field if the one before it ends at \p End.
uint64_t CBufferOffsets::getNextOffset(Type *Field, uint64_t End) {
  if (getPaddingSize(Field))
    return End;
  if (!Field->isIntOrIntVectorTy() && !Field->isFPOrFPVectorTy())
    return alignTo(End, CBufferRowSize);
  End = alignTo(End, DL.getTypeAllocSize(Field->getScalarType()));
  return End % CBufferRowSize + getPacking(Field).Size > CBufferRowSize
             ? alignTo(End, CBufferRowSize)
             : End;
}

const CBufferOffsets::Packing &CBufferOffsets::getPacking(Type *Ty) {
  if (auto Known = Packings.find(Ty); Known != Packings.end())
    return *Known->second;
  auto Result = std::make_unique<Packing>();
  uint64_t &Size = Result->Size;
  if (TargetExtType *Explicit = asExplicit(Ty)) {
    Size = Explicit->getIntParameter(0);
    append_range(Result->Offsets, Explicit->int_params().drop_front());
  } else if (Ty->isStructTy()) {
    for (Type *Field : Ty->subtypes()) {
      Size = getNextOffset(Field, Size);
      Result->Offsets.push_back(Size);
      Size += getPacking(Field).Size;
    }
  } else if (Ty->isArrayTy() && countElements(Ty)) {
    uint64_t Last = getPacking(getElement(Ty, 0)).Size;
    Size = (countElements(Ty) - 1) * alignTo(Last, CBufferRowSize) + Last;
  } else {
    Size = Ty->isVectorTy() ? DL.getTypeStoreSize(Ty) : DL.getTypeAllocSize(Ty);
  }
  return *(Packings[Ty] = std::move(Result));
}

Offset CBufferOffsets::translate(Emitter &E, Type *Ty, const Offset &Bytes) {
  if (Ty->isArrayTy()) {
    Type *Element = getElement(Ty, 0);
    uint64_t Unpadded = DL.getTypeAllocSize(unwrap(Element));
    if (!Unpadded)
      return Bytes;
    Offset Result = translate(E, Element, Bytes.remainder(E, Unpadded));
    Result.add(Bytes.quotient(E, Unpadded),
               alignTo(getPacking(Element).Size, CBufferRowSize));
    return Result;
  }
  StructType *Fields = getFields(Ty);
  if (!Fields || !Fields->getNumElements() || !isa<StructType>(unwrap(Ty)))
    return Bytes;
  const StructLayout *Unpadded =
      DL.getStructLayout(cast<StructType>(unwrap(Ty)));
  auto InField = [&](unsigned I) {
    return translate(E, Fields->getElementType(I),
                     Bytes + -int64_t(Unpadded->getElementOffset(I))) +
           getPacking(Ty).Offsets[I];
  };
  if (Bytes.isConstant()) {
    unsigned Field = Unpadded->getElementContainingOffset(
        std::max<int64_t>(Bytes.getFixedPart(), 0));
    if (getPaddingSize(Fields->getElementType(Field)))
      E.fail(DiagID::Layout,
             "a load from a constant buffer addresses the padding of " +
                 toText(Ty) +
                 "; clang 22 does so for the member that follows it");
    return InField(Field);
  }
  if (!E.grow(8 * Fields->getNumElements(), "indexing a constant buffer"))
    return Bytes;
  Value *Result = InField(0).emit(E);
  for (unsigned I = 1; I != Fields->getNumElements(); ++I) {
    Value *Reached = E.CreateICmpUGE(Bytes.emit(E),
                                     E.getInt32(Unpadded->getElementOffset(I)));
    Result = E.CreateSelect(Reached, InField(I).emit(E), Result);
  }
  return Offset(Result);
}

std::string CBufferOffsets::findOwnFault(TargetExtType *Explicit) {
  const Packing &Listed = getPacking(Explicit);
  ArrayRef<Type *> Fields = getFields(Explicit)->elements();
  auto Order = to_vector(seq<unsigned>(Fields.size()));
  sort(Order, [&](unsigned A, unsigned B) {
    return std::pair(Listed.Offsets[A], A) < std::pair(Listed.Offsets[B], B);
  });
  uint64_t End = 0;
  for (unsigned I : Order) {
    uint64_t At = Listed.Offsets[I], Size = getPacking(Fields[I]).Size;
    auto Fault = [&](const Twine &What) {
      return ("member " + Twine(I) + " of " + toText(getFields(Explicit)) +
              ", at byte " + Twine(At) + ", " + What)
          .str();
    };
    if (At + Size > Listed.Size)
      return Fault("ends beyond the size of " + Twine(Listed.Size));
    if (!Size)
      continue;
    if (At < End)
      return Fault("overlaps another");
    if (At % std::max(Facts.getWidest(Fields[I]) / 8, 1u))
      return Fault("is misaligned");
    End = At + Size;
  }
  return "";
}

std::string CBufferOffsets::findFault(Type *Ty) {
  if (Sound.contains(Ty))
    return "";
  TargetExtType *Explicit = asExplicit(Ty);
  auto *Target = dyn_cast<TargetExtType>(Ty);
  if (!Explicit && Target && Target->getName() == "dx.Layout")
    return "dx.Layout takes a struct, its size and one offset for each member";
  for (Type *Part : (Explicit ? Explicit : Ty)->subtypes())
    if (std::string Fault = findFault(Part); !Fault.empty())
      return Fault;
  std::string Fault = Explicit ? findOwnFault(Explicit) : "";
  if (Fault.empty())
    Sound.insert(Ty);
  return Fault;
}

/// Fields lie end to end. But clang measures them by the data layout, so after
/// an aggregate that this inflates, its padding is for other offsets. From
/// there on, a field is trusted only where one reading has it in its natural
/// place.
void CBufferOffsets::placePadded(Placement &P) {
  uint64_t Gap = 0, Measured = 0;
  bool Inflated = false;
  for (auto [Index, Field] : enumerate(P.Fields->elements())) {
    uint64_t At = P.Size + Gap, Size = cantFail(Padded.getSize(Field));
    if (getPaddingSize(Field)) {
      Gap += Size;
    } else {
      if (Inflated) {
        uint64_t Natural = getNextOffset(Field, P.Size);
        if (At == Natural || Measured == Natural)
          At = Natural;
        else
          P.Trusted = std::min(P.Trusted, Index);
      }
      P.Size = At + Size;
      Gap = 0;
    }
    P.Offsets.push_back(At);
    Measured += DL.getTypeStoreSize(Field);
    Inflated |= DL.getTypeStoreSize(Field) != Size;
  }
  P.Size += Gap;
}

CBufferOffsets::Packing CBufferOffsets::getMembers(Type *Ty) {
  if (asExplicit(Ty) || !expectedToOptional(Padded.getSize(Ty)))
    return getPacking(Ty);
  Placement P;
  P.Fields = cast<StructType>(Ty);
  placePadded(P);
  return P;
}

const CBufferOffsets::Placement *CBufferOffsets::place(TargetExtType *Handle) {
  std::unique_ptr<Placement> &P = Placements[Handle];
  if (P || Handle->getNumTypeParameters() != 1)
    return P.get();
  TargetExtType *Explicit = asExplicit(Handle);
  auto *Fields =
      dyn_cast<StructType>((Explicit ? Explicit : Handle)->getTypeParameter(0));
  if (!Fields || !Fields->isSized() ||
      (!Explicit && !isUniformBuffer(Handle) && Handle->getNumIntParameters()))
    return nullptr;

  P = std::make_unique<Placement>();
  P->Fields = Fields;
  P->IsExplicit = Explicit;
  P->Trusted = Fields->getNumElements();
  if (Explicit) {
    static_cast<Packing &>(*P) = getPacking(Explicit);
    for (auto [Index, At] : enumerate(P->Offsets))
      if (getPacking(Fields->getElementType(Index)).Size)
        P->FieldAt[At] = Index;
  } else if (expectedToOptional(Padded.getSize(Fields))) {
    placePadded(*P);
  } else {
    P->Size = DL.getTypeAllocSize(Fields);
    append_range(P->Offsets, DL.getStructLayout(Fields)->getMemberOffsets());
  }
  return P.get();
}

CBufferOffsets::Fit CBufferOffsets::compareWithDataLayout(Type *Ty) {
  if (!Ty->isAggregateType() || !expectedToOptional(Padded.getSize(Ty)))
    return Fit::Same;
  if (auto Known = Fits.find(Ty); Known != Fits.end())
    return Known->second;
  Fit Result = Fit::Same;
  for (Type *Part : Ty->subtypes())
    Result = std::max(Result, compareWithDataLayout(Part));

  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    ArrayRef<uint32_t> Offsets = cantFail(Padded.getMemberOffsets(Struct));
    for (auto [Field, Ours, Theirs] :
         zip(Struct->elements(), Offsets,
             DL.getStructLayout(Struct)->getMemberOffsets()))
      if (!getPaddingSize(Field) && Ours != Theirs)
        Result = std::max(Result, Fit::Translatable);
    if (Result != Fit::Same &&
        (matchPeeledArray(Ty) || !equal(Offsets, getPacking(Ty).Offsets)))
      Result = Fit::Impossible;
  } else if (Type *Element = getElement(Ty, 0);
             countElements(Ty) > 1 && cantFail(Padded.getSize(Element)) !=
                                          DL.getTypeAllocSize(Element)) {
    Result = Fit::Impossible;
  }
  return Fits[Ty] = Result;
}

CBufferOffsets::Mapping CBufferOffsets::map(Emitter &E, const Placement &P,
                                            unsigned Field, const Twine &Name) {
  Type *Ty = P.Fields->getElementType(Field);
  Fit How = P.IsExplicit ? Fit::Translatable : compareWithDataLayout(Ty);
  if (How == Fit::Impossible || Field >= P.Trusted)
    E.fail(
        DiagID::Layout,
        "the layout of constant-buffer member " + Name +
            " is impossible: the module's data layout pads the three-component "
            "vectors of " +
            (How == Fit::Impossible ? "this" : "an earlier") +
            " member, which moves what follows them (an array of float3 gets a "
            "stride of 20 bytes, not 16); use four-component vectors");
  return {P.Offsets[Field],
          How == Fit::Same || Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()
              ? nullptr
              : Ty};
}

Offset CBufferOffsets::apply(Emitter &E, const Mapping &M,
                             const Offset &Bytes) {
  Offset Result = M.Translated ? translate(E, M.Translated, Bytes) : Bytes;
  Result.add(M.Start);
  return Result;
}
