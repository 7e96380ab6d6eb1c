// Copies types, constants, metadata and code from one module to another.

#ifndef DXILGEN_CORE_CODE_IMPORTER_H
#define DXILGEN_CORE_CODE_IMPORTER_H

#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Each is copied once, when it is first asked for.
class Importer {
public:
  /// What becomes of a global that map() was not given.
  enum class Others {
    /// It becomes that of the same name, or else a new declaration.
    Declared,
    /// It becomes nothing, as does a constant that holds it.
    Dropped
  };
  Importer(const Module &From, Module &To, Others Globals = Others::Declared);

  void map(Value Theirs, Value Ours) { Values[Theirs.key()] = Ours; }

  /// A named struct becomes that of the same name, if it has the same members.
  TypeId get(TypeId T);
  Value get(Value Constant);
  MetadataId get(MetadataId Root);
  AttributeListId get(AttributeListId List);
  /// No global that the code names may be dropped.
  Body get(const Body &Code);

  /// Has the structs in \p Theirs become those in \p Ours, whatever their
  /// names.
  void equate(TypeId Theirs, TypeId Ours);
  /// Nothing if the other module does not have it yet.
  FunctionId find(FunctionId F) const;

private:
  TypeId addStruct(TypeId T, Span<TypeId> Members);
  Value addGlobal(Value Theirs);
  Value addConstant(ConstantId C);
  MetadataId addMetadata(MetadataId MD, std::vector<MetadataId> &Unfilled);
  AttachmentKindId get(AttachmentKindId Kind);

  const Module &From;
  Module &To;
  const Others Globals;
  Pool<TypeId, TypeId> Types;
  Pool<MetadataId, MetadataId> Nodes;
  Pool<AttributeGroupId, AttributeGroupId> Groups;
  Pool<AttributeListId, AttributeListId> AttributeLists;
  std::unordered_map<uint32_t, Value> Values;
  std::unordered_map<uint32_t, AttachmentKindId> Kinds;
  /// Another importer may add to the module, so this catches up when it is
  /// used.
  std::unordered_map<std::string, TypeId> StructsByName;
  uint32_t NumListedTypes = 0;
  std::unordered_map<std::string, Value> GlobalsByName;
};

} // namespace dxilgen::code

#endif
