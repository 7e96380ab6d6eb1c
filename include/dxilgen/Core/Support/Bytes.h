// Little-endian words in strings of bytes.

#ifndef DXILGEN_CORE_SUPPORT_BYTES_H
#define DXILGEN_CORE_SUPPORT_BYTES_H

#include "dxilgen/Core/Support/Span.h"
#include <cstdint>
#include <cstring>
#include <string>

namespace dxilgen::code {

/// \p Bytes must reach to the word's end.
inline uint32_t readWord(std::string_view Bytes, size_t At) {
  auto Byte = [&](size_t I) {
    return uint32_t(uint8_t(Bytes[At + I])) << 8 * I;
  };
  return Byte(0) | Byte(1) | Byte(2) | Byte(3);
}

inline void appendWord(std::string &Out, uint64_t Word) {
  Out += {char(Word), char(Word >> 8), char(Word >> 16), char(Word >> 24)};
}

template <typename To, typename From> To bitCast(From Bits) {
  static_assert(sizeof(To) == sizeof(From));
  To Same;
  std::memcpy(&Same, &Bits, sizeof Same);
  return Same;
}

inline std::string_view asText(Span<uint8_t> Bytes) {
  return {reinterpret_cast<const char *>(Bytes.begin()), Bytes.size()};
}

} // namespace dxilgen::code

#endif
