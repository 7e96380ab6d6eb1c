// HLSL's constant-buffer packing, computed from a target-neutral description.

#ifndef DXILGEN_LAYOUT_LAYOUT_H
#define DXILGEN_LAYOUT_LAYOUT_H

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dxilgen {

inline constexpr uint32_t CBufferRowSize = 16;
inline constexpr uint32_t MaxCBufferSize = 65536;
/// How many arrays and structs, the buffer among them, may enclose a member.
inline constexpr unsigned MaxLayoutDepth = 64;

/// The 16-bit kinds are the native ones. Without native 16-bit types, HLSL's
/// half is Float32.
enum class LayoutScalar : uint8_t {
  Bool,
  Int16,
  UInt16,
  Float16,
  Int32,
  UInt32,
  Float32,
  Int64,
  UInt64,
  Float64,
  /// Minimum precision without native 16-bit types, which is stored in 32 bits.
  MinInt16,
  MinUInt16,
  MinFloat16,
};

enum class LayoutPacking : uint8_t {
  /// A constant buffer's.
  Rows,
  /// A structured buffer's, which is C's with vectors aligned as their scalars.
  Tight,
};

enum class MatrixOrder : uint8_t { ColumnMajor, RowMajor };

/// Why a type has no layout.
struct LayoutError {
  /// The member at fault, such as "light.color". Empty outside a struct.
  std::string Member;
  /// The position of that path's first name in the list that was given.
  size_t MemberIndex = 0;
  std::string Reason;

  std::string message() const;
};

struct LayoutMember;
struct LayoutField;

/// A type with its packing. It is immutable, cheap to copy and safe to share
/// between threads.
///
/// A type that cannot be laid out is Invalid, and so is any type made from it:
/// describe a whole buffer, then check error() once.
class Layout {
public:
  enum class Kind : uint8_t { Invalid, Scalar, Vector, Matrix, Array, Struct };

  static Layout scalar(LayoutScalar Element);
  static Layout vector(LayoutScalar Element, uint64_t Count);
  static Layout matrix(LayoutScalar Element, uint64_t Rows, uint64_t Columns,
                       MatrixOrder Order = MatrixOrder::ColumnMajor);
  static Layout array(const Layout &Element, uint64_t Count);
  /// A struct, which is also the layout of a ConstantBuffer of that struct.
  static Layout structure(std::string Name, std::vector<LayoutMember> Members);
  /// A cbuffer: a Struct whose members may have a packoffset.
  static Layout buffer(std::string Name, std::vector<LayoutMember> Members);

  /// The same with a choice of packing, which all parts of a type must share.
  static Layout matrix(LayoutScalar Element, uint64_t Rows, uint64_t Columns,
                       MatrixOrder Order, LayoutPacking Packing);
  static Layout array(const Layout &Element, uint64_t Count,
                      LayoutPacking Packing);
  static Layout structure(std::string Name, std::vector<LayoutMember> Members,
                          LayoutPacking Packing);

  /// The same type with all of its parts in \p Packing, so that one struct can
  /// serve a constant buffer and a structured one.
  Layout repack(LayoutPacking Packing) const;

  Kind kind() const;
  /// Null unless the type is Invalid.
  const LayoutError *error() const;
  /// Bytes from the start to the end of the last member or element. A tight
  /// struct is padded to its alignment. In rows, DXC sizes the last vector of a
  /// 16-bit matrix as if it had 32-bit elements.
  uint32_t size() const;

  /// The element of a scalar, vector or matrix.
  LayoutScalar scalarKind() const;
  MatrixOrder order() const;

  /// The number of a vector's scalars, a matrix's stored vectors or an array's
  /// elements; 0 for other kinds.
  uint32_t count() const;
  /// The type of each of those parts; Invalid for other kinds.
  Layout element() const;
  /// Bytes from the start of one part to the start of the next.
  uint32_t stride() const;

  /// A struct's name.
  const std::string &name() const;
  /// A struct's members, in the order of declaration. Copies of one struct
  /// return the same object, so its address can key a cache.
  const std::vector<LayoutField> &fields() const;
  /// The members that take space, in the order of their offsets. The first
  /// bit-field of a word stands for all.
  std::vector<const LayoutField *> fieldsByOffset() const;

private:
  struct Node;
  class Repacker;
  explicit Layout(Node Contents);
  explicit Layout(std::shared_ptr<const Node> Contents);
  static Layout invalid(LayoutError Error);
  static Layout pack(std::string Name, std::vector<LayoutMember> Members,
                     bool IsBuffer, LayoutPacking Packing);

  std::shared_ptr<const Node> Self;
};

/// A member as it is declared. A struct without a name is a base, whose fields
/// become those of the struct that it is in.
struct LayoutMember {
  std::string Name;
  Layout Type;
  /// In bytes: packoffset(cN.c) is 16 N + 4 c.
  std::optional<uint64_t> PackOffset = std::nullopt;
  /// Of a bit-field, which is an integer scalar and may have no name.
  std::optional<uint32_t> BitWidth = std::nullopt;
  /// In rows, the member starts where one of this type would. DXC mistakes some
  /// types for others, depending on its options.
  std::optional<Layout> PlacedAs = std::nullopt;
  /// A power of two, if the member needs more alignment than its type.
  uint32_t Alignment = 1;
};

/// A member in its place.
struct LayoutField {
  std::string Name;
  Layout Type;
  /// Bytes from the start of the enclosing struct.
  uint32_t Offset;
  /// A bit-field's place in the scalar at that offset, from the lowest bit. Any
  /// other member has the width 0.
  uint8_t BitOffset = 0, BitWidth = 0;
};

/// As HLSL writes it, such as "row_major float2x3[4]".
std::string spellType(const Layout &Type);

} // namespace dxilgen

#endif
