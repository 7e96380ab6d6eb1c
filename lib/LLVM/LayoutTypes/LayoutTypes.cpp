// Turns layouts into padded LLVM types, and takes such types apart.

#include "dxilgen/Layout/LayoutTypes.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace dxilgen;

static constexpr StringLiteral DXILPadding = "dx.Padding";
static constexpr StringLiteral SPIRVPadding = "spirv.Padding";

/// A peeled array is three LLVM types deep, and a matrix is one more array.
static constexpr unsigned MaxTypeDepth = 4 * MaxLayoutDepth;

static Error tooDeep() {
  return diagnose(DiagID::Layout, "a constant buffer's type nests more than " +
                                      Twine(MaxTypeDepth) + " deep");
}

static StructType *getPair(Type *First, Type *Second) {
  return StructType::get(First->getContext(), {First, Second},
                         /*isPacked=*/true);
}

/// Named structs are the user's own, even where they have an array's shape.
static bool isPair(Type *Ty) {
  auto *Struct = dyn_cast<StructType>(Ty);
  return Struct && Struct->isLiteral() && Struct->isPacked() &&
         Struct->getNumElements() == 2;
}

/// Matches [Count x <{ Element, Padding }>].
static std::optional<PeeledArray> matchPaddedArray(Type *Ty) {
  if (!Ty->isArrayTy() || !isPair(Ty->getArrayElementType()))
    return std::nullopt;
  ArrayRef<Type *> Pair = Ty->getArrayElementType()->subtypes();
  if (getPaddingSize(Pair[0]) || !getPaddingSize(Pair[1]))
    return std::nullopt;
  return PeeledArray{Pair[0], Pair[1], Ty->getArrayNumElements()};
}

static Type *getPeeledType(const PeeledArray &A) {
  if (A.Count <= 1)
    return ArrayType::get(A.Element, A.Count);
  return getPair(ArrayType::get(getPair(A.Element, A.Padding), A.Count - 1),
                 A.Element);
}

std::optional<uint32_t> dxilgen::getPaddingSize(Type *Ty) {
  auto *Ext = dyn_cast_if_present<TargetExtType>(Ty);
  if (!Ext ||
      (Ext->getName() != DXILPadding && Ext->getName() != SPIRVPadding) ||
      Ext->getNumTypeParameters() != 0 || Ext->getNumIntParameters() != 1)
    return std::nullopt;
  return Ext->getIntParameter(0);
}

std::optional<PeeledArray> dxilgen::matchPeeledArray(Type *Ty) {
  if (!isPair(Ty))
    return std::nullopt;
  std::optional<PeeledArray> A = matchPaddedArray(Ty->getStructElementType(0));
  if (!A || A->Element != Ty->getStructElementType(1) || A->Count == UINT64_MAX)
    return std::nullopt;
  ++A->Count;
  return A;
}

namespace {

class TypeBuilder {
public:
  TypeBuilder(LLVMContext &Context, LayoutTarget Target)
      : Context(Context), Target(Target) {}

  Type *build(const Layout &L) {
    switch (L.kind()) {
    case Layout::Kind::Vector:
      return FixedVectorType::get(buildScalar(L), L.count());
    case Layout::Kind::Matrix: {
      Layout Vector = L.element();
      Type *Element = Vector.count() == 1 ? buildScalar(L) : build(Vector);
      // One vector packs as a vector does, which no array can.
      return L.count() == 1 ? Element : buildArray(L, Element);
    }
    case Layout::Kind::Array:
      return buildArray(L, build(L.element()));
    case Layout::Kind::Struct:
      return buildStruct(L);
    default:
      return buildScalar(L);
    }
  }

private:
  Type *buildScalar(const Layout &L) {
    switch (L.scalarKind()) {
    case LayoutScalar::Float16:
      return Type::getHalfTy(Context);
    case LayoutScalar::Float32:
    case LayoutScalar::MinFloat16:
      return Type::getFloatTy(Context);
    case LayoutScalar::Float64:
      return Type::getDoubleTy(Context);
    default:
      return Type::getIntNTy(Context,
                             8 * Layout::scalar(L.scalarKind()).size());
    }
  }

  /// The size of the type built for \p L. A 16-bit matrix claims more.
  static uint32_t getExtent(const Layout &L) {
    if (L.kind() != Layout::Kind::Array && L.kind() != Layout::Kind::Matrix)
      return L.size();
    return (L.count() - 1) * L.stride() + getExtent(L.element());
  }

  Type *buildPadding(uint32_t Size) {
    return TargetExtType::get(
        Context, Target == LayoutTarget::DXIL ? DXILPadding : SPIRVPadding, {},
        {Size});
  }

