// The references to resources that a ShaderBuilder gives back.

#ifndef DXILGEN_BUILDER_DECLARATIONS_H
#define DXILGEN_BUILDER_DECLARATIONS_H

#include "dxilgen/Core/Declare/Declarations.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <type_traits>

namespace llvm {
class Value;
} // namespace llvm

namespace dxilgen {

namespace builder {
struct DeclaredResource;
} // namespace builder

/// Admits a string literal, a std::string or a StringRef, and no braced list.
template <typename T>
using IfText =
    std::enable_if_t<std::is_convertible_v<const T &, llvm::StringRef>, int>;

/// An index or a place: a value that the shader computes, or a plain integer.
struct IndexValue {
  IndexValue(llvm::Value *Computed = nullptr) : Computed(Computed) {}
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  IndexValue(T Number) : Known(Number) {}

  explicit operator bool() const { return Computed || Known; }

  llvm::Value *Computed = nullptr;
  std::optional<int64_t> Known;
};

struct BoundResource {
  /// An element of an array or of the heap. \p At is the same in all threads of
  /// a wave.
  BoundResource operator[](IndexValue At) const {
    return {Declared, At, false};
  }
  BoundResource nonUniform(IndexValue At) const { return {Declared, At, true}; }

  const builder::DeclaredResource *Declared = nullptr;
  IndexValue Index = {};
  bool IsNonUniform = false;
};

} // namespace dxilgen

#endif
