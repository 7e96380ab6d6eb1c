#include "dxilgen/Core/Code/Metadata.h"

namespace dxilgen::code {

std::string_view MetadataTable::text(MetadataId MD) const {
  return toText(Chars[itemsOf(MD, MetadataKind::String)]);
}

Span<uint64_t> MetadataTable::fields(MetadataId MD) const {
  return Fields[MD && Entries[MD].isDebugNode() ? Entries[MD].Items : Range()];
}

Location MetadataTable::location(MetadataId MD) const {
  Span<uint64_t> N = Fields[itemsOf(MD, MetadataKind::Location)];
  if (N.empty())
    return {};
  return {uint32_t(N[0]), uint32_t(N[1]), fromField(N[2]), fromField(N[3])};
}

const DebugField *MetadataTable::findField(MetadataId MD,
                                           std::string_view Name) const {
  return fields(MD).empty() ? nullptr
                            : getNodeShape(Entries[MD].Kind).find(Name);
}

uint64_t MetadataTable::number(MetadataId MD, std::string_view Name) const {
  const DebugField *Field = findField(MD, Name);
  return Field && !Field->holdsMetadata() ? fields(MD)[Field->Position] : 0;
}

MetadataId MetadataTable::reference(MetadataId MD,
                                    std::string_view Name) const {
  const DebugField *Field = findField(MD, Name);
  return fromField(Field && Field->holdsMetadata() ? fields(MD)[Field->Position]
                                                   : 0);
}

MetadataId MetadataTable::addString(std::string_view Text) {
  return Entries.add({MetadataKind::String, false, Chars.add(toSpan(Text))});
}

MetadataId MetadataTable::addConstant(Value Constant) {
  return Entries.add(
      {MetadataKind::Constant, false, Constants.add({Constant})});
}

MetadataId MetadataTable::addTuple(Span<MetadataId> Items, bool IsDistinct) {
  return Entries.add({MetadataKind::Tuple, IsDistinct, Operands.add(Items)});
}

MetadataId MetadataTable::addDebugNode(MetadataKind Kind,
                                       Span<uint64_t> Numbers,
                                       bool IsDistinct) {
  return Entries.add({Kind, IsDistinct, Fields.add(Numbers)});
}

MetadataId MetadataTable::addLocation(Location Where) {
  return addDebugNode(MetadataKind::Location,
                      {Where.Line, Where.Column, toField(Where.Scope),
                       toField(Where.InlinedAt)});
}

void MetadataTable::reserve(size_t Count) {
  Entries.reserve(Count);
  Chars.reserve(2 * Count);
  Constants.reserve(Count / 2);
  Operands.reserve(2 * Count);
}

void MetadataTable::dropEmptyConstants() {
  for (MetadataId &Operand : Operands)
    if (isEmptyConstant(Operand))
      Operand = {};
  for (MetadataId Node : Entries.ids())
    if (Entries[Node].isDebugNode())
      for (const DebugField &Field : getNodeShape(Entries[Node].Kind).Fields)
        if (Field.holdsMetadata() &&
            isEmptyConstant(fromField(fields(Node)[Field.Position])))
          setField(Node, Field.Position, 0);
}

} // namespace dxilgen::code
