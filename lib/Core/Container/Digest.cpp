// MD5, and a container's digest: MD5 with its own last block (Microsoft's
// proposal INF-0004). No library gives the state without the standard one.

#include "Digest.h"
#include <array>
#include <cmath>

namespace dxilgen::code {

namespace {

constexpr size_t BlockSize = 64;

/// The block function of RFC 1321.
class MD5Blocks {
public:
  MD5Blocks() {
    for (unsigned I = 0; I != 64; ++I)
      Sines[I] = uint32_t(std::ldexp(std::fabs(std::sin(I + 1.0)), 32));
  }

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
      uint32_t Sum = A + Mixed + Sines[I] + readWord(Block, Word % 16 * 4);
      A = D;
      D = C;
      C = B;
      int Turn = Turns[I / 16][I % 4];
      B += Sum << Turn | Sum >> (32 - Turn);
    };
#pragma GCC unroll 16
    for (unsigned I = 0; I != 16; ++I)
      Step(I, (B & C) | (~B & D), I);
#pragma GCC unroll 16
    for (unsigned I = 16; I != 32; ++I)
      Step(I, (D & B) | (~D & C), 5 * I + 1);
#pragma GCC unroll 16
    for (unsigned I = 32; I != 48; ++I)
      Step(I, B ^ C ^ D, 3 * I + 5);
#pragma GCC unroll 16
    for (unsigned I = 48; I != 64; ++I)
      Step(I, C ^ (B | ~D), 7 * I);
    State = {State[0] + A, State[1] + B, State[2] + C, State[3] + D};
  }

  std::array<uint32_t, 4> State{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
  uint32_t Sines[64];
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
