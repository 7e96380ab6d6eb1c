// What the HLSL reader knows about a type, and the types that HLSL has built
// in.

#ifndef DXILGEN_LIB_HLSL_TYPES_H
#define DXILGEN_LIB_HLSL_TYPES_H

#include "Source.h"

namespace dxilgen::hlsl {

struct DeclaredType {
  enum Kind : uint8_t {
    /// It takes space in a buffer.
    Data,
    /// A resource or the like, which takes none.
    Object,
    /// ConstantBuffer<T> or TextureBuffer<T>. The other fields describe T.
    BufferView,
  };
  Kind TypeKind = Data;
  /// If set, the layout is not known.
  const Problem *Unknown = nullptr;
  /// The type without its array sizes. A matrix is column-major here.
  std::optional<Layout> Base;
  /// A struct as a structured buffer packs it, and as sizeof measures it.
  std::optional<Layout> Tight, Measured;
  /// Set once a modifier or a pragma has chosen it.
  std::optional<MatrixOrder> Order;
  /// Innermost first.
  llvm::SmallVector<uint64_t, 2> ArraySizes;
  bool IsStructuredBuffer = false;
  bool IsObjectArray = false;
  /// Of minimum precision, even where that means native 16 bits.
  bool IsMinimum = false;
  /// A structured buffer's element.
  std::shared_ptr<const DeclaredType> Element;

  static DeclaredType of(const Layout &Base) { return {Data, nullptr, Base}; }
  static DeclaredType unknown(const Problem *Why) { return {Data, Why}; }

  bool is(Layout::Kind K) const {
    return TypeKind == Data && !Unknown && ArraySizes.empty() &&
           Base->kind() == K;
  }
  /// For a type that is neither unknown nor an Object.
  Layout getLayout(MatrixOrder DefaultOrder,
                   LayoutPacking Packing = LayoutPacking::Rows) const;
  /// What sizeof sees: tight packing, but with two bytes for a scalar of
  /// minimum precision outside a vector or matrix.
  Layout getMeasuredLayout() const;
};

/// The type that \p Name has without any declaration. `vector` and `matrix`
/// have their default arguments, and a BufferView has no contents yet.
std::optional<DeclaredType> findBuiltinType(Sources &Input, const Token &Name,
                                            bool Native16Bit);

/// \p Type with its signed integers made unsigned.
DeclaredType makeUnsigned(const DeclaredType &Type);

/// Notes in \p Member, of type \p Type, where DXC departs from its own rules.
void applyQuirks(LayoutMember &Member, const DeclaredType &Type, bool InStruct,
                 const ReaderOptions &Options);

} // namespace dxilgen::hlsl

#endif
