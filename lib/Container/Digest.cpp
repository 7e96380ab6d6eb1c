// The hash is MD5 with its own last block (Microsoft's proposal INF-0004).
// llvm::MD5 cannot give its state without adding the standard one.

#include "Format.h"
#include "llvm/ADT/bit.h"
#include <cmath>
#include <cstddef>

using namespace llvm;
using namespace llvm::support::endian;

namespace dxilgen::container {
namespace {

constexpr size_t BlockSize = 64;

/// The block function of RFC 1321.
class MD5Blocks {
public:
  MD5Blocks() {
    for (unsigned I = 0; I != 64; ++I)
      Sines[I] = uint32_t(std::ldexp(std::fabs(std::sin(I + 1.0)), 32));
  }

  void add(const char *Block) {
    static constexpr int Turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t A = State[0], B = State[1], C = State[2], D = State[3];
    auto Step = [&](unsigned I, uint32_t Mixed, unsigned Word) {
      uint32_t Sum = A + Mixed + Sines[I] + read32le(Block + Word % 16 * 4);
      A = D;
      D = C;
      C = B;
      B += rotl(Sum, Turns[I / 16][I % 4]);
    };
    for (unsigned I = 0; I != 16; ++I)
      Step(I, (B & C) | (~B & D), I);
    for (unsigned I = 16; I != 32; ++I)
      Step(I, (D & B) | (~D & C), 5 * I + 1);
    for (unsigned I = 32; I != 48; ++I)
      Step(I, B ^ C ^ D, 3 * I + 5);
    for (unsigned I = 48; I != 64; ++I)
      Step(I, C ^ (B | ~D), 7 * I);
    State = {State[0] + A, State[1] + B, State[2] + C, State[3] + D};
  }

  Digest state() const {
    Digest Result;
    for (size_t I = 0; I != 4; ++I)
      write32le(&Result[4 * I], State[I]);
    return Result;
  }

private:
  std::array<uint32_t, 4> State{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
  uint32_t Sines[64];
};

} // namespace

Digest hashContainer(StringRef Container, HashKind Kind) {
  StringRef Rest = Container.drop_front(offsetof(FileHeader, Major));
  const uint32_t Size = Rest.size();
  MD5Blocks Hash;
  for (; Rest.size() >= BlockSize; Rest = Rest.drop_front(BlockSize))
    Hash.add(Rest.data());

  // The last block starts and ends with a word made from the size. What is left
  // of the data goes between them if it fits, and in a block before if not.
  std::string Tail = Rest.str() + '\x80';
  if (Tail.size() > BlockSize - 8) {
    Tail.resize(BlockSize);
    Hash.add(Tail.data());
    Tail.clear();
  }
  char Last[BlockSize] = {};
  bool Retail = Kind == HashKind::Retail;
  write32le(Last, Retail ? Size << 3 : Size << 4 | 0xF);
  Tail.copy(Last + 4, Tail.size());
  write32le(Last + BlockSize - 4, Retail ? Size << 1 | 1 : Size << 2 | 1 << 28);
  Hash.add(Last);
  return Hash.state();
}

} // namespace dxilgen::container
