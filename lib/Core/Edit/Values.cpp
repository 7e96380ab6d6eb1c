// Reads the values of members as HLSL spells them.

#include "Members.h"
#include "Names.h"
#include "dxilgen/Core/Support/Reals.h"
#include <cmath>

namespace dxilgen::code::editing {

using spec::ComponentType;

uint32_t measureScalar(ComponentType Type, bool Native16Bit) {
  const spec::ComponentFormat *Format = spec::findComponentFormat(Type);
  const unsigned Width = Format ? getWidth(Format->Overload) : 32;
  return Width == 16 && Native16Bit ? 2 : std::max(Width, 32u) / 8;
}

static std::string_view dropSuffix(std::string_view Text, const char *Letters) {
  return Text.substr(0, Text.find_last_not_of(Letters) + 1);
}

static std::optional<uint64_t> parseFloat(std::string_view Text,
                                          unsigned Width) {
  // All of a float's digits in hexadecimal are its bits.
  if (Text.starts_with("0X")) {
    const bool IsWhole = Text.size() == 2 + Width / 4;
    std::optional<uint64_t> Bits = consumeNumber(Text);
    return IsWhole && Text.empty() ? Bits : std::nullopt;
  }
  const bool IsNegative = consumeFront(Text, "-");
  if (!IsNegative)
    consumeFront(Text, "+");
  std::optional<double> Number;
  if (Text == "NAN")
    Number = std::fabs(NAN);
  else if (Text == "INF" || Text == "INFINITY")
    Number = INFINITY;
  else if (Text.starts_with('+') || Text.starts_with('-') ||
           !(Number = parseReal(dropSuffix(Text, "FHL"))) ||
           classifyReal(encodeReal(*Number, Width), Width) ==
               RealClass::Infinite)
    return {};
  return encodeReal(*Number, Width) | uint64_t(IsNegative) << (Width - 1);
}

static std::optional<uint64_t> parseInteger(std::string_view Text,
                                            unsigned Width, bool IsSigned) {
  if (Text == "TRUE" || Text == "FALSE")
    return Text == "TRUE";
  const bool IsNegative = consumeFront(Text, "-");
  if (!IsNegative)
    consumeFront(Text, "+");
  const bool IsBits = Text.starts_with("0X") && !IsNegative;
  std::optional<uint64_t> Number = consumeNumber(Text);
  const uint64_t Most = !IsSigned && IsNegative ? 0
                        : IsSigned && !IsBits ? lowBits(Width - 1) + IsNegative
                                              : lowBits(Width);
  if (!Number || *Number > Most || !dropSuffix(Text, "UL").empty())
    return {};
  return IsNegative ? 0 - *Number : *Number;
}

Result<uint64_t> parseScalar(std::string_view Text, ComponentType Type,
                             bool Native16Bit) {
  const spec::ComponentFormat *Format = spec::findComponentFormat(Type);
  if (!Format)
    return refuse(DiagID::Unsupported, "its type is not known");
  const std::string Word = toUpper(Text);
  const unsigned Width = 8 * measureScalar(Type, Native16Bit);
  const bool IsSigned = contains(
      {ComponentType::I16, ComponentType::I32, ComponentType::I64}, Type);
  // A buffer holds a bool as any word, but a narrow integer must fit its type.
  std::optional<uint64_t> Bits =
      Format->Overload <= OverloadKind::F64
          ? parseFloat(Word, Width)
          : parseInteger(Word,
                         Type == ComponentType::I1 ? Width
                                                   : getWidth(Format->Overload),
                         IsSigned);
  if (!Bits)
    return refuse(DiagID::Argument, "'{0}' is not a value of the type {1}",
                  Text, Native16Bit ? Format->Hlsl : Format->MinHlsl);
  return *Bits;
}

std::vector<std::string_view> splitValues(std::string_view Text) {
  std::vector<std::string_view> All;
  while (true) {
    std::string_view Item = takeUntil(Text, ',');
    const size_t Length = Item.size();
    // What opens and closes a list has no meaning of its own.
    Item.remove_prefix(Item.find_last_of("({[") + 1);
    All.push_back(trim(dropSuffix(Item, ")}] \t\r\n")));
    if (Length == Text.size())
      return All;
    Text.remove_prefix(Length + 1);
  }
}

} // namespace dxilgen::code::editing
