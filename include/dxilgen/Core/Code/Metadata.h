// The metadata of a module: strings, constants, tuples and debug nodes.

#ifndef DXILGEN_CODE_METADATA_H
#define DXILGEN_CODE_METADATA_H

#include "dxilgen/Core/Code/DebugNodes.h"
#include "dxilgen/Core/Code/Entities.h"
#include <string>

namespace dxilgen::code {

struct Metadata {
  MetadataKind Kind = MetadataKind::Tuple;
  bool IsDistinct = false;
  /// For the functions of MetadataTable.
  Range Items;

  bool isNode() const { return Kind >= MetadataKind::Tuple; }
  bool isDebugNode() const { return Kind > MetadataKind::Tuple; }
};

struct Location {
  uint32_t Line = 0, Column = 0;
  MetadataId Scope;
  /// The location of the call, if the code was inlined.
  MetadataId InlinedAt;
};

/// Nodes may form cycles. Equal metadata can have several indices, but is one
/// to LLVM unless it is distinct.
class MetadataTable {
public:
  uint32_t size() const { return Entries.size(); }
  const Metadata &operator[](MetadataId MD) const { return Entries[MD]; }
  bool is(MetadataId MD, MetadataKind Kind) const {
    return MD && Entries[MD].Kind == Kind;
  }

  // Each of these gives nothing for metadata of another kind, or for none.
  std::string_view text(MetadataId MD) const;
  Value constant(MetadataId MD) const {
    Span<Value> One = Constants[itemsOf(MD, MetadataKind::Constant)];
    return One.empty() ? Value() : One[0];
  }
  /// Of a tuple. Any of them may be nothing.
  Span<MetadataId> operands(MetadataId MD) const {
    return Operands[itemsOf(MD, MetadataKind::Tuple)];
  }
  /// Of a debug node.
  Span<uint64_t> fields(MetadataId MD) const;
  Location location(MetadataId MD) const;
  /// A debug node's field by its name, such as "line" or "scope".
  uint64_t number(MetadataId MD, std::string_view Field) const;
  MetadataId reference(MetadataId MD, std::string_view Field) const;

  /// Visits all the metadata that a tuple or a debug node refers to.
  template <typename Visitor>
  void forEachReference(MetadataId MD, Visitor Visit) const {
    for (MetadataId Operand : operands(MD))
      if (Operand)
        Visit(Operand);
    if (!Entries[MD].isDebugNode())
      return;
    Span<uint64_t> Numbers = fields(MD);
    for (const DebugField &Field : getNodeShape(Entries[MD].Kind).Fields)
      if (Field.holdsMetadata() && Numbers[Field.Position])
        Visit(fromField(Numbers[Field.Position]));
  }

  MetadataId addString(std::string_view Text);
  MetadataId addConstant(Value Constant);
  MetadataId addTuple(Span<MetadataId> Operands, bool IsDistinct = false);
  /// There must be a number for each field of the kind's shape.
  MetadataId addDebugNode(MetadataKind Kind, Span<uint64_t> Numbers,
                          bool IsDistinct = false);
  MetadataId addLocation(Location Where);

  /// Makes room for about that many entries in all.
  void reserve(size_t Count);

  void setOperand(MetadataId Tuple, size_t Position, MetadataId Operand) {
    Operands.at(Entries[Tuple].Items, Position) = Operand;
  }
  void setField(MetadataId Node, size_t Position, uint64_t Number) {
    Fields.at(Entries[Node].Items, Position) = Number;
  }

  /// Where \p Map gives nothing, the nodes that held the constant hold nothing.
  template <typename Mapping> void mapConstants(Mapping Map) {
    for (Value &Constant : Constants)
      Constant = Map(Constant);
    dropEmptyConstants();
  }
  bool isEmptyConstant(MetadataId MD) const {
    return is(MD, MetadataKind::Constant) && !constant(MD);
  }

  /// How a field holds metadata.
  static uint64_t toField(MetadataId MD) { return uint32_t(MD.Index + 1); }
  static MetadataId fromField(uint64_t N) {
    return MetadataId(uint32_t(N) - 1);
  }

private:
  Range itemsOf(MetadataId MD, MetadataKind Kind) const {
    return is(MD, Kind) ? Entries[MD].Items : Range();
  }
  void dropEmptyConstants();
  const DebugField *findField(MetadataId MD, std::string_view Name) const;

  Pool<MetadataId, Metadata> Entries;
  Lists<char> Chars;
  Lists<Value> Constants;
  Lists<MetadataId> Operands;
  Lists<uint64_t> Fields;
};

struct NamedMetadata {
  std::string Name;
  std::vector<MetadataId> Nodes;
};

/// A node that hangs on an instruction or a function, such as !dx.precise.
struct Attachment {
  AttachmentKindId Kind;
  MetadataId Node;
};

} // namespace dxilgen::code

#endif
