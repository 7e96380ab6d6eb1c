// Algorithms on whole ranges, and arithmetic on sizes. Emscripten's standard
// library has no std::ranges.

#ifndef DXILGEN_CORE_SUPPORT_RANGES_H
#define DXILGEN_CORE_SUPPORT_RANGES_H

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <utility>

namespace dxilgen::code {

template <typename Range, typename T>
bool contains(const Range &Items, const T &Wanted) {
  return std::find(std::begin(Items), std::end(Items), Wanted) !=
         std::end(Items);
}
template <typename Item, typename T>
bool contains(std::initializer_list<Item> Items, const T &Wanted) {
  return std::find(Items.begin(), Items.end(), Wanted) != Items.end();
}

/// \p Holds may be a pointer to a member.
template <typename Range, typename Test>
bool anyOf(const Range &Items, Test Holds) {
  for (const auto &Item : Items)
    if (std::invoke(Holds, Item))
      return true;
  return false;
}
template <typename Range, typename Test>
bool allOf(const Range &Items, Test Holds) {
  return !anyOf(Items, std::not_fn(Holds));
}

/// How many items have \p Wanted as their \p Key, a member or a function.
template <typename Range, typename Getter, typename T>
size_t countWith(const Range &Items, Getter Key, const T &Wanted) {
  return std::count_if(std::begin(Items), std::end(Items), [&](auto &Item) {
    return std::invoke(Key, Item) == Wanted;
  });
}

/// Items that tie come out in another order from each standard library, so
/// \p Key should tell apart all that differ.
template <typename Range, typename Getter>
void sortBy(Range &Items, Getter Key) {
  std::sort(std::begin(Items), std::end(Items), [&](auto &A, auto &B) {
    return std::invoke(Key, A) < std::invoke(Key, B);
  });
}

template <typename List, typename Range>
void append(List &To, const Range &Items) {
  To.insert(To.end(), std::begin(Items), std::end(Items));
}

/// Null if \p All lacks the key.
template <typename Map, typename Key>
auto *findIn(Map &All, const Key &Wanted) {
  auto Found = All.find(Wanted);
  return Found == All.end() ? nullptr : &Found->second;
}

template <typename Iterator> struct Enumerated {
  Enumerated begin() const { return *this; }
  Iterator end() const { return End; }
  bool operator!=(Iterator Other) const { return At != Other; }
  void operator++() { ++At, ++Position; }
  auto operator*() const {
    return std::pair<uint32_t, decltype(*At)>(Position, *At);
  }

  Iterator At, End;
  uint32_t Position = 0;
};
/// For `for (auto [Position, Item] : enumerate(Items))`. It does not keep a
/// temporary container alive.
template <typename Range> auto enumerate(Range &&Items) {
  return Enumerated<decltype(std::begin(Items))>{std::begin(Items),
                                                 std::end(Items)};
}

constexpr uint64_t lowBits(unsigned Count) {
  return Count < 64 ? (uint64_t(1) << Count) - 1 : UINT64_MAX;
}
constexpr uint64_t divideCeil(uint64_t N, uint64_t Divisor) {
  return N / Divisor + (N % Divisor != 0);
}
constexpr uint64_t alignTo(uint64_t N, uint64_t Multiple) {
  return divideCeil(N, Multiple) * Multiple;
}
constexpr uint64_t multiplySaturating(uint64_t A, uint64_t B) {
  return A && B > UINT64_MAX / A ? UINT64_MAX : A * B;
}
constexpr uint32_t clampToWord(uint64_t N) {
  return uint32_t(std::min<uint64_t>(N, UINT32_MAX));
}

} // namespace dxilgen::code

#endif
