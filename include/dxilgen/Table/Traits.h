// What an operand means, what an operation does with a resource, and when it
// needs a shader flag. Each function gives the word of the records and of the
// JSON, or an empty one for a value that is no enumerator.

#ifndef DXILGEN_TABLE_TRAITS_H
#define DXILGEN_TABLE_TRAITS_H

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace dxilgen {
namespace detail {

template <typename Enum, size_t Count>
constexpr const char *pickWord(Enum Value, const char *const (&Words)[Count]) {
  return size_t(Value) < Count ? Words[size_t(Value)] : "";
}

/// The inverse of a function such as getRoleName.
template <typename Enum>
constexpr std::optional<Enum> parseWord(std::string_view Word,
                                        const char *(*GetWord)(Enum)) {
  for (unsigned I = 0; *GetWord(Enum(I)); ++I)
    if (Word == GetWord(Enum(I)))
      return Enum(I);
  return std::nullopt;
}

} // namespace detail

enum class OperandRole : uint8_t {
  None,
  Coordinate,
  /// What a texel is compared with.
  Reference,
  /// A mip level, or the index of a sample.
  Level,
  Bias,
  GradientX,
  GradientY,
  /// The least level that a sample may take.
  Clamp,
  // Those from here on are integers.
  Offset,
  Channel,
  Row,
  // Those from here on are constants.
  Column,
  /// The ID of an element of one of the three signatures.
  InputElement,
  OutputElement,
  PatchElement,
  /// A bit for each component that is read or written.
  Mask,
  Stream,
  CounterStep,
};

constexpr const char *getRoleName(OperandRole Role) {
  return detail::pickWord(
      Role, {"none", "coordinate", "reference", "level", "bias", "gradient_x",
             "gradient_y", "clamp", "offset", "channel", "row", "column",
             "input_element", "output_element", "patch_element", "mask",
             "stream", "counter_step"});
}

enum class ResourceAccess : uint8_t {
  None,
  /// The contents play no part.
  Query,
  Read,
  Write,
  Atomic,
};

constexpr const char *getAccessName(ResourceAccess Access) {
  return detail::pickWord(Access, {"none", "query", "read", "write", "atomic"});
}

/// What must hold of an operand for a call to need a flag.
enum class FlagCondition : uint8_t {
  Always,
  RunTime,
  /// Zero or undefined.
  Zero,
  NonZero,
  // Those from here on are about a handle.
  TypedUav,
  /// A typed UAV with several components.
  TypedVectorUav,
  /// No record of !dx.resources is behind the handle.
  Unbound,
};

constexpr const char *getConditionName(FlagCondition When) {
  return detail::pickWord(When, {"always", "run_time", "zero", "non_zero",
                                 "typed_uav", "typed_vector_uav", "unbound"});
}

struct ImpliedFlag {
  /// A spec::ShaderFlagBit.
  uint32_t Bit;
  /// A bit for each OverloadKind of the first dimension; zero for any.
  uint32_t Overloads;
  FlagCondition When;
  /// The subject of When.
  uint32_t Operand;
  /// Validators before 1.SinceValidator do not set the flag.
  uint32_t SinceValidator;
};

} // namespace dxilgen

#endif
