// The names of enumerators, for messages.

#ifndef DXILGEN_CORE_CALLS_NAMES_H
#define DXILGEN_CORE_CALLS_NAMES_H

#include "dxilgen/Core/Support/Text.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

/// An enumerator's name, or else its number.
template <typename Enum> std::string spell(Enum Value) {
  const char *Name = spec::getName(Value);
  return *Name ? Name : std::to_string(uint32_t(Value));
}

/// "A, B or C", for a bit for each enumerator.
std::string listCases(const EnumInfo &Enum, uint64_t Mask);
template <typename Enum> std::string listCases(uint64_t Mask) {
  return listCases(spec::getEnumInfo(Enum()), Mask);
}

} // namespace dxilgen::code

#endif
