// A shader's reflection is made as the structs of dxilgen/c/reflection.h. The
// JSON is made from those, and the text from the JSON, so that the three cannot
// differ.

#ifndef DXILGEN_LIB_CORE_REFLECT_REFLECTION_H
#define DXILGEN_LIB_CORE_REFLECT_REFLECTION_H

#include "dxilgen/Core/Calls/Names.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/Core/Support/Json.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using spec::valueOf;

/// Null if \p Bytes are empty.
Result<const dxilgen_root_signature *>
reflectRootSignature(Arena &Memory, Span<uint8_t> Bytes);

/// Without its root signature.
dxilgen_entry_point *reflectEntry(Arena &Memory, const Module &M,
                                  const ModuleInfo &Info,
                                  const EntryPoint &Entry);

/// One for each of Info.Resources.all(), without its variables.
std::vector<dxilgen_resource *> reflectResources(Arena &Memory, const Module &M,
                                                 const ModuleInfo &Info);
Fault addVariables(Arena &Memory, const Module &M, const ModuleInfo &Info,
                   Span<dxilgen_resource *> Resources);

/// Whether a buffer's variables lie in rows of 16 bytes.
inline bool hasRows(spec::ResourceKind Kind) {
  return Kind == spec::ResourceKind::CBuffer ||
         Kind == spec::ResourceKind::TBuffer;
}
inline bool hasVariables(spec::ResourceKind Kind) {
  return hasRows(Kind) || Kind == spec::ResourceKind::StructuredBuffer;
}

/// A struct's name, without what compilers put before it.
std::string_view getSourceName(const TypeTable &Types, TypeId Struct);

/// As docs/reference/reflection.schema.json has it.
Json toJson(const dxilgen_shader &Shader);

/// No string breaks a line.
std::string printReflection(const Json &Shader);

} // namespace dxilgen::code

#endif
