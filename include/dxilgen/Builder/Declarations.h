// What a ShaderBuilder declares, and the references that it gives back.

#ifndef DXILGEN_BUILDER_DECLARATIONS_H
#define DXILGEN_BUILDER_DECLARATIONS_H

#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <type_traits>

namespace llvm {
class Value;
} // namespace llvm

namespace dxilgen {

namespace builder {
struct DeclaredResource;
struct Entry;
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

/// A scalar or a vector of up to four, with what LLVM's types do not say.
struct DataType {
  spec::ComponentType Component;
  uint8_t Count = 1;
};

namespace types {
#define DXILGEN_DATA_TYPES(Name, Component)                                    \
  inline constexpr DataType Name{spec::ComponentType::Component, 1},           \
      Name##2 {spec::ComponentType::Component, 2},                             \
      Name##3 {spec::ComponentType::Component, 3},                             \
      Name##4 {spec::ComponentType::Component, 4};
DXILGEN_DATA_TYPES(Bool, I1)
DXILGEN_DATA_TYPES(Short, I16)
DXILGEN_DATA_TYPES(UShort, U16)
DXILGEN_DATA_TYPES(Int, I32)
DXILGEN_DATA_TYPES(UInt, U32)
DXILGEN_DATA_TYPES(Half, F16)
DXILGEN_DATA_TYPES(Float, F32)
DXILGEN_DATA_TYPES(SNorm, SNormF32)
DXILGEN_DATA_TYPES(UNorm, UNormF32)
#undef DXILGEN_DATA_TYPES
} // namespace types

/// A name of the user's, or a system value.
struct Semantic {
  template <typename Text, IfText<Text> = 0>
  Semantic(const Text &Name) : Name(llvm::StringRef(Name)) {}
  Semantic(spec::SemanticKind Kind)
      : Name(spec::findSemantic(Kind) ? spec::findSemantic(Kind)->Name : "") {}

  std::string Name;
};

/// An element of a signature. Two stages that declare the same list agree on
/// its registers.
struct Element {
  Semantic Name;
  uint32_t Index;
  DataType Type;
  /// By default floats are interpolated linearly, and the rest not at all.
  spec::InterpolationMode Interpolation = spec::InterpolationMode::Undefined;
  /// An array's length. Its rows take the indices that follow.
  uint32_t Rows = 1;
  /// Of a geometry shader's output.
  uint32_t Stream = 0;
};

struct ElementRef {
  const builder::Entry *Owner = nullptr;
  spec::SignatureKind Kind{};
  /// Nothing if the declaration was refused.
  std::optional<uint32_t> ID;
  DataType Type = types::Int;
};

struct Binding {
  static constexpr uint32_t Unbounded = UINT32_MAX;

  /// Without one, the resource gets the first that no other declaration has.
  std::optional<uint32_t> Register;
  uint32_t Space = 0;
  /// An array's length.
  uint32_t Count = 1;
  bool InHeap = false;

  /// Any descriptor of the heap, chosen by an index. From shader model 6.6.
  static Binding heap() { return {std::nullopt, 0, Unbounded, true}; }
};

/// Each but ReadOnly makes a UAV. They combine with `|`.
enum class Usage : uint8_t {
  ReadOnly = 0,
  Writable = 1,
  GloballyCoherent = 3,
  RasterizerOrdered = 5,
  WithCounter = 9
};
constexpr Usage operator|(Usage A, Usage B) {
  return Usage(uint8_t(A) | uint8_t(B));
}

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
