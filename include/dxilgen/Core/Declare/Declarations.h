// What the builders of shaders declare: elements of signatures, and resources.

#ifndef DXILGEN_CORE_DECLARE_DECLARATIONS_H
#define DXILGEN_CORE_DECLARE_DECLARATIONS_H

#include "dxilgen/Core/Module/EntryPoint.h"
#include "dxilgen/Layout/Layout.h"

namespace dxilgen {

/// A scalar or a vector of up to four, with what an IR's types do not say.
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
DXILGEN_DATA_TYPES(Long, I64)
DXILGEN_DATA_TYPES(ULong, U64)
DXILGEN_DATA_TYPES(Double, F64)
DXILGEN_DATA_TYPES(SNorm, SNormF32)
DXILGEN_DATA_TYPES(UNorm, UNormF32)
#undef DXILGEN_DATA_TYPES
} // namespace types

/// A name of the user's, or a system value.
struct Semantic {
  Semantic(const char *Name) : Name(Name) {}
  template <typename Text, typename = decltype(std::declval<Text>().data())>
  Semantic(const Text &Name) : Name(Name.data(), Name.size()) {}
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
  /// Only to agree with a stage that was packed in another way.
  std::optional<uint32_t> Register = {};
  uint8_t Column = 0;
  /// One for each row, if they do not follow each other, as in an array of
  /// structs.
  std::vector<uint32_t> Indices = {};
};

struct ElementRef {
  const EntryPoint *Owner = nullptr;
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
  WithCounter = 9,
  ReorderCoherent = 17
};
constexpr Usage operator|(Usage A, Usage B) {
  return Usage(uint8_t(A) | uint8_t(B));
}

constexpr bool has(Usage All, Usage One) { return (All | One) == All; }

/// Any resource. Each kind uses only its own fields.
struct ResourceDeclaration {
  std::string Name;
  spec::ResourceKind Kind;
  Binding Where = {};
  Usage How = Usage::ReadOnly;
  /// Of a texture or a typed buffer.
  DataType Item = types::UInt;
  uint32_t Samples = 0;
  /// Of a constant or texture buffer, or of a structured buffer's element.
  std::optional<Layout> Contents = {};
  spec::SamplerKind Sampler = spec::SamplerKind::Default;
  spec::SamplerFeedbackType Feedback = spec::SamplerFeedbackType::MinMip;
};

} // namespace dxilgen

#endif
