// Packs a structured buffer's element again by Direct3D's rules, and compares.
// Those are C's, with a vector aligned as its scalar.

#include "Packing.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class ElementPacker {
public:
  explicit ElementPacker(const DataLayout &DL) : DL(DL) {}

  struct Packing {
    uint64_t Size = 0;
    Align Alignment;
    /// The first part that is misplaced, and its name from the inside out.
    std::optional<Offsets> Misplaced = std::nullopt;
    std::string Name = "";
  };

  Packing pack(Type *Ty) {
    if (auto Found = Known.find(Ty); Found != Known.end())
      return Found->second;
    Packing Result = Ty->isStructTy()  ? packStruct(cast<StructType>(Ty))
                     : Ty->isArrayTy() ? packArray(Ty)
                                       : packNumbers(Ty);
    return Known[Ty] = Result;
  }

private:
  /// A byte is a bit-field's storage or padding, and bools in a vector are
  /// bits. Direct3D has neither, so they are taken to lie where they should.
  Packing packNumbers(Type *Ty) const {
    if (Ty->getScalarSizeInBits() < 16)
      return {DL.getTypeAllocSize(Ty), DL.getABITypeAlign(Ty)};
    return {DL.getTypeStoreSize(Ty), Align(Ty->getScalarSizeInBits() / 8)};
  }

  Packing packArray(Type *Ty) {
    Packing Result = pack(getElement(Ty, 0));
    uint64_t Stride = DL.getTypeAllocSize(getElement(Ty, 0));
    if (!Result.Misplaced && countElements(Ty) > 1 && Stride != Result.Size) {
      Result.Misplaced = {Stride, Result.Size};
      Result.Name = "element 1 of ";
    }
    Result.Size *= countElements(Ty);
    return Result;
  }

  /// Whether \p Field is the bytes with which clang 22 gives \p Before, a
  /// vector of three or an array of them, the room for a fourth component.
  static bool widensVector(Type *Before, Type *Field) {
    while (Before && Before->isArrayTy())
      Before = getElement(Before, 0);
    return Before && Before->isVectorTy() && countElements(Before) == 3 &&
           Field->isArrayTy() && getElement(Field, 0)->isIntegerTy(8) &&
           countElements(Field) % 2 == 0;
  }

  Packing packStruct(StructType *Ty) {
    Packing Result;
    Type *Before = nullptr;
    unsigned Number = 0;
    for (auto [Field, Given] :
         zip(Ty->elements(), DL.getStructLayout(Ty)->getMemberOffsets())) {
      if (widensVector(std::exchange(Before, Field), Field) ||
          getPaddingSize(Field))
        continue;
      Packing Own = pack(Field);
      Offsets At{Given, alignTo(Result.Size, Own.Alignment)};
      if (At.Given != At.Right)
        Own = {Own.Size, Own.Alignment, Offsets()};
      if (!Result.Misplaced && Own.Misplaced) {
        Result.Misplaced = At + *Own.Misplaced;
        Result.Name = Own.Name + "member " + std::to_string(Number) + " of ";
      }
      Result.Size = At.Right + Own.Size;
      Result.Alignment = std::max(Result.Alignment, Own.Alignment);
      ++Number;
    }
    Result.Size = alignTo(Result.Size, Result.Alignment);
    return Result;
  }

  const DataLayout &DL;
  DenseMap<Type *, Packing> Known;
};

} // namespace

Error dxilgen::checkElementPacking(Type *Element, const DataLayout &DL) {
  ElementPacker::Packing Right = ElementPacker(DL).pack(Element);
  auto *Struct = dyn_cast<StructType>(Element);
  std::string Name = Struct && Struct->hasName()
                         ? "its element '" + Struct->getName().str() + "'"
                         : "its element";
  uint64_t Stride = DL.getTypeAllocSize(Element);
  std::string Strides = Name + " has " + std::to_string(Stride) +
                        " bytes in the IR, but " + std::to_string(Right.Size) +
                        " in Direct3D";
  if (Right.Misplaced)
    return refuseOffsets(Stride == Right.Size
                             ? Right.Name + Name
                             : Strides + ", and " + Right.Name + "it",
                         *Right.Misplaced);
  return Stride == Right.Size
             ? Error::success()
             : diagnose(DiagID::Layout, Strides + PackingAdvice);
}
