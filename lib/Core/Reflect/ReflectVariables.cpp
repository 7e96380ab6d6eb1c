// Describes the variables of constant, texture and structured buffers, from
// their types and annotations.

#include "Reflection.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/Layout/Layout.h"
#include <cstring>

namespace dxilgen::code {

namespace {

/// Structs that share members can stand for exponentially many.
constexpr size_t MaxVariables = 1 << 20;

class VariableLister {
public:
  VariableLister(Arena &Memory, const Module &M, const ModuleInfo &Info)
      : Memory(Memory), Types(M.Types), Native16Bit(Info.Target.Native16Bit),
        Sizes(Types, Native16Bit) {
    for (const StructAnnotation &A : Info.Annotations.Structs)
      Annotations[A.Type] = &A;
  }

  void addTo(dxilgen_resource &Buffer, TypeId T) {
    InRows = hasRows(spec::ResourceKind(Buffer.kind));
    Memory.copy<const dxilgen_variable *>(
        Buffer.variables, Buffer.num_variables, list(T, nullptr, 0));
    if (const StructAnnotation *A = Annotations[T];
        A && Buffer.kind == valueOf(spec::ResourceKind::TBuffer)) {
      Buffer.size = A->Size;
      Buffer.padded_size = clampToWord(alignTo(A->Size, RowBytes));
    }
  }

  bool IsTooLarge = false;

private:
  std::vector<const dxilgen_variable *>
  list(TypeId T, const dxilgen_variable *Owner, unsigned Depth) {
    const StructAnnotation *A = Annotations[T];
    IsTooLarge |= Depth > MaxLayoutDepth ||
                  (A && (Count += A->Fields.size()) > MaxVariables);
    std::vector<const dxilgen_variable *> All;
    if (!A || IsTooLarge)
      return All;
    for (auto [I, Field] : enumerate(A->Fields)) {
      if ((IsTooLarge |= Count > MaxVariables))
        break;
      uint64_t Offset =
          InRows ? Field.Offset.value_or(0) : Sizes.getOffsets(T)[I];
      auto *V = Memory.keep(dxilgen_variable{
          .name = Memory.text(Field.Name),
          .type = "unknown",
          .offset = clampToWord(Offset + (Owner ? Owner->offset : 0)),
          // Direct3D takes a buffer's only variable to be used.
          .is_used = Owner ? Owner->is_used
                           : !InRows || Field.IsUsed || A->Fields.size() == 1});
      addType(*V, Field, Types.member(T, I), Depth);
      addBitFields(*V, Field);
      // Long names and lists count as several variables.
      Count += (Field.Name.size() + std::strlen(V->type)) / 256 +
               V->num_dimensions / 4;
      All.push_back(V);
    }
    return All;
  }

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
  uint64_t addNumbers(dxilgen_variable &V, const FieldAnnotation &Field,
                      TypeId T) {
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
    V.component = valueOf(*Field.Component);
    if (!Field.Matrix) {
      V.type = Memory.text(Columns ? Name + std::to_string(Columns) : Name);
      V.shape = Columns ? DXILGEN_SHAPE_VECTOR : DXILGEN_SHAPE_SCALAR;
      V.rows = 1;
      V.columns = std::max(Columns, 1u);
      return Bytes * V.columns;
    }
    const MatrixShape &Shape = *Field.Matrix;
    V.type = Memory.text(format("{0}{1}x{2}", Name, Shape.Rows, Shape.Columns));
    V.shape = Shape.Orientation == MatrixOrientation::RowMajor
                  ? DXILGEN_SHAPE_ROW_MAJOR
                  : DXILGEN_SHAPE_COLUMN_MAJOR;
    V.rows = Shape.Rows;
    V.columns = Shape.Columns;
    return measureMatrix(Shape, Bytes);
  }

  void addType(dxilgen_variable &V, const FieldAnnotation &Field, TypeId Whole,
               unsigned Depth) {
    TypeId T = Whole;
    std::vector<uint64_t> Dimensions = takeDimensions(Field, T);
    uint64_t Size = 0;
    std::vector<const dxilgen_variable *> Members;
    if (Field.Component && *Field.Component != spec::ComponentType::Invalid) {
      Size = addNumbers(V, Field, T);
    } else if (Types[T].is(TypeClass::Struct)) {
      V.type = Memory.text(getSourceName(Types, T));
      V.shape = DXILGEN_SHAPE_STRUCT;
      Members = list(T, &V, Depth + 1);
      if (const StructAnnotation *A = Annotations[T])
        Size = A->Size;
    }
    Memory.copy<const dxilgen_variable *>(V.members, V.num_members, Members);

    std::vector<uint32_t> Strides;
    for (TypeId Array = Whole; Strides.size() != Dimensions.size();) {
      Array = Types.elements(Array)[0];
      Strides.push_back(Sizes.getSize(Array));
    }
    for (size_t I = Dimensions.size(); InRows && I--;) {
      Strides[I] = clampToWord(alignTo(Size, RowBytes));
      Size = repeatInRows(Size, Dimensions[I]);
    }
    V.size = InRows ? clampToWord(Size) : Sizes.getSize(Whole);
    Memory.fill(V.dimensions, V.num_dimensions, Dimensions, clampToWord);
    Memory.copy<uint32_t>(V.strides, V.num_strides, Strides);
  }

  void addBitFields(dxilgen_variable &V, const FieldAnnotation &Field) {
    uint32_t Bit = 0;
    Memory.fill(V.bit_fields, V.num_bit_fields, Field.BitFields,
                [&](const FieldAnnotation &Bits) {
                  Count += 1 + Bits.Name.size() / 256;
                  return Memory.keep(dxilgen_bit_field{
                      Memory.text(Bits.Name),
                      std::exchange(Bit, Bit + Bits.BitWidth), Bits.BitWidth});
                });
  }

  Arena &Memory;
  const TypeTable &Types;
  bool Native16Bit;
  TypeSizes Sizes;
  std::map<TypeId, const StructAnnotation *> Annotations;
  uint64_t Count = 0;
  bool InRows = false;
};

} // namespace

Fault addVariables(Arena &Memory, const Module &M, const ModuleInfo &Info,
                   Span<dxilgen_resource *> Resources) {
  VariableLister Lister(Memory, M, Info);
  size_t Position = 0;
  for (const ResourceRecord &R : Info.Resources.all()) {
    Lister.addTo(*Resources[Position++],
                 hasVariables(R.Kind) ? R.getStruct(M) : TypeId());
    if (Lister.IsTooLarge)
      return refuse(DiagID::Limit,
                    "{0}: reflection lists at most {1} variables, nested at "
                    "most {2} deep",
                    R.describe(), MaxVariables, MaxLayoutDepth);
  }
  return {};
}

} // namespace dxilgen::code
