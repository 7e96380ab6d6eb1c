// Constant-buffer layouts as LLVM types with explicit padding, and the inverse.
//
// A padded type is made of scalars, vectors, arrays, packed structs and padding
// types. Its parts lie end to end, so <3 x float> takes 12 bytes whatever a
// module's DataLayout says.

#ifndef DXILGEN_LAYOUT_LAYOUTTYPES_H
#define DXILGEN_LAYOUT_LAYOUTTYPES_H

#include "dxilgen/Layout/Layout.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class LLVMContext;
class StructType;
class TargetExtType;
class Type;
} // namespace llvm

namespace dxilgen {

enum class LayoutTarget : uint8_t { DXIL, SPIRV };

/// The byte count of a well-formed target("dx.Padding", N) or
/// target("spirv.Padding", N).
std::optional<uint32_t> getPaddingSize(llvm::Type *Ty);

/// The padded type of \p L. Each call makes new named structs, whose fields are
/// those of Layout::fieldsByOffset() with padding between them.
llvm::Expected<llvm::Type *>
getPaddedType(llvm::LLVMContext &Context, const Layout &L, LayoutTarget Target);

/// target("dx.CBuffer", T) or target("spirv.VulkanBuffer", T, 2, 0), where T is
/// the padded type of the buffer or struct \p L.
llvm::Expected<llvm::TargetExtType *>
getCBufferHandleType(llvm::LLVMContext &Context, const Layout &L,
                     LayoutTarget Target);

/// <{ [Count - 1 x <{ Element, Padding }>], Element }>: an array whose last
/// element has no padding.
struct PeeledArray {
  llvm::Type *Element;
  llvm::Type *Padding;
  uint64_t Count;
};

std::optional<PeeledArray> matchPeeledArray(llvm::Type *Ty);

/// Replaces each peeled array in \p Ty, at any depth, by [N x <{ T, pad }>].
/// Struct fields keep their indices. The last element's new padding may overlap
/// the next member, so take offsets from \p Ty, not from the result.
llvm::Expected<llvm::Type *> rebuildPeeledArrays(llvm::Type *Ty);

/// The inverse of rebuildPeeledArrays.
llvm::Expected<llvm::Type *> peelPaddedArrays(llvm::Type *Ty);

/// The scalar that holds a byte.
struct FieldLocation {
  /// The way to it: struct fields (padding counts as one), array elements and
  /// vector elements. A peeled array takes one index, like any other array.
  llvm::SmallVector<uint32_t, 8> Indices;
  llvm::Type *Scalar = nullptr;
  /// Where the scalar starts, in the outermost type.
  uint32_t Offset = 0;
};

/// Measures padded types, each of them once. A type that is not one, nests too
/// deeply or exceeds MaxCBufferSize is an error.
class PaddedTypeInfo {
public:
  llvm::Expected<uint32_t> getSize(llvm::Type *Ty);

  /// SPIR-V's Offset for each field of \p Ty, padding included. The result
  /// lives as long as this object.
  llvm::Expected<llvm::ArrayRef<uint32_t>>
  getMemberOffsets(llvm::StructType *Ty);

  /// SPIR-V's ArrayStride for a plain or peeled array: whole rows, even if it
  /// has one element.
  llvm::Expected<uint32_t> getArrayStride(llvm::Type *Ty);

  /// Finds the scalar at byte \p Offset. Padding is an error.
  llvm::Expected<FieldLocation> findField(llvm::Type *Ty, uint64_t Offset);

private:
  llvm::Expected<uint32_t> measure(llvm::Type *Ty, unsigned Depth);

  struct Entry {
    uint32_t Size = 0;
    std::vector<uint32_t> Offsets;
  };
  llvm::DenseMap<llvm::Type *, Entry> Known;
};

} // namespace dxilgen

#endif
