// Spells out the offsets and strides that LLVM 23's `ve` gives, where no data
// layout of LLVM 22 can. Types stay as they are in values, which have no
// layout.

#include "Input.h"
#include "Lowering/Common/Retype.h"
#include "NewerText.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// How a type lies in memory under `ve`.
struct Shape {
  uint64_t Size = 0;
  Align Alignment;
  /// Of a struct's fields.
  SmallVector<uint64_t, 0> Offsets;
  /// A type that lies so under the module's data layout: itself if it can be.
  Type *Explicit = nullptr;
};

class Shapes {
public:
  Shapes(Module &M, const BridgedText &From)
      : DL(M.getDataLayout()), Exceptions(From.Exceptions),
        Byte(Type::getInt8Ty(M.getContext())) {}

  const Shape &get(Type *Ty) {
    if (auto Found = Known.find(Ty); Found != Known.end())
      return *Found->second;
    auto New = std::make_unique<Shape>(measure(Ty));
    return *(Known[Ty] = std::move(New));
  }
  bool differs(Type *Ty) { return get(Ty).Explicit != Ty; }
  uint64_t getOffset(Type *Ty, uint64_t Index) {
    return Ty->isStructTy() ? get(Ty).Offsets[Index]
                            : Index * get(getElement(Ty, 0)).Size;
  }

  /// \p C as a constant of its explicit type.
  Constant *convert(Constant *C) {
    Type *Ty = C->getType(), *Explicit = get(Ty).Explicit;
    if (Explicit == Ty)
      return C;
    if (isa<UndefValue>(C))
      return UndefValue::get(Explicit);
    if (C->isNullValue())
      return Constant::getNullValue(Explicit);
    SmallVector<Constant *> Parts;
    if (Ty->isVectorTy())
      Parts.push_back(C);
    else
      for (uint64_t I = 0; I != countElements(Ty); ++I)
        Parts.push_back(convert(C->getAggregateElement(I)));
    if (Ty->isArrayTy())
      return ConstantArray::get(cast<ArrayType>(Explicit), Parts);
    SmallVector<Constant *> Fields;
    auto Pad = [&](uint64_t Bytes) {
      Fields.push_back(Constant::getNullValue(ArrayType::get(Byte, Bytes)));
    };
    layOut(get(Ty), map_to_vector(Parts, std::mem_fn(&Value::getType)), Pad,
           [&](size_t I) { Fields.push_back(Parts[I]); });
    return ConstantStruct::get(cast<StructType>(Explicit), Fields);
  }

private:
  /// Calls \p Field for each of \p Parts, and \p Pad for the gaps.
  void layOut(const Shape &S, ArrayRef<Type *> Parts,
              function_ref<void(uint64_t)> Pad,
              function_ref<void(size_t)> Field) {
    uint64_t End = 0;
    for (auto [I, Part] : enumerate(Parts)) {
      if (S.Offsets[I] > End)
        Pad(S.Offsets[I] - End);
      Field(I);
      End = S.Offsets[I] + DL.getTypeAllocSize(Part);
    }
    if (S.Size > End)
      Pad(S.Size - End);
  }

  Type *createPadded(const Shape &S, ArrayRef<Type *> Parts, StringRef Name) {
    SmallVector<Type *> Fields;
    layOut(
        S, Parts,
        [&](uint64_t Bytes) { Fields.push_back(ArrayType::get(Byte, Bytes)); },
        [&](size_t I) { Fields.push_back(Parts[I]); });
    return Name.empty() ? StructType::get(Byte->getContext(), Fields, true)
                        : StructType::create(Fields, Name, true);
  }

  Shape measure(Type *Ty) {
    Shape S{0, Align(1), {}, Ty};
    if (!Ty->isSized() || Ty->isScalableTy())
      return S;
    if (Ty->isArrayTy()) {
      const Shape &Element = get(getElement(Ty, 0));
      return {Element.Size * countElements(Ty),
              Element.Alignment,
              {},
              ArrayType::get(Element.Explicit, countElements(Ty))};
    }
    if (auto *Struct = dyn_cast<StructType>(Ty))
      return measureStruct(Struct);
    bool AsElement =
        Ty->isVectorTy() && !Exceptions.contains(DL.getTypeSizeInBits(Ty));
    S.Alignment = DL.getABITypeAlign(AsElement ? Ty->getScalarType() : Ty);
    S.Size = alignTo(DL.getTypeStoreSize(Ty), S.Alignment);
    S.Offsets = {0};
    if (S.Size > DL.getTypeAllocSize(Ty))
      S.Explicit = createPadded(S, Ty, "");
    return S;
  }

  Shape measureStruct(StructType *Ty) {
    Shape S{0, Align(1), {}, Ty};
    SmallVector<Type *> Parts;
    for (Type *Field : Ty->elements()) {
      const Shape &Own = get(Field);
      Align Alignment = Ty->isPacked() ? Align(1) : Own.Alignment;
      S.Alignment = std::max(S.Alignment, Alignment);
      S.Size = S.Offsets.emplace_back(alignTo(S.Size, Alignment)) + Own.Size;
      Parts.push_back(Own.Explicit);
    }
    S.Size = alignTo(S.Size, S.Alignment);
    if (!equal(Parts, Ty->elements()) || S.Size != DL.getTypeAllocSize(Ty) ||
        !equal(S.Offsets, DL.getStructLayout(Ty)->getMemberOffsets()))
      S.Explicit = createPadded(S, Parts, Ty->hasName() ? Ty->getName() : "");
    return S;
  }

