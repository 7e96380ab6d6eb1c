// Describes the variables of constant, texture and structured buffers, from
// their types and annotations.

#include "Reflection.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/Layout/Layout.h"

namespace dxilgen::code {

namespace {

/// Structs that share members can stand for exponentially many.
constexpr size_t MaxVariables = 1 << 20;

class VariableLister {
public:
  VariableLister(const Module &M, const ModuleInfo &Info)
      : Types(M.Types), Native16Bit(Info.Target.Native16Bit),
        Sizes(Types, Native16Bit) {
    for (const StructAnnotation &A : Info.Annotations.Structs)
      Annotations[A.Type] = &A;
  }

  /// Offsets count from the start of the buffer, in the first element of any
  /// array.
  Json list(TypeId T, bool InRows, uint64_t Start = 0, unsigned Depth = 0) {
    const StructAnnotation *A = Annotations[T];
    IsTooLarge |= Depth > MaxLayoutDepth ||
                  (A && (Count += A->Fields.size()) > MaxVariables);
    Json All = Json::array();
    if (!A || IsTooLarge)
      return All;
    for (auto [I, Field] : enumerate(A->Fields)) {
      if ((IsTooLarge |= Count > MaxVariables))
        break;
      Json O = describe(
          Field, Types.member(T, I), InRows,
          Start + (InRows ? Field.Offset.value_or(0) : Sizes.getOffsets(T)[I]),
          Depth);
      // Direct3D takes a buffer's only variable to be used.
      if (InRows && !Depth)
        O.set("used", Field.IsUsed || A->Fields.size() == 1);
      All.add(std::move(O));
    }
    return All;
  }

  bool IsTooLarge = false;

private:
  /// Takes from \p T the arrays that the source declared. The innermost may be
  /// those of a matrix or vector.
  std::vector<uint64_t> takeDimensions(const FieldAnnotation &Field,
                                       TypeId &T) const {
    std::vector<uint64_t> Dimensions;
    for (; Types[T].is(TypeClass::Array); T = Types.elements(T)[0])
      Dimensions.push_back(Types[T].Number);
    uint64_t Wanted = Field.Matrix
                          ? uint64_t(Field.Matrix->Rows) * Field.Matrix->Columns
                          : Field.VectorSize;
    for (uint64_t Found = std::max(countLanes(T), 1u);
         Found < Wanted && !Types[T].is(TypeClass::Struct) &&
         !Dimensions.empty();
         Dimensions.pop_back())
      Found = multiplySaturating(Found, Dimensions.back());
    return Dimensions;
  }

  uint32_t countLanes(TypeId T) const {
    return Types[T].is(TypeClass::Vector) ? Types[T].Number : 0;
  }

  /// Returns the size in a constant buffer.
  uint64_t addNumbers(Json &O, const FieldAnnotation &Field, TypeId T) {
    const spec::ComponentFormat *Format =
        spec::findComponentFormat(*Field.Component);
    std::string Name = !Format       ? "unknown"
                       : Native16Bit ? Format->Hlsl
                                     : Format->MinHlsl;
    OverloadKind Kind = Format ? Format->Overload : OverloadKind::I32;
    uint64_t Bytes = std::max(getWidth(Kind),
                              Native16Bit && getWidth(Kind) == 16 ? 16u : 32u) /
                     8;
    uint32_t Columns = Field.VectorSize ? Field.VectorSize : countLanes(T);
    if (!Field.Matrix) {
      O.set("type", Columns ? Name + std::to_string(Columns) : Name);
      return Bytes * std::max(Columns, 1u);
    }
    const MatrixShape &Shape = *Field.Matrix;
    bool IsRowMajor = Shape.Orientation == MatrixOrientation::RowMajor;
    O.set("type", format("{0}{1}x{2}", Name, Shape.Rows, Shape.Columns));
    O.set("row_major", IsRowMajor);
    return measureMatrix(Shape, Bytes);
  }

  Json describe(const FieldAnnotation &Field, TypeId Whole, bool InRows,
                uint64_t Offset, unsigned Depth) {
    TypeId T = Whole;
    std::vector<uint64_t> Dimensions = takeDimensions(Field, T);
    Json O = Json::object({{"name", Field.Name},
                           {"offset", Offset},
                           {"type", "unknown"},
                           {"dimensions", Json::array(Dimensions)}});
    uint64_t Size = 0;
    if (Field.Component && *Field.Component != spec::ComponentType::Invalid) {
      Size = addNumbers(O, Field, T);
    } else if (Types[T].is(TypeClass::Struct)) {
      std::string_view Name = Types.name(T);
      for (const char *Prefix :
           {spec::kHostLayoutTypePrefix, "struct.", "class."})
        consumeFront(Name, Prefix);
      O.set("type", Name);
      O.set("members", list(T, InRows, Offset, Depth + 1));
      if (const StructAnnotation *A = Annotations[T])
        Size = A->Size;
    }
    for (size_t I = Dimensions.size(); I--;)
      Size = repeatInRows(Size, Dimensions[I]);
    O.set("size",
          InRows ? std::min<uint64_t>(Size, UINT32_MAX) : Sizes.getSize(Whole));

    uint64_t Bit = 0;
    Json BitFields = Json::array();
    for (const FieldAnnotation &Bits : Field.BitFields)
      BitFields.add(
          Json::object({{"name", Bits.Name},
                        {"bit", std::exchange(Bit, Bit + Bits.BitWidth)},
                        {"width", Bits.BitWidth}}));
    // Long names and lists count as several variables.
    Count += (Field.Name.size() + O["type"].text().size()) / 256 +
             Dimensions.size() / 4;
    for (const FieldAnnotation &Bits : Field.BitFields)
      Count += 1 + Bits.Name.size() / 256;
    if (!Field.BitFields.empty())
      O.set("bit_fields", std::move(BitFields));
    return O;
  }

  const TypeTable &Types;
  bool Native16Bit;
  TypeSizes Sizes;
  std::map<TypeId, const StructAnnotation *> Annotations;
  size_t Count = 0;
};

} // namespace

Result<std::vector<Json>> listVariables(const Module &M,
                                        const ModuleInfo &Info) {
  using Kind = spec::ResourceKind;
  VariableLister Lister(M, Info);
  std::vector<Json> All;
  for (const ResourceRecord &R : Info.Resources.all()) {
    bool InRows = R.Kind == Kind::CBuffer || R.Kind == Kind::TBuffer;
    All.push_back(InRows || R.Kind == Kind::StructuredBuffer
                      ? Lister.list(R.getStruct(M), InRows)
                      : Json());
    if (Lister.IsTooLarge)
      return refuse(DiagID::Limit,
                    "{0}: reflection lists at most {1} variables, nested at "
                    "most {2} deep",
                    R.describe(), MaxVariables, MaxLayoutDepth);
  }
  return All;
}

} // namespace dxilgen::code
