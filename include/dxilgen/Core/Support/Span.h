// A view of an array.

#ifndef DXILGEN_CORE_SUPPORT_SPAN_H
#define DXILGEN_CORE_SUPPORT_SPAN_H

#include <algorithm>
#include <array>
#include <vector>

namespace dxilgen::code {

/// Consecutive items that something else owns. One that a module gave lasts
/// until the next change to that module.
template <typename T> class Span {
public:
  constexpr Span() = default;
  constexpr Span(const T *First, size_t Count) : First(First), Count(Count) {}
  template <size_t N> constexpr Span(const T (&Items)[N]) : Span(Items, N) {}
  /// For an argument only, since the list ends with its statement.
  constexpr Span(std::initializer_list<T> Items)
      : Span(Items.begin(), Items.size()) {}
  Span(const std::vector<T> &Items) : Span(Items.data(), Items.size()) {}
  template <size_t N>
  constexpr Span(const std::array<T, N> &Items) : Span(Items.data(), N) {}

  constexpr const T *begin() const { return First; }
  constexpr const T *end() const { return First + Count; }
  constexpr size_t size() const { return Count; }
  constexpr bool empty() const { return !Count; }
  constexpr const T &operator[](size_t I) const { return First[I]; }
  constexpr const T &back() const { return First[Count - 1]; }
  constexpr Span dropFront(size_t N = 1) const {
    return {First + N, Count - N};
  }
  /// All, if there are fewer.
  constexpr Span takeFront(size_t N) const {
    return {First, std::min(N, Count)};
  }
  constexpr Span dropBack(size_t N = 1) const { return {First, Count - N}; }

  bool operator==(Span Other) const {
    return std::equal(begin(), end(), Other.begin(), Other.end());
  }

private:
  const T *First = nullptr;
  size_t Count = 0;
};

} // namespace dxilgen::code

#endif
