// Measures the types in their order, in which each comes after its elements.

#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

uint32_t repeatInRows(uint64_t Size, uint64_t Count) {
  uint64_t Last = clampToWord(Size);
  return Count ? clampToWord(
                     alignTo(Last, RowBytes) * (clampToWord(Count) - 1) + Last)
               : 0;
}

uint32_t measureMatrix(const MatrixShape &Shape, uint64_t ScalarBytes) {
  return Shape.Orientation == MatrixOrientation::RowMajor
             ? repeatInRows(ScalarBytes * Shape.Columns, Shape.Rows)
             : repeatInRows(ScalarBytes * Shape.Rows, Shape.Columns);
}

TypeSizes::Extent TypeSizes::measureFields(TypeId Struct) {
  std::vector<uint32_t> Starts;
  Extent Whole;
  for (TypeId Field : Types.elements(Struct)) {
    Extent Part = measure(Field);
    uint32_t Alignment = Types[Struct].IsPacked ? 1 : Part.Alignment;
    Starts.push_back(clampToWord(alignTo(Whole.Size, Alignment)));
    Whole = {clampToWord(uint64_t(Starts.back()) + Part.Size),
             std::max(Whole.Alignment, Alignment)};
  }
  return {clampToWord(alignTo(Whole.Size, Whole.Alignment)), Whole.Alignment,
          Offsets.add(Starts)};
}

TypeSizes::Extent TypeSizes::measure(TypeId Wanted) {
  while (!Known.contains(Wanted)) {
    TypeId Next(Known.size());
    const Type &T = Types[Next];
    uint32_t Bits = T.width();
    uint32_t Bytes = Bits > 32                                  ? 8
                     : Native16Bit && (Bits == 8 || Bits == 16) ? Bits / 8
                                                                : 4;
    Extent Whole{Bytes, Bytes};
    if (T.is(TypeClass::Struct)) {
      Whole = measureFields(Next);
    } else if (T.is(TypeClass::Array) || T.is(TypeClass::Vector)) {
      Whole = Known[Types.elements(Next)[0]];
      Whole.Size = clampToWord(multiplySaturating(Whole.Size, T.Number));
    }
    Known.add(Whole);
  }
  return Known[Wanted];
}

uint32_t TypeSizes::getGroupSharedSize(const Module &M) {
  uint64_t Total = 0;
  for (const Variable &Each : M.Variables)
    if (Types[Each.Type].isPointerInto(spec::kTGSMAddrSpace))
      Total += getSize(Types.pointee(Each.Type));
  return clampToWord(Total);
}

} // namespace dxilgen::code
