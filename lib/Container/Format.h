// The bytes of a container's parts.

#ifndef DXILGEN_LIB_CONTAINER_FORMAT_H
#define DXILGEN_LIB_CONTAINER_FORMAT_H

#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"

namespace dxilgen::container {

using llvm::support::ulittle16_t;
using llvm::support::ulittle32_t;

// Unlike those of llvm::dxbc, our structs are little-endian on every host and
// may lie at any address.

/// Later models are previews, which the validator does not hash.
constexpr ShaderModel LastReleasedModel{6, spec::kDxilReleasedMinor};

/// Of a name in a part, with the null character at its end.
constexpr size_t MaxNameSize = 1 << 16;

//===--- Writing ----------------------------------------------------------===//

using Buffer = llvm::SmallVector<char, 0>;

template <typename T> llvm::StringRef bytesOf(const T &Value) {
  static_assert(alignof(T) == 1);
  return {reinterpret_cast<const char *>(&Value), sizeof Value};
}

template <typename T>
void append(llvm::SmallVectorImpl<char> &Out, const T &Value) {
  llvm::append_range(Out, bytesOf(Value));
}

inline void appendWords(llvm::SmallVectorImpl<char> &Out,
                        llvm::ArrayRef<uint32_t> Words) {
  for (uint32_t Word : Words)
    append(Out, ulittle32_t(Word));
}

inline void padToWords(Buffer &Out) {
  Out.resize(llvm::alignTo(Out.size(), 4));
}

/// The first is the lowest.
template <typename... T> uint32_t packBytes(T... Bytes) {
  uint8_t All[4] = {uint8_t(Bytes)...};
  return llvm::support::endian::read32le(All);
}

//===--- Reading ----------------------------------------------------------===//

// An error about a part is the end of a sentence that starts with its name.

/// Null if \p Bytes ends too soon.
template <typename T> const T *at(llvm::StringRef Bytes, uint64_t Offset = 0) {
  static_assert(alignof(T) == 1);
  return Offset + sizeof(T) <= Bytes.size()
             ? reinterpret_cast<const T *>(Bytes.data() + Offset)
             : nullptr;
}

inline llvm::Error checkSize(llvm::StringRef Part, size_t Size) {
  if (Part.size() == Size)
    return llvm::Error::success();
  return llvm::createStringError("has " + llvm::Twine(Part.size()) +
                                 " bytes, not " + llvm::Twine(Size));
}

inline std::string printable(llvm::StringRef Name) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  llvm::printEscapedString(Name, OS);
  return Text;
}

/// Refuses a name that PartReader would not take.
inline llvm::Error checkNameSize(llvm::StringRef Name) {
  if (Name.size() < MaxNameSize)
    return llvm::Error::success();
  return diagnose(DiagID::Limit, "the name that starts with '" +
                                     printable(Name.take_front(32)) + "' has " +
                                     llvm::Twine(Name.size()) +
                                     " bytes; the limit is " +
                                     llvm::Twine(MaxNameSize - 1));
}

/// Keeps the first failure, after which all that it reads is empty or zero.
class PartReader {
public:
  explicit PartReader(llvm::StringRef Bytes) : Bytes(Bytes) {}

  void restart(llvm::StringRef Others) {
    Bytes = Others;
    At = 0;
  }
  void seek(uint64_t Offset) { At = Offset; }

  llvm::StringRef bytes(uint64_t Size) {
    if (At > Bytes.size() || Size > Bytes.size() - At)
      fail("ends too soon");
    return failed() ? "" : Bytes.substr(std::exchange(At, At + Size), Size);
  }
  llvm::StringRef rest() { return Bytes.substr(At); }
  template <typename T> llvm::ArrayRef<T> array(uint32_t Count) {
    llvm::StringRef Data = bytes(uint64_t(Count) * sizeof(T));
    return {at<T>(Data), Data.size() / sizeof(T)};
  }
  template <typename T> T take() {
    llvm::ArrayRef<T> One = array<T>(1);
    return One.empty() ? T{} : One[0];
  }
  uint32_t word() { return take<ulittle32_t>(); }

  /// Up to the next null character of \p Table.
  llvm::StringRef string(llvm::StringRef Table, uint32_t Offset) {
    size_t Size = failed() ? 0 : Table.substr(Offset, MaxNameSize).find('\0');
    if (Size == llvm::StringRef::npos)
      fail("has a name with no end");
    return failed() ? "" : Table.substr(Offset, Size);
  }

  void fail(const llvm::Twine &Cause) {
    if (!failed())
      Problem = Cause.str();
  }
  bool failed() const { return !Problem.empty(); }
  llvm::Error takeError() const {
    return failed() ? llvm::createStringError(Problem) : llvm::Error::success();
  }

private:
  llvm::StringRef Bytes;
  uint64_t At = 0;
  std::string Problem;
};

} // namespace dxilgen::container

#endif
