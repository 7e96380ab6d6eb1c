#include "Names.h"
#include <charconv>

namespace dxilgen::code::editing {

std::string_view trim(std::string_view Text) {
  Text = trimFront(Text);
  return Text.substr(0, Text.find_last_not_of(" \t\r\n") + 1);
}

std::optional<uint64_t> consumeNumber(std::string_view &Text) {
  const bool IsHex = consumeFront(Text, "0x") || consumeFront(Text, "0X");
  uint64_t Number = 0;
  auto [End, Problem] = std::from_chars(Text.data(), Text.data() + Text.size(),
                                        Number, IsHex ? 16 : 10);
  Text.remove_prefix(End - Text.data());
  return Problem == std::errc() ? std::optional(Number) : std::nullopt;
}

/// All of \p Text must be \p Prefix, in any case, and a number.
static std::optional<uint32_t> parseNumbered(std::string_view Text,
                                             std::string_view Prefix) {
  Text = trim(Text);
  if (!equalsIgnoringCase(Text.substr(0, Prefix.size()), Prefix))
    return {};
  Text.remove_prefix(Prefix.size());
  std::optional<uint64_t> Number = consumeNumber(Text);
  if (!Number || *Number >= UINT32_MAX || !Text.empty())
    return {};
  return uint32_t(*Number);
}

std::optional<Register> parseRegister(std::string_view Text) {
  const size_t Comma = Text.find(',');
  std::optional<uint32_t> Space =
      Comma == Text.npos ? 0 : parseNumbered(Text.substr(Comma + 1), "space");
  for (auto Class = spec::ResourceClass::SRV;
       Space && Class != spec::ResourceClass::Invalid;
       Class = spec::ResourceClass(valueOf(Class) + 1))
    if (std::optional<uint32_t> Number = parseNumbered(
            Text.substr(0, Comma), std::string(1, getRegisterLetter(Class))))
      return Register{Class, *Number, *Space};
  return {};
}

Failure refuseResource(std::string_view Wanted, const char *Noun,
                       Span<const dxilgen_resource *> Choices) {
  std::vector<std::string> Names;
  for (const dxilgen_resource *R : Choices) {
    std::string Place =
        R->first_register == DXILGEN_NONE
            ? "no register"
            : format("{0}{1},space{2}",
                     getRegisterLetter(spec::ResourceClass(R->resource_class)),
                     R->first_register, R->space);
    Names.push_back(*R->name ? format("'{0}' ({1})", R->name, Place) : Place);
  }
  bool HasNames =
      Choices.empty() || anyOf(Choices, [](auto *R) { return *R->name; });
  return refuse(DiagID::Argument, "the shader has no {0} '{1}'; it has {2}{3}",
                Noun, Wanted, listNames(Names),
                HasNames ? "" : ", whose names were stripped");
}

} // namespace dxilgen::code::editing
