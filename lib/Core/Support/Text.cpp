#include "dxilgen/Core/Support/Text.h"
#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace dxilgen::code {

// Real numbers go through the C library. The tables behind std::to_chars would
// be a sixth of the DLL, and Emscripten has none.

static std::string printReal(double Number, RealStyle Style, int Precision) {
  const char Pattern[] = {'%', '.', '*', char(Style), 0};
  // A double has up to 309 digits before its point.
  char Digits[400];
  std::snprintf(Digits, sizeof Digits, Pattern, Precision, Number);
  return Digits;
}

/// That of the locale which the host has chosen.
static std::string getDecimalPoint() {
  std::string Zero = printReal(0, RealStyle::Fixed, 1);
  return Zero.substr(1, Zero.size() - 2);
}

static std::string replaceFirst(std::string Text, std::string_view Old,
                                std::string_view New) {
  size_t At = Text.find(Old);
  return At == Text.npos ? Text : Text.replace(At, Old.size(), New);
}

std::string formatReal(double Number, RealStyle Style, int Precision) {
  return replaceFirst(printReal(Number, Style, Precision), getDecimalPoint(),
                      ".");
}

std::optional<double> parseReal(std::string_view Text) {
  if (Text.empty() || Text.find_first_not_of("0123456789.eE+-") != Text.npos)
    return std::nullopt;
  std::string Local = replaceFirst(std::string(Text), ".", getDecimalPoint());
  char *End;
  double Number = std::strtod(Local.c_str(), &End);
  return *End ? std::nullopt : std::optional(Number);
}

static std::string spell(const Piece &Given, bool IsHex) {
  char Digits[16], *Limit = std::end(Digits);
  switch (Given.As) {
  case Piece::String:
    return std::string(Given.Text);
  case Piece::Model:
    return format("{0}.{1}", Given.Integer >> 8, Given.Integer & 0xFF);
  case Piece::TwoDecimals:
    return formatReal(Given.Real, RealStyle::Fixed, 2);
  default:
    if (IsHex)
      return "0x" +
             std::string(Digits,
                         std::to_chars(Digits, Limit, Given.Integer, 16).ptr);
    return Given.As == Piece::Signed ? std::to_string(int64_t(Given.Integer))
                                     : std::to_string(Given.Integer);
  }
}

std::string substitute(std::string_view Pattern, Span<Piece> Pieces) {
  std::string Text;
  for (size_t At = 0; At != Pattern.size(); ++At) {
    size_t End = Pattern[At] == '{' ? Pattern.find('}', At) : Pattern.npos;
    if (End == Pattern.npos || size_t(Pattern[At + 1] - '0') >= Pieces.size()) {
      Text += Pattern[At];
      continue;
    }
    Text += spell(Pieces[Pattern[At + 1] - '0'], Pattern[End - 1] == 'x');
    At = End;
  }
  return Text;
}

std::string join(Span<std::string> Items, std::string_view Between) {
  std::string Text;
  for (const std::string &Item : Items)
    Text.append(&Item == Items.begin() ? "" : Between).append(Item);
  return Text;
}

std::string listChoices(Span<std::string> Items, std::string_view Last) {
  if (Items.size() < 2)
    return join(Items, "");
  return join(Items.dropBack(), ", ").append(Last).append(Items.back());
}

std::string listNames(Span<std::string> Names) {
  constexpr size_t Limit = 100;
  if (Names.size() <= Limit)
    return Names.empty() ? "none" : listChoices(Names, " and ");
  return format("{0} and {1} more", join(Names.takeFront(Limit), ", "),
                Names.size() - Limit);
}

std::string escape(std::string_view Name) {
  std::string Text;
  for (uint8_t C : Name)
    if (C == '\\')
      Text += "\\\\";
    else if (C >= ' ' && C <= '~' && C != '"')
      Text += char(C);
    else
      Text += {'\\', "0123456789ABCDEF"[C >> 4], "0123456789ABCDEF"[C & 15]};
  return Text;
}

size_t measureCharacter(std::string_view Text) {
  uint8_t Lead = Text[0];
  if (Lead < 0x80)
    return 1;
  size_t Size = Lead < 0xC2   ? 0
                : Lead < 0xE0 ? 2
                : Lead < 0xF0 ? 3
                : Lead < 0xF5 ? 4
                              : 0;
  // The second byte rules out long forms, surrogates, and all past U+10FFFF.
  uint8_t Least = Lead == 0xE0 ? 0xA0 : Lead == 0xF0 ? 0x90 : 0x80;
  uint8_t Most = Lead == 0xED ? 0x9F : Lead == 0xF4 ? 0x8F : 0xBF;
  for (size_t I = 1; I < Size; ++I, Least = 0x80, Most = 0xBF)
    if (I == Text.size() || uint8_t(Text[I]) < Least || uint8_t(Text[I]) > Most)
      return 0;
  return Size;
}

std::string toUnicode(std::string_view Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    size_t Size = measureCharacter(Bytes);
    Text += Size ? Bytes.substr(0, Size) : "\xEF\xBF\xBD";
    Bytes.remove_prefix(std::max<size_t>(Size, 1));
  }
  return Text;
}

std::string toUpper(std::string_view Text) {
  std::string Upper(Text);
  for (char &C : Upper)
    C &= isLetter(C) ? ~32 : ~0;
  return Upper;
}

std::string_view trimFront(std::string_view Text) {
  return Text.substr(
      std::min(Text.find_first_not_of(" \t\n\v\f\r"), Text.size()));
}

bool consumeFront(std::string_view &Text, std::string_view Prefix) {
  bool Matches = Text.starts_with(Prefix);
  Text.remove_prefix(Matches ? Prefix.size() : 0);
  return Matches;
}

} // namespace dxilgen::code
