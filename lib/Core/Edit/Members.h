// Turns the members and values that a user names into bytes of constant
// buffers.

#ifndef DXILGEN_LIB_CORE_EDIT_MEMBERS_H
#define DXILGEN_LIB_CORE_EDIT_MEMBERS_H

#include "Draft.h"

namespace dxilgen::code::editing {

struct GivenByte {
  uint8_t Bits;
  const Specialization *By;
};

struct GivenBuffer {
  const dxilgen_resource *Resource = nullptr;
  /// By the position in an array of buffers, and then by offset.
  std::map<uint32_t, std::map<uint32_t, GivenByte>> Elements;
};
/// By their IDs.
using GivenBuffers = std::map<uint32_t, GivenBuffer>;

Result<GivenBuffers> resolveMembers(const Original &Source,
                                    Span<Specialization> All);

/// The bytes that the buffer holds for one number. Without native 16-bit types,
/// those take a whole word.
uint32_t measureScalar(spec::ComponentType Type, bool Native16Bit);
Result<uint64_t> parseScalar(std::string_view Text, spec::ComponentType Type,
                             bool Native16Bit);
/// Takes "1, 2", "{1, 2}" or "float2(1, 2)".
std::vector<std::string_view> splitValues(std::string_view Text);

} // namespace dxilgen::code::editing

#endif
