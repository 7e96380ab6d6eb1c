// Finds the item of a pool that has given contents.

#ifndef DXILGEN_CODE_INTERNER_H
#define DXILGEN_CODE_INTERNER_H

#include <cstddef>
#include <cstdint>
#include <vector>

namespace dxilgen::code {

class Interner {
public:
  class Hash {
  public:
    explicit Hash(uint64_t Seed) : State(Seed) {}

    Hash &add(uint32_t Word) {
      State = (State ^ Word) * 0x9E3779B97F4A7C15;
      State ^= State >> 32;
      return *this;
    }
    Hash &addWide(uint64_t Number) {
      return add(uint32_t(Number)).add(uint32_t(Number >> 32));
    }
    uint32_t result() const { return uint32_t(State); }

  private:
    uint64_t State;
  };

  Hash startHash() const { return Hash(Seed); }

  /// The index that \p IsSame accepts, or else the new one that \p Make gives.
  template <typename Test, typename Maker>
  uint32_t intern(Hash Of, Test IsSame, Maker Make) {
    if (2 * Count >= Slots.size())
      grow();
    size_t Mask = Slots.size() - 1, At = Of.result() & Mask;
    for (; Slots[At].Index != Free; At = (At + 1) & Mask)
      if (Slots[At].Hash == Of.result() && IsSame(Slots[At].Index))
        return Slots[At].Index;
    ++Count;
    Slots[At] = {Of.result(), Make()};
    return Slots[At].Index;
  }

private:
  static constexpr uint32_t Free = UINT32_MAX;
  struct Slot {
    uint32_t Hash = 0, Index = Free;
  };

  void grow();

  std::vector<Slot> Slots;
  size_t Count = 0;
  /// It differs between runs, so that no file can be made to collide. No result
  /// depends on it.
  uint64_t Seed = reinterpret_cast<uintptr_t>(this);
};

} // namespace dxilgen::code

#endif
