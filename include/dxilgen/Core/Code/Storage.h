// The flat arrays that a module is made of.

#ifndef DXILGEN_CODE_STORAGE_H
#define DXILGEN_CODE_STORAGE_H

#include "dxilgen/Core/Support/Span.h"
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace dxilgen::code {

template <typename IdType> struct IdRange {
  IdRange begin() const { return *this; }
  uint32_t end() const { return End; }
  bool operator!=(uint32_t Other) const { return At != Other; }
  void operator++() { ++At; }
  IdType operator*() const { return IdType(At); }

  uint32_t At, End;
};

/// Items that are found by an index of their own type. None is ever removed.
template <typename IdType, typename T> class Pool : std::vector<T> {
  using Items = std::vector<T>;

public:
  using Items::begin;
  using Items::capacity;
  using Items::empty;
  using Items::end;
  using Items::reserve;
  using Items::resize;

  uint32_t size() const { return uint32_t(Items::size()); }
  bool contains(IdType I) const { return I.Index < size(); }
  T &operator[](IdType I) { return Items::operator[](I.Index); }
  const T &operator[](IdType I) const { return Items::operator[](I.Index); }

  /// For `for (IdType Id : All.ids())`.
  IdRange<IdType> ids() const { return {0, size()}; }

  IdType add(T Item) {
    Items::push_back(std::move(Item));
    return IdType(size() - 1);
  }
};

/// The place of one list in a Lists.
struct Range {
  uint32_t First = 0, Count = 0;
};

/// Many lists in one array.
template <typename T> class Lists {
public:
  /// \p List may be one of those that are here already.
  Range add(Span<T> List) {
    Range Added{uint32_t(Items.size()), uint32_t(List.size())};
    if (Items.capacity() - Items.size() < List.size()) {
      std::vector<T> Larger;
      Larger.reserve(Items.size() + std::max(Items.size(), List.size() + 32));
      Larger.assign(Items.begin(), Items.end());
      Larger.insert(Larger.end(), List.begin(), List.end());
      Items = std::move(Larger);
      return Added;
    }
    for (const T &Item : List)
      Items.push_back(Item);
    return Added;
  }

  Span<T> operator[](Range R) const {
    return {Items.data() + R.First, R.Count};
  }
  T &at(Range R, size_t I) { return Items[R.First + I]; }
  void reserve(size_t Count) { Items.reserve(Count); }

  /// The items of all lists.
  auto begin() { return Items.begin(); }
  auto end() { return Items.end(); }

private:
  std::vector<T> Items;
};

inline Span<char> toSpan(std::string_view Text) {
  return {Text.data(), Text.size()};
}

inline std::string_view toText(Span<char> Chars) {
  return {Chars.begin(), Chars.size()};
}

} // namespace dxilgen::code

#endif
