// MD5, and a container's digest: MD5 with its own last block (Microsoft's
// proposal INF-0004). No library gives the state without the standard one.

#include "Digest.h"
#include <array>

namespace dxilgen::code {

namespace {

constexpr size_t BlockSize = 64;

/// The first 32 bits of the fractions of sin 1 to sin 64.
constexpr uint32_t Sines[] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A,
    0xA8304613, 0xFD469501, 0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE,
    0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821, 0xF61E2562, 0xC040B340,
    0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8,
    0x676F02D9, 0x8D2A4C8A, 0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C,
    0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70, 0x289B7EC6, 0xEAA127FA,
    0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92,
    0xFFEFF47D, 0x85845DD1, 0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1,
    0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};

/// The block function of RFC 1321.
class MD5Blocks {
public:
  /// Gives what is left after the last whole block.
  std::string add(std::string_view Bytes) {
    for (; Bytes.size() >= BlockSize; Bytes.remove_prefix(BlockSize))
      addBlock(Bytes);
    return std::string(Bytes);
  }

  std::string state() const {
    std::string Bytes;
    for (uint32_t Word : State)
      appendWord(Bytes, Word);
    return Bytes;
  }

private:
  void addBlock(std::string_view Block) {
    static constexpr int Turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t A = State[0], B = State[1], C = State[2], D = State[3];
    auto Step = [&](unsigned I, uint32_t Mixed, unsigned Word) {
      uint32_t Sum = A + Sines[I] + readWord(Block, Word % 16 * 4) + Mixed;
      A = D;
      D = C;
      C = B;
      int Turn = Turns[I / 16][I % 4];
      B += Sum << Turn | Sum >> (32 - Turn);
    };
#pragma GCC unroll 16
    for (unsigned I = 0; I != 16; ++I)
      Step(I, D ^ (B & (C ^ D)), I);
#pragma GCC unroll 16
    for (unsigned I = 16; I != 32; ++I)
      Step(I, (~D & C) + (D & B), 5 * I + 1);
#pragma GCC unroll 16
    for (unsigned I = 32; I != 48; ++I)
      Step(I, B ^ C ^ D, 3 * I + 5);
#pragma GCC unroll 16
    for (unsigned I = 48; I != 64; ++I)
      Step(I, C ^ (B | ~D), 7 * I);
    State = {State[0] + A, State[1] + B, State[2] + C, State[3] + D};
  }

  std::array<uint32_t, 4> State{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
};

/// Adds \p Bytes and a marker, but for the end that fits into the last block
/// beside two words. Gives that end, with zeros up to that size.
std::string addAllButEnd(MD5Blocks &Hash, std::string_view Bytes) {
  std::string End = Hash.add(Bytes) + '\x80';
  if (End.size() > BlockSize - 8) {
    End.resize(BlockSize);
    End = Hash.add(End);
  }
  End.resize(BlockSize - 8);
  return End;
}

} // namespace

std::string computeMD5(std::string_view Bytes) {
  MD5Blocks Hash;
  std::string Last = addAllButEnd(Hash, Bytes);
  uint64_t NumBits = 8 * uint64_t(Bytes.size());
  appendWord(Last, NumBits);
  appendWord(Last, NumBits >> 32);
  Hash.add(Last);
  return Hash.state();
}

std::string computeDigest(std::string_view Covered, DigestKind Kind) {
  std::string Last;
  if (Kind < DigestKind::Retail)
    return Last.append(DigestSize, char(Kind));
  MD5Blocks Hash;
  // The last block starts and ends with a word that is made from the size.
  bool Retail = Kind == DigestKind::Retail;
  size_t Size = Covered.size();
  appendWord(Last, Retail ? Size << 3 : Size << 4 | 0xF);
  Last += addAllButEnd(Hash, Covered);
  appendWord(Last, Retail ? Size << 1 | 1 : Size << 2 | 1 << 28);
  Hash.add(Last);
  return Hash.state();
}

} // namespace dxilgen::code
