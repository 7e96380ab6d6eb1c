// Copies types, constants and metadata from one module to another.

#ifndef DXILGEN_CORE_CODE_IMPORTER_H
#define DXILGEN_CORE_CODE_IMPORTER_H

#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Each is copied once, when it is first asked for.
class Importer {
public:
  Importer(const Module &From, Module &To);

  /// A named struct becomes that of the same name, if it has the same members.
  TypeId get(TypeId T);
  /// A global becomes that of the same name, or else a new declaration.
  Value get(Value Constant);
  /// A debug node becomes nothing.
  MetadataId get(MetadataId Root);

  /// Has the structs in \p Theirs become those in \p Ours, whatever their
  /// names.
  void equate(TypeId Theirs, TypeId Ours);
  /// Nothing if the other module has no function of that name.
  FunctionId find(FunctionId F) const;

private:
  TypeId addStruct(TypeId T, Span<TypeId> Members);
  Value addGlobal(Value Theirs);
  Value addConstant(ConstantId C);
  AttributeListId get(AttributeListId List);

  const Module &From;
  Module &To;
  Pool<TypeId, TypeId> Types;
  Pool<MetadataId, MetadataId> Nodes;
  Pool<AttributeGroupId, AttributeGroupId> Groups;
  Pool<AttributeListId, AttributeListId> AttributeLists;
  std::unordered_map<uint32_t, Value> Values;
  std::unordered_map<std::string, TypeId> StructsByName;
  std::unordered_map<std::string, Value> GlobalsByName;
};

} // namespace dxilgen::code

#endif
