// Owns the plain structs, lists and strings that are handed to C.

#ifndef DXILGEN_CORE_SUPPORT_ARENA_H
#define DXILGEN_CORE_SUPPORT_ARENA_H

#include "dxilgen/Core/Support/Span.h"
#include <cstdint>
#include <new>
#include <string_view>

namespace dxilgen::code {

/// Nothing in it moves or is freed before it is.
class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;

  /// All their bytes are zero.
  template <typename T> T *allocate(size_t Count = 1) {
    static_assert(std::is_trivial_v<T> && alignof(T) <= sizeof(uint64_t));
    return static_cast<T *>(allocateBytes(Count * sizeof(T)));
  }
  template <typename T> T *keep(const T &Item) {
    return new (allocate<T>()) T(Item);
  }

  /// As UTF-8 that ends in a null character. U+FFFD stands for any other, and
  /// for each byte that is no UTF-8.
  const char *text(std::string_view Bytes);

  template <typename T>
  void copy(const T *&First, size_t &Count, Span<T> Items) {
    fill(First, Count, Items, [](const T &Item) { return Item; });
  }
  /// Makes an array of what \p Map gives for each of \p Items.
  template <typename T, typename Range, typename Mapper>
  void fill(const T *&First, size_t &Count, const Range &Items, Mapper Map) {
    T *Next = allocate<T>(Count = Items.size());
    First = Next;
    for (const auto &Item : Items)
      *Next++ = Map(Item);
  }

private:
  void *allocateBytes(size_t Size);

  std::vector<std::vector<uint64_t>> Blocks;
  uint64_t *Free = nullptr;
  size_t WordsLeft = 0;
};

} // namespace dxilgen::code

#endif
