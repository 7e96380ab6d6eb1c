// Makes and compares text, in the same way in every locale.

#ifndef DXILGEN_CORE_SUPPORT_TEXT_H
#define DXILGEN_CORE_SUPPORT_TEXT_H

#include "dxilgen/Core/Support/Span.h"
#include "dxilgen/Table/Target.h"
#include <optional>
#include <string>

namespace dxilgen::code {

/// An argument of format().
struct Piece {
  Piece(std::string_view Text) : Text(Text) {}
  Piece(const std::string &Text) : Text(Text) {}
  Piece(const char *Text) : Text(Text) {}
  Piece(const char &Letter) : Text(&Letter, 1) {}
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
  Piece(T N) : As(std::is_signed_v<T> ? Signed : Unsigned), Integer(N) {}
  Piece(double N) : As(TwoDecimals), Real(N) {}
  Piece(ShaderModel Given) : As(Model), Integer(Given.key()) {}

  enum : uint8_t { String, Signed, Unsigned, TwoDecimals, Model } As = String;
  union {
    std::string_view Text;
    uint64_t Integer;
    double Real;
  };
};

/// Replaces "{0}" to "{9}" by those pieces. "{0:x}" gives a number as 0x1f.
std::string substitute(std::string_view Pattern, Span<Piece> Pieces);
template <typename... Values>
std::string format(std::string_view Pattern, const Values &...Arguments) {
  return substitute(Pattern, std::initializer_list<Piece>{Arguments...});
}

/// The letters of printf.
enum class RealStyle : char { Fixed = 'f', Scientific = 'e', General = 'g' };
std::string formatReal(double Number, RealStyle Style, int Precision);
/// Nothing unless all of \p Text is a decimal number.
std::optional<double> parseReal(std::string_view Text);

std::string join(Span<std::string> Items, std::string_view Between);
/// "a, b or c"
std::string listChoices(Span<std::string> Items,
                        std::string_view Last = " or ");

/// "a, b and c", or "none". A long list is cut short.
std::string listNames(Span<std::string> Names);

/// These add spaces up to \p Width bytes.
inline std::string pad(std::string Text, size_t Width) {
  return Text.append(Width - std::min(Width, Text.size()), ' ');
}
inline std::string padLeft(std::string Text, size_t Width) {
  return Text.insert(0, Width - std::min(Width, Text.size()), ' ');
}

/// Gives a backslash, a quote and all but ASCII's printable bytes as `\0A`.
std::string escape(std::string_view Name);

/// The length of the character that \p Text starts with; zero if it is no
/// UTF-8.
size_t measureCharacter(std::string_view Text);

/// Replaces each byte that is no UTF-8 by U+FFFD.
std::string toUnicode(std::string_view Bytes);

// These know only ASCII.
constexpr bool isDigit(char C) { return C >= '0' && C <= '9'; }
constexpr bool isLetter(char C) { return (C | 32) >= 'a' && (C | 32) <= 'z'; }
std::string toUpper(std::string_view Text);
inline bool equalsIgnoringCase(std::string_view A, std::string_view B) {
  return A.size() == B.size() && toUpper(A) == toUpper(B);
}
std::string_view trimFront(std::string_view Text);

/// Drops \p Prefix from \p Text, if it starts with that.
bool consumeFront(std::string_view &Text, std::string_view Prefix);
/// What comes before the first \p End, or else all.
inline std::string_view takeUntil(std::string_view Text, char End) {
  return Text.substr(0, Text.find(End));
}

} // namespace dxilgen::code

#endif
