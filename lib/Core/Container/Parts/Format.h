// The bytes of a container's parts.

#ifndef DXILGEN_LIB_CORE_CONTAINER_PARTS_FORMAT_H
#define DXILGEN_LIB_CORE_CONTAINER_PARTS_FORMAT_H

#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Support/Result.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code::parts {

/// A number that is little-endian on every host, and may lie at any address.
template <typename T> class Little {
public:
  Little(T Number = 0) {
    for (size_t I = 0; I != sizeof(T); ++I)
      Bytes[I] = Number >> 8 * I;
  }
  operator T() const {
    T Number = 0;
    for (size_t I = 0; I != sizeof(T); ++I)
      Number |= T(Bytes[I]) << 8 * I;
    return Number;
  }

private:
  uint8_t Bytes[sizeof(T)];
};
using Half = Little<uint16_t>;
using Word = Little<uint32_t>;

/// Later models are previews, which the validator does not hash.
constexpr ShaderModel LastReleasedModel{6, spec::kDxilReleasedMinor};

/// Of a name in a part, with the null character at its end.
constexpr size_t MaxNameSize = 1 << 16;

//===--- Writing ----------------------------------------------------------===//

template <typename T> std::string_view bytesOf(const T &Fields) {
  static_assert(alignof(T) == 1);
  return {reinterpret_cast<const char *>(&Fields), sizeof Fields};
}

inline void appendWords(std::string &Out, Span<uint32_t> Words) {
  for (uint32_t Each : Words)
    appendWord(Out, Each);
}

inline void padToWords(std::string &Out) { Out.resize(alignTo(Out.size(), 4)); }

/// The first is the lowest.
template <typename... T> uint32_t packBytes(T... Bytes) {
  uint8_t All[4] = {uint8_t(Bytes)...};
  return readWord(asText(All), 0);
}

/// Refuses a name that PartReader would not take.
inline Fault checkNameSize(std::string_view Name) {
  if (Name.size() < MaxNameSize)
    return {};
  return refuse(
      DiagID::Limit,
      "the name that starts with '{0}' has {1} bytes; the limit is {2}",
      escape(Name.substr(0, 32)), Name.size(), MaxNameSize - 1);
}

//===--- Reading ----------------------------------------------------------===//

/// Keeps the first failure, after which all that it reads is empty or zero. Its
/// message is the end of a sentence that starts with the part's name.
class PartReader {
public:
  explicit PartReader(std::string_view Bytes) : Bytes(Bytes) {}

  void restart(std::string_view Others) {
    Bytes = Others;
    At = 0;
  }
  void seek(uint64_t Offset) { At = Offset; }

  std::string_view bytes(uint64_t Size) {
    if (At > Bytes.size() || Size > Bytes.size() - At)
      fail("ends too soon");
    return failed() ? "" : Bytes.substr(std::exchange(At, At + Size), Size);
  }
  std::string_view rest() { return bytes(Bytes.size() - At); }
  template <typename T> Span<T> array(uint32_t Count) {
    static_assert(alignof(T) == 1);
    std::string_view Data = bytes(uint64_t(Count) * sizeof(T));
    return {reinterpret_cast<const T *>(Data.data()), Data.size() / sizeof(T)};
  }
  template <typename T> T take() {
    Span<T> One = array<T>(1);
    return One.empty() ? T{} : One[0];
  }
  uint32_t word() { return take<Word>(); }

  /// Up to the next null character of \p Table.
  std::string_view string(std::string_view Table, uint32_t Offset) {
    size_t Size = failed() || Offset > Table.size()
                      ? Table.npos
                      : Table.substr(Offset, MaxNameSize).find('\0');
    if (Size == Table.npos)
      fail("has a name with no end");
    return spend(Size) ? Table.substr(Offset, Size) : "";
  }
  /// Records share their data, so a small part could stand for any amount.
  /// False once reading has failed.
  bool spend(uint64_t Size) {
    if (!failed() && (BytesSpent += Size + sizeof(std::string)) > 256 << 20)
      fail("stands for more than 256 MiB");
    return !failed();
  }

  template <typename... Values>
  void fail(std::string_view Pattern, const Values &...Arguments) {
    if (!failed())
      Problem = refuse(DiagID::Damaged, Pattern, Arguments...);
  }
  bool failed() const { return Problem.has_value(); }

  Fault Problem;

private:
  std::string_view Bytes;
  uint64_t At = 0, BytesSpent = 0;
};

} // namespace dxilgen::code::parts

#endif
