// The sizes of types in DXIL's data layouts. A vector is aligned as its
// element, and without native 16-bit types no scalar takes less than four
// bytes.

#ifndef DXILGEN_CORE_MODULE_SIZES_H
#define DXILGEN_CORE_MODULE_SIZES_H

#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Core/Module/Annotations.h"

namespace dxilgen::code {

constexpr uint32_t RowBytes = 16;

/// In a constant buffer, each element of an array and each vector of a matrix
/// starts a row. These give at most UINT32_MAX bytes.
uint32_t repeatInRows(uint64_t Size, uint64_t Count);
uint32_t measureMatrix(const MatrixShape &Shape, uint64_t ScalarBytes);

/// The table may grow while this lives.
class TypeSizes {
public:
  TypeSizes(const TypeTable &Types, bool Native16Bit)
      : Types(Types), Native16Bit(Native16Bit) {}

  /// In bytes, and at most UINT32_MAX.
  uint32_t getSize(TypeId T) { return measure(T).Size; }
  /// They last until a type that is new to this is measured.
  Span<uint32_t> getOffsets(TypeId Struct) {
    Range Fields = measure(Struct).Fields;
    return Offsets[Fields];
  }

  /// Of all the variables of \p M.
  uint32_t getGroupSharedSize(const Module &M);

private:
  struct Extent {
    uint32_t Size = 0, Alignment = 1;
    Range Fields = {};
  };
  Extent measure(TypeId T);
  Extent measureFields(TypeId Struct);

  const TypeTable &Types;
  bool Native16Bit;
  Pool<TypeId, Extent> Known;
  Lists<uint32_t> Offsets;
};

} // namespace dxilgen::code

#endif
