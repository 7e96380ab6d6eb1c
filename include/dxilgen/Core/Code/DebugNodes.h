// The kinds of metadata, and the fields of those that are debug information.

#ifndef DXILGEN_CODE_DEBUGNODES_H
#define DXILGEN_CODE_DEBUGNODES_H

#include "dxilgen/Core/Code/Storage.h"

namespace dxilgen::code {

enum class MetadataKind : uint8_t {
  String,
  /// A constant or a global.
  Constant,
  // The rest are nodes.
  Tuple,
  // The rest are debug nodes.
  Location,
  Subrange,
  Enumerator,
  BasicType,
  File,
  DerivedType,
  CompositeType,
  SubroutineType,
  CompileUnit,
  Subprogram,
  LexicalBlock,
  LexicalBlockFile,
  Namespace,
  TemplateTypeParameter,
  TemplateValueParameter,
  GlobalVariable,
  LocalVariable,
  ImportedEntity,
  /// It has any number of fields, and they have no names.
  Expression,
};

struct DebugField {
  enum Form : uint8_t {
    Number,
    Signed,
    Boolean,
    // DWARF's numbers.
    Tag,
    Encoding,
    Language,
    /// LLVM's DIFlags.
    Flags,
    // These two hold the index of metadata plus one, or zero for none.
    Text,
    Reference,
  };

  /// As in LLVM's text.
  std::string_view Name;
  /// In MetadataTable::fields.
  uint8_t Position;
  Form Holds;
  /// Whether the text has it even when it is zero.
  bool IsRequired = false;

  constexpr bool holdsMetadata() const { return Holds >= Text; }
};

struct DebugNodeShape {
  /// Such as "DISubprogram".
  std::string_view Name;
  /// In the order of the text.
  Span<DebugField> Fields;

  /// Null if there is none of that name.
  const DebugField *find(std::string_view FieldName) const;
};

/// \p Kind must be that of a debug node.
const DebugNodeShape &getNodeShape(MetadataKind Kind);

} // namespace dxilgen::code

#endif
