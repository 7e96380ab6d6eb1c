// Reads numbers at any bit of a file. Past its end, every bit is zero.

#ifndef DXILGEN_LIB_CORE_BITCODE_BITCURSOR_H
#define DXILGEN_LIB_CORE_BITCODE_BITCURSOR_H

#include "Bitstream.h"

namespace dxilgen::code {

/// A loop works on a copy of it, which the compiler can keep in registers.
struct BitCursor {
  /// The width is at most 32.
  uint32_t readFixed(unsigned Width) {
    uint64_t Bits = peek();
    Position += Width;
    return uint32_t(Bits & ((uint64_t(1) << Width) - 1));
  }

  /// Each piece of this width has a top bit that says whether another follows.
  uint64_t readVBR(unsigned Width) {
    const uint32_t More = 1u << (Width - 1);
    uint64_t Number = 0;
    for (unsigned Shift = 0; Shift < 64; Shift += Width - 1) {
      uint32_t Piece = readFixed(Width);
      Number |= uint64_t(Piece & ~More) << Shift;
      if (!(Piece & More))
        return Number;
    }
    HasOverflowed = true;
    return 0;
  }

  char readChar6() { return Char6Alphabet[readFixed(6)]; }
  void alignToWord() { Position = (Position + 31) / 32 * 32; }

  /// At least 57 bits.
  uint64_t peek() const {
    uint64_t First = Position / 8, Word = 0;
    if (First + 8 <= Bytes.size()) {
      const auto *At = reinterpret_cast<const uint8_t *>(Bytes.data() + First);
      auto Byte = [At](unsigned I) { return uint64_t(At[I]) << 8 * I; };
      Word = Byte(0) | Byte(1) | Byte(2) | Byte(3) | Byte(4) | Byte(5) |
             Byte(6) | Byte(7);
    } else {
      Word = readEnd(Bytes, First);
    }
    return Word >> Position % 8;
  }
  static uint64_t readEnd(std::string_view Bytes, uint64_t First);

  std::string_view Bytes;
  uint64_t Position = 0;
  /// Whether a number had more than 64 bits.
  bool HasOverflowed = false;
};

} // namespace dxilgen::code

#endif
