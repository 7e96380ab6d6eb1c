// Text of a limited length, with LLVM's spelling of numbers, names and strings.

#ifndef DXILGEN_LIB_CODE_PRINT_TEXT_H
#define DXILGEN_LIB_CODE_PRINT_TEXT_H

#include "dxilgen/Core/Code/Types.h"
#include <string>
#include <utility>

namespace dxilgen::code {

class Text {
public:
  explicit Text(size_t Limit) : Limit(Limit) {}

  /// Once it is, nothing more is added. Whatever could go on for long asks.
  bool isFull() const { return Chars.size() > Limit; }
  std::string take() { return std::move(Chars); }
  /// Starts anew. Text that passed the limit is cut there.
  std::string takeExcerpt() {
    std::string Excerpt = std::exchange(Chars, "");
    return Excerpt.size() > Limit ? Excerpt.substr(0, Limit) + "..." : Excerpt;
  }

  Text &operator<<(std::string_view Piece) {
    if (!isFull())
      Chars += Piece;
    return *this;
  }
  Text &operator<<(char C) { return *this << std::string_view(&C, 1); }
  Text &operator<<(uint64_t Number) { return *this << std::to_string(Number); }
  Text &operator<<(uint32_t Number) { return *this << uint64_t(Number); }
  Text &operator<<(int64_t Number) { return *this << std::to_string(Number); }

  /// \p Words start with the lowest.
  void integer(Span<uint64_t> Words, unsigned Width);
  void real(uint64_t Bits, TypeClass Class);
  void quoted(std::string_view String);
  /// Of a value, a type or a comdat, without its sigil.
  void name(std::string_view Name);
  void metadataName(std::string_view Name);
  /// Adds at least one space.
  void padToColumn(size_t Column);

private:
  void hex(uint64_t Number, unsigned Digits);
  template <typename Test> void escaped(std::string_view String, Test IsPlain);

  std::string Chars;
  size_t Limit;
};

/// Gives nothing the first time that it is printed, and then its text.
class Separator {
public:
  explicit Separator(std::string_view Between = ", ") : Between(Between) {}
  operator std::string_view() { return std::exchange(Next, Between); }

private:
  std::string_view Between, Next;
};

} // namespace dxilgen::code

#endif
