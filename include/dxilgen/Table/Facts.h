// DXIL apart from its operations: enumerations, constants, and tables of
// resource kinds, stages, signatures and shader flags. generated/facts.md lists
// them. Nothing here allocates or needs LLVM.

#ifndef DXILGEN_TABLE_FACTS_H
#define DXILGEN_TABLE_FACTS_H

#include "dxilgen/Table/Operations.h"

namespace dxilgen::spec {

/// Every enumeration, by name.
Rows<EnumInfo> getEnums();

// The enumerations, with a getEnumInfo for each; the constants;
// LastShaderModel; and for each table its row, a function that gives all rows,
// and one that finds a row by its key or returns null.
#define DXIL_FACT_DECLARATIONS
#include "dxilgen/Generated/DXILFacts.inc"

/// An enumerator's name; empty for a value that has none.
template <typename Enum> const char *getName(Enum Value) {
  return getEnumInfo(Value).getName(uint32_t(Value));
}

/// Whether it is an enumerator or, for flags, a combination of them.
template <typename Enum> bool isCase(Enum Value) {
  return getEnumInfo(Value).contains(uint32_t(Value));
}

/// A field's position in its tuple, or a tag's number.
template <typename Enum> constexpr uint32_t valueOf(Enum Value) {
  return uint32_t(Value);
}

/// The bit of a shader flag, of a feature, or of any enumerator in a set.
template <typename Enum> constexpr uint64_t maskOf(Enum Value) {
  return uint32_t(Value) < 64 ? uint64_t(1) << uint32_t(Value) : 0;
}

/// Such as "Instr.OpConst"; empty for a value that is no rule.
inline const char *getRuleName(RuleID Rule) {
  Rows<ValidationRule> All = getValidationRules();
  return valueOf(Rule) < All.size() ? All[valueOf(Rule)].Name : "";
}

constexpr bool isKnown(ShaderModel Model) {
  return ShaderModel() <= Model && Model <= LastShaderModel;
}

} // namespace dxilgen::spec

#endif