  Type *buildArray(const Layout &L, Type *Element) {
    uint32_t Gap = L.stride() - getExtent(L.element());
    if (Gap == 0)
      return ArrayType::get(Element, L.count());
    return getPeeledType({Element, buildPadding(Gap), L.count()});
  }

  Type *buildStruct(const Layout &L) {
    if (Type *Made = Structs.lookup(&L.fields()))
      return Made;
    SmallVector<Type *> Fields;
    uint32_t End = 0;
    for (const LayoutField *Field : L.fieldsByOffset()) {
      if (Field->Offset != End)
        Fields.push_back(buildPadding(Field->Offset - End));
      Fields.push_back(build(Field->Type));
      End = Field->Offset + getExtent(Field->Type);
    }
    // An empty last member may lie beyond the last scalar.
    if (End != L.size())
      Fields.push_back(buildPadding(L.size() - End));
    return Structs[&L.fields()] =
               StructType::create(Context, Fields, L.name(), /*isPacked=*/true);
  }

  LLVMContext &Context;
  LayoutTarget Target;
  DenseMap<const void *, Type *> Structs;
};

/// Rewrites every array of one form into the other.
class ArrayRewriter {
public:
  enum Direction { Peel, Rebuild };
  explicit ArrayRewriter(Direction Way) : Way(Way) {}

  Expected<Type *> run(Type *Ty) {
    if (Type *Result = rewrite(Ty, 0))
      return Result;
    return tooDeep();
  }

private:
  /// Null if \p Ty is too deep.
  Type *rewrite(Type *Ty, unsigned Depth) {
    if (!Ty->isAggregateType())
      return Ty;
    if (Type *Result = Done.lookup(Ty))
      return Result;
    if (Depth > MaxTypeDepth)
      return nullptr;
    Type *Result = rewriteAggregate(Ty, Depth + 1);
    return Done[Ty] = Result;
  }

  Type *rewriteAggregate(Type *Ty, unsigned Depth) {
    if (std::optional<PeeledArray> A =
            Way == Peel ? matchPaddedArray(Ty) : matchPeeledArray(Ty)) {
      A->Element = rewrite(A->Element, Depth);
      if (!A->Element)
        return nullptr;
      if (Way == Peel)
        return getPeeledType(*A);
      return ArrayType::get(getPair(A->Element, A->Padding), A->Count);
    }
    SmallVector<Type *> Parts;
    for (Type *Part : Ty->subtypes())
      if (!Parts.emplace_back(rewrite(Part, Depth)))
        return nullptr;
    if (equal(Parts, Ty->subtypes()))
      return Ty;
    auto *Struct = dyn_cast<StructType>(Ty);
    if (!Struct)
      return ArrayType::get(Parts[0], Ty->getArrayNumElements());
    if (Struct->isLiteral())
      return StructType::get(Ty->getContext(), Parts, Struct->isPacked());
    return StructType::create(Ty->getContext(), Parts, Struct->getName(),
                              Struct->isPacked());
  }

  Direction Way;
  DenseMap<Type *, Type *> Done;
};

} // namespace

Expected<Type *> dxilgen::getPaddedType(LLVMContext &Context, const Layout &L,
                                        LayoutTarget Target) {
  if (L.error())
    return diagnose(DiagID::Layout, Twine(L.error()->message()));
  return TypeBuilder(Context, Target).build(L);
}

Expected<TargetExtType *> dxilgen::getCBufferHandleType(LLVMContext &Context,
                                                        const Layout &L,
                                                        LayoutTarget Target) {
  Expected<Type *> Contents = getPaddedType(Context, L, Target);
  if (!Contents)
    return Contents.takeError();
  if (L.kind() != Layout::Kind::Struct)
    return diagnose(DiagID::Layout,
                    "a constant buffer's layout must be a struct");
  if (Target == LayoutTarget::DXIL)
    return TargetExtType::get(Context, "dx.CBuffer", {*Contents});
  constexpr unsigned UniformStorageClass = 2, ReadOnly = 0;
  return TargetExtType::get(Context, "spirv.VulkanBuffer", {*Contents},
                            {UniformStorageClass, ReadOnly});
}

Expected<Type *> dxilgen::rebuildPeeledArrays(Type *Ty) {
  return ArrayRewriter(ArrayRewriter::Rebuild).run(Ty);
}

Expected<Type *> dxilgen::peelPaddedArrays(Type *Ty) {
  return ArrayRewriter(ArrayRewriter::Peel).run(Ty);
}

static bool isBufferScalar(Type *Ty) {
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy() ||
         Ty->isIntegerTy(16) || Ty->isIntegerTy(32) || Ty->isIntegerTy(64);
}

