// A shader's reflection, as the JSON of docs/reflection.schema.json. The text
// form is printed from that, so the two cannot differ.

#ifndef DXILGEN_LIB_CORE_REFLECT_REFLECTION_H
#define DXILGEN_LIB_CORE_REFLECT_REFLECTION_H

#include "dxilgen/Core/Calls/Names.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/Core/Support/Json.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

/// Gives \p Owner a "root_signature", unless \p Bytes are empty.
Fault addRootSignature(Json &Owner, Span<uint8_t> Bytes);

/// For each of Info.Resources.all(), its variables; null unless it is a buffer
/// that can have any.
Result<std::vector<Json>> listVariables(const Module &M,
                                        const ModuleInfo &Info);

/// No string breaks a line.
std::string printReflection(const Json &Shader);

} // namespace dxilgen::code

#endif
