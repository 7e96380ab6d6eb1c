// The attributes of functions, calls, their results and their parameters.

#ifndef DXILGEN_CODE_ATTRIBUTES_H
#define DXILGEN_CODE_ATTRIBUTES_H

#include "dxilgen/Core/Code/Entities.h"
#include <string>
#include <vector>

namespace dxilgen::code {

enum class AttributeKind : uint8_t {
#define DXILGEN_ATTRIBUTE(Enumerator, Code, Word) Enumerator,
#include "dxilgen/Core/Code/Attributes.def"
  /// A key, perhaps with a text, such as "fp32-denorm-mode"="ftz".
  String,
};

/// The word of LLVM's text. Empty for String.
std::string_view getName(AttributeKind Kind);

constexpr bool hasNumber(AttributeKind Kind) {
  return Kind >= AttributeKind::Align && Kind != AttributeKind::String;
}

struct Attribute {
  AttributeKind Kind = AttributeKind::String;
  uint64_t Number = 0;
  /// Neither can hold a null character.
  std::string Key, Text;
};

struct AttributeGroup {
  static constexpr uint32_t OfResult = 0, OfFunction = UINT32_MAX;
  static constexpr uint32_t ofParameter(uint32_t Position) {
    return Position + 1;
  }

  uint32_t Slot = OfFunction;
  std::vector<Attribute> Attributes;
};

/// Its groups are sorted by their slots, which differ.
using AttributeList = std::vector<AttributeGroupId>;

} // namespace dxilgen::code

#endif