Expected<uint32_t> PaddedTypeInfo::measure(Type *Ty, unsigned Depth) {
  if (auto It = Known.find(Ty); It != Known.end())
    return It->second.Size;
  if (Depth > MaxTypeDepth)
    return tooDeep();

  uint64_t Size = 0;
  std::vector<uint32_t> Offsets;
  if (std::optional<uint32_t> Padding = getPaddingSize(Ty)) {
    Size = *Padding;
  } else if (auto *Struct = dyn_cast<StructType>(Ty)) {
    if (!Struct->isPacked())
      return diagnose(DiagID::Layout,
                      "a struct in a constant buffer must be packed, "
                      "with explicit padding");
    for (Type *Field : Struct->elements()) {
      Expected<uint32_t> FieldSize = measure(Field, Depth + 1);
      if (!FieldSize)
        return FieldSize;
      Offsets.push_back(Size);
      Size += *FieldSize;
    }
  } else if (Ty->isArrayTy() || isa<FixedVectorType>(Ty)) {
    Expected<uint32_t> ElementSize =
        measure(Ty->getContainedType(0), Depth + 1);
    if (!ElementSize)
      return ElementSize;
    uint64_t Count = Ty->isArrayTy()
                         ? Ty->getArrayNumElements()
                         : cast<FixedVectorType>(Ty)->getNumElements();
    Size = SaturatingMultiply<uint64_t>(Count, *ElementSize);
  } else if (isBufferScalar(Ty)) {
    Size = Ty->getScalarSizeInBits() / 8;
  } else {
    return diagnose(DiagID::Layout, "a constant buffer holds only padding and "
                                    "numbers of 16, 32 or 64 bits");
  }
  if (Size > MaxCBufferSize)
    return diagnose(DiagID::Layout,
                    "the type is larger than a constant buffer's " +
                        Twine(MaxCBufferSize) + " bytes");
  Known[Ty] = {uint32_t(Size), std::move(Offsets)};
  return Size;
}

Expected<uint32_t> PaddedTypeInfo::getSize(Type *Ty) { return measure(Ty, 0); }

Expected<ArrayRef<uint32_t>> PaddedTypeInfo::getMemberOffsets(StructType *Ty) {
  if (Error E = getSize(Ty).takeError())
    return E;
  return Known[Ty].Offsets;
}

Expected<uint32_t> PaddedTypeInfo::getArrayStride(Type *Ty) {
  if (Error E = getSize(Ty).takeError())
    return E;
  bool Peeled = matchPeeledArray(Ty).has_value();
  Type *Array = Peeled ? Ty->getStructElementType(0) : Ty;
  if (!Array->isArrayTy())
    return diagnose(DiagID::Layout, "only an array has a stride");
  uint32_t Stride = Known[Array->getArrayElementType()].Size;
  if (!Peeled && Array->getArrayNumElements() <= 1)
    return alignTo(Stride, CBufferRowSize);
  if (Stride % CBufferRowSize != 0)
    return diagnose(DiagID::Layout, "an array's stride of " + Twine(Stride) +
                                        " bytes is not a whole number of rows");
  return Stride;
}

Expected<FieldLocation> PaddedTypeInfo::findField(Type *Ty, uint64_t Offset) {
  Expected<uint32_t> Size = getSize(Ty);
  if (!Size)
    return Size.takeError();
  if (Offset >= *Size)
    return diagnose(DiagID::Layout, "byte " + Twine(Offset) +
                                        " is beyond the " + Twine(*Size) +
                                        " bytes of the type");

  FieldLocation Found;
  while (!isBufferScalar(Ty)) {
    uint32_t Rest = Offset - Found.Offset;
    if (getPaddingSize(Ty))
      return diagnose(DiagID::Layout, "byte " + Twine(Offset) + " is padding");
    std::optional<PeeledArray> Peeled = matchPeeledArray(Ty);
    if (Ty->isStructTy() && !Peeled) {
      ArrayRef<uint32_t> Offsets = Known[Ty].Offsets;
      uint32_t Index = upper_bound(Offsets, Rest) - Offsets.begin() - 1;
      Found.Indices.push_back(Index);
      Found.Offset += Offsets[Index];
      Ty = Ty->getStructElementType(Index);
      continue;
    }
    Ty = Peeled ? Peeled->Element : Ty->getContainedType(0);
    uint32_t Stride =
        Known[Ty].Size + (Peeled ? Known[Peeled->Padding].Size : 0);
    Found.Indices.push_back(Rest / Stride);
    Found.Offset += Rest - Rest % Stride;
    if (Rest % Stride >= Known[Ty].Size)
      return diagnose(DiagID::Layout, "byte " + Twine(Offset) + " is padding");
  }
  Found.Scalar = Ty;
  return Found;
}
