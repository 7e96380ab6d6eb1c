// Describes the variables of constant, texture and structured buffers, from
// their types and annotations.

#include "Module/Sizes.h"
#include "Reflection.h"
#include "dxilgen/Layout/Layout.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using json::Array;
using json::Object;

namespace {

/// Structs that share members can stand for exponentially many.
constexpr size_t MaxVariables = 1 << 20;

class VariableLister {
public:
  explicit VariableLister(const ModuleInfo &Info)
      : Native16Bit(Info.Target.Native16Bit), Sizes(Native16Bit) {
    for (const StructAnnotation &A : Info.Annotations.Structs)
      Annotations[A.Type] = &A;
  }

  /// Offsets count from the start of the buffer, in the first element of any
  /// array.
  Array list(StructType *T, bool InRows, uint64_t Start = 0,
             unsigned Depth = 0) {
    const StructAnnotation *A = Annotations.lookup(T);
    IsTooLarge |= Depth > MaxLayoutDepth ||
                  (A && (Count += A->Fields.size()) > MaxVariables);
    Array All;
    if (!A || IsTooLarge)
      return All;
    for (auto [Field, FieldType, Packed] :
         zip(A->Fields, T->elements(), Sizes.getOffsets(T))) {
      Object O =
          describe(Field, FieldType, InRows,
                   Start + (InRows ? Field.Offset.value_or(0) : Packed), Depth);
      // Direct3D takes a buffer's only variable to be used.
      if (InRows && !Depth)
        O["used"] = Field.IsUsed || A->Fields.size() == 1;
      All.push_back(std::move(O));
    }
    return All;
  }

  bool IsTooLarge = false;

private:
  /// Takes from \p T the arrays that the source declared. The innermost may be
  /// those of a matrix or vector.
  static std::vector<uint64_t> takeDimensions(const FieldAnnotation &Field,
                                              Type *&T) {
    std::vector<uint64_t> Dimensions;
    for (; T->isArrayTy(); T = T->getArrayElementType())
      Dimensions.push_back(T->getArrayNumElements());
    uint64_t Wanted = Field.Matrix
                          ? uint64_t(Field.Matrix->Rows) * Field.Matrix->Columns
                          : Field.VectorSize;
    auto *Vector = dyn_cast<FixedVectorType>(T);
    for (uint64_t Found = Vector ? Vector->getNumElements() : 1;
         Found < Wanted && !T->isStructTy() && !Dimensions.empty();
         Dimensions.pop_back())
      Found = SaturatingMultiply(Found, Dimensions.back());
    return Dimensions;
  }

  static uint64_t repeatInRows(uint64_t Size, uint64_t Count) {
    return Count ? SaturatingMultiplyAdd(alignTo(Size, CBufferRowSize),
                                         Count - 1, Size)
                 : 0;
  }

  /// Returns the size in a constant buffer.
  uint64_t addNumbers(Object &O, const FieldAnnotation &Field, Type *T) {
    const spec::ComponentFormat *Format =
        spec::findComponentFormat(*Field.Component);
    std::string Name = !Format       ? "unknown"
                       : Native16Bit ? Format->Hlsl
                                     : Format->MinHlsl;
    OverloadKind Kind = Format ? Format->Overload : OverloadKind::I32;
    uint64_t Bytes = Kind == OverloadKind::F64 || Kind == OverloadKind::I64 ? 8
                     : Native16Bit && (Kind == OverloadKind::F16 ||
                                       Kind == OverloadKind::I16)
                         ? 2
                         : 4;
    auto *Vector = dyn_cast<FixedVectorType>(T);
    uint32_t Columns = Field.VectorSize ? Field.VectorSize
                       : Vector         ? Vector->getNumElements()
                                        : 0;
    if (!Field.Matrix) {
      O["type"] = Columns ? Name + std::to_string(Columns) : Name;
      return Bytes * std::max(Columns, 1u);
    }
    const MatrixShape &Shape = *Field.Matrix;
    bool IsRowMajor = Shape.Orientation == MatrixOrientation::RowMajor;
    O["type"] = formatv("{0}{1}x{2}", Name, Shape.Rows, Shape.Columns).str();
    O["row_major"] = IsRowMajor;
    return IsRowMajor ? repeatInRows(Bytes * Shape.Columns, Shape.Rows)
                      : repeatInRows(Bytes * Shape.Rows, Shape.Columns);
  }

  Object describe(const FieldAnnotation &Field, Type *Whole, bool InRows,
                  uint64_t Offset, unsigned Depth) {
    Type *T = Whole;
    std::vector<uint64_t> Dimensions = takeDimensions(Field, T);
    Object O{{"name", toText(Field.Name)},
             {"offset", Offset},
             {"type", "unknown"},
             {"dimensions", Dimensions}};
    uint64_t Size = 0;
    if (Field.Component && *Field.Component != spec::ComponentType::Invalid) {
      Size = addNumbers(O, Field, T);
    } else if (auto *Struct = dyn_cast<StructType>(T)) {
      StringRef Name = Struct->hasName() ? Struct->getName() : "";
      for (StringRef Prefix :
           {spec::kHostLayoutTypePrefix, "struct.", "class."})
        Name.consume_front(Prefix);
      O["type"] = toText(Name);
      O["members"] = list(Struct, InRows, Offset, Depth + 1);
      if (const StructAnnotation *A = Annotations.lookup(Struct))
        Size = A->Size;
    }
    for (uint64_t Length : reverse(Dimensions))
      Size = repeatInRows(std::min<uint64_t>(Size, UINT32_MAX), Length);
    O["size"] =
        InRows ? std::min<uint64_t>(Size, UINT32_MAX) : Sizes.getSize(Whole);

    uint64_t Bit = 0;
    Array BitFields;
    for (const FieldAnnotation &Bits : Field.BitFields)
      BitFields.push_back(
          Object{{"name", toText(Bits.Name)},
                 {"bit", std::exchange(Bit, Bit + Bits.BitWidth)},
                 {"width", Bits.BitWidth}});
    Count += BitFields.size();
    if (!BitFields.empty())
      O["bit_fields"] = std::move(BitFields);
    return O;
  }

  bool Native16Bit;
  TypeSizes Sizes;
  DenseMap<const Type *, const StructAnnotation *> Annotations;
  size_t Count = 0;
};

} // namespace

Error dxilgen::addVariables(const ModuleInfo &Info, Array &Resources) {
  using Kind = dxil::ResourceKind;
  VariableLister Lister(Info);
  for (auto [R, Described] : zip(Info.Resources.all(), Resources)) {
    if (R.Kind != Kind::CBuffer && R.Kind != Kind::TBuffer &&
        R.Kind != Kind::StructuredBuffer)
      continue;
    (*Described.getAsObject())["variables"] =
        Lister.list(R.getStruct(), R.Kind != Kind::StructuredBuffer);
    if (Lister.IsTooLarge)
      return diagnose(DiagID::Limit,
                      formatv("{0}: reflection lists at most {1} variables, "
                              "nested at most {2} deep",
                              R.describe(), MaxVariables, MaxLayoutDepth));
  }
  return Error::success();
}
