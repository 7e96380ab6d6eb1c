// Reads the names and the numbers that users type, and finds resources by them.

#ifndef DXILGEN_LIB_CORE_EDIT_NAMES_H
#define DXILGEN_LIB_CORE_EDIT_NAMES_H

#include "Draft.h"

namespace dxilgen::code::editing {

/// Without the spaces at its ends.
std::string_view trim(std::string_view Text);

/// Takes digits from the front of \p Text: decimal ones, or "0x" and others.
std::optional<uint64_t> consumeNumber(std::string_view &Text);

struct Register {
  spec::ResourceClass Class{};
  uint32_t Number = 0, Space = 0;
};
/// Reads "t3" or "t3, space1". As in HLSL, the default is space 0.
std::optional<Register> parseRegister(std::string_view Text);

/// Says that \p Wanted is none of \p Choices, and lists those.
Failure refuseResource(std::string_view Wanted, const char *Noun,
                       Span<const dxilgen_resource *> Choices);

} // namespace dxilgen::code::editing

#endif