  const DataLayout &DL;
  const DenseSet<uint64_t> &Exceptions;
  Type *Byte;
  DenseMap<Type *, std::unique_ptr<Shape>> Known;
};

} // namespace

/// The same address, by steps over types that lie alike in both layouts.
static Value *respellAddress(IRBuilderBase &B, Shapes &All, GEPOperator &GEP) {
  Value *Pointer = GEP.getPointerOperand();
  Type *Ty = ArrayType::get(GEP.getSourceElementType(), 0);
  for (Value *Index : GEP.indices()) {
    if (Ty->isStructTy()) {
      uint64_t Field = cast<Constant>(Index)->getUniqueInteger().getZExtValue();
      Pointer = B.CreatePtrAdd(Pointer, B.getInt32(All.getOffset(Ty, Field)),
                               "", GEP.getNoWrapFlags());
      Ty = getElement(Ty, Field);
    } else {
      Ty = getElement(Ty, 0);
      Pointer = B.CreateGEP(All.get(Ty).Explicit, Pointer, Index, "",
                            GEP.getNoWrapFlags());
    }
  }
  return Pointer;
}

/// Loads a \p Ty, or stores \p Stored, part by part.
static Value *moveParts(IRBuilderBase &B, Shapes &All, Type *Ty, Value *Pointer,
                        Align Alignment, Value *Stored) {
  if (!Ty->isAggregateType() || !All.differs(Ty)) {
    if (Stored)
      return B.CreateAlignedStore(Stored, Pointer, Alignment);
    return B.CreateAlignedLoad(Ty, Pointer, Alignment);
  }
  Value *Whole = PoisonValue::get(Ty);
  for (unsigned I = 0; I != countElements(Ty); ++I) {
    uint64_t At = All.getOffset(Ty, I);
    Value *Part = moveParts(B, All, getElement(Ty, I),
                            B.CreateInBoundsPtrAdd(Pointer, B.getInt32(At)),
                            commonAlignment(Alignment, At),
                            Stored ? B.CreateExtractValue(Stored, I) : nullptr);
    if (!Stored)
      Whole = B.CreateInsertValue(Whole, Part, I);
  }
  return Whole;
}

/// A `byval` argument is a copy of as many bytes as its type has.
template <typename T> static void respellCopies(T &Owner, Shapes &All) {
  AttributeList List = Owner.getAttributes();
  for (unsigned Index : List.indexes())
    if (Type *Ty = List.getAttributes(Index).getByValType())
      Owner.setAttributes(Owner.getAttributes().replaceAttributeTypeAtIndex(
          Ty->getContext(), Index, Attribute::ByVal, All.get(Ty).Explicit));
}

static void respell(Instruction &I, Shapes &All) {
  IRBuilder<> B(&I);
  Value *New = nullptr;
  if (auto *Local = dyn_cast<AllocaInst>(&I))
    Local->setAllocatedType(All.get(Local->getAllocatedType()).Explicit);
  else if (auto *Call = dyn_cast<CallBase>(&I))
    respellCopies(*Call, All);
  else if (auto *GEP = dyn_cast<GEPOperator>(&I);
           GEP && All.differs(GEP->getSourceElementType()))
    New = respellAddress(B, All, *GEP);
  else if (isa<LoadInst, StoreInst>(I) && All.differs(getLoadStoreType(&I)))
    New = moveParts(B, All, getLoadStoreType(&I),
                    getLoadStorePointerOperand(&I), getLoadStoreAlignment(&I),
                    isa<StoreInst>(I) ? I.getOperand(0) : nullptr);
  if (!New || New == &I)
    return;
  if (!I.use_empty())
    I.replaceAllUsesWith(New);
  I.eraseFromParent();
}

static void respellConstants(Module &M, Shapes &All) {
  SmallVector<User *> Worklist(make_pointer_range(M.globals()));
  for (Function &F : M)
    append_range(Worklist, make_pointer_range(instructions(F)));
  // Replacing one address remakes the constants around it.
  SmallVector<WeakTrackingVH> Addresses;
  SmallPtrSet<Value *, 8> Seen;
  while (!Worklist.empty())
    for (Value *V : Worklist.pop_back_val()->operands())
      if (isa<ConstantExpr, ConstantAggregate>(V) && Seen.insert(V).second) {
        Worklist.push_back(cast<User>(V));
        if (isa<GEPOperator>(V))
          Addresses.emplace_back(V);
      }
  IRBuilder<> B(M.getContext());
  for (Value *V : Addresses)
    if (auto *GEP = dyn_cast_or_null<GEPOperator>(V);
        GEP && All.differs(GEP->getSourceElementType()))
      GEP->replaceAllUsesWith(respellAddress(B, All, *GEP));
}

Error dxilgen::spellOutLayouts(Module &M, const BridgedText &From) {
  if (!From.ElementAligned)
    return Error::success();
  if (Error E = checkLimits(M))
    return E;
  Shapes All(M, From);
  retypeHandles(M, [&](TargetExtType *Handle) {
    auto Parts = map_to_vector(Handle->type_params(), [&](Type *Part) {
      return All.get(Part).Explicit;
    });
    return TargetExtType::get(M.getContext(), Handle->getName(), Parts,
                              Handle->int_params());
  });
  respellConstants(M, All);
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (All.differs(G.getValueType()))
      replaceVariable(G, All.get(G.getValueType()).Explicit,
                      G.hasInitializer() ? All.convert(G.getInitializer())
                                         : nullptr);
  for (Function &F : M) {
    respellCopies(F, All);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      respell(I, All);
  }
  return Error::success();
}
