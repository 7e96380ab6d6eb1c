// Little-endian words, and the digests that are made of them.

#ifndef DXILGEN_LIB_FRAMING_BYTES_H
#define DXILGEN_LIB_FRAMING_BYTES_H

#include "dxilgen/Framing/Framing.h"

namespace dxilgen::code {

constexpr size_t DigestSize = 16;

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

std::string computeMD5(std::string_view Bytes);
/// \p Covered is all of a container that follows its digest.
std::string computeDigest(std::string_view Covered, DigestKind Kind);

std::optional<Failure> checkShaderHash(Span<Part> Parts);

inline Failure damaged(const std::string &Cause) {
  return {DiagID::Damaged, "damaged container: " + Cause};
}

} // namespace dxilgen::code

#endif
