#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Support/Reals.h"

namespace dxilgen::code {

const Global &Module::global(Value V) const {
  if (V.is<VariableId>())
    return Variables[V.as<VariableId>()];
  return Functions[V.as<FunctionId>()];
}

std::optional<uint32_t> Module::findWord(Value V) const {
  std::optional<uint64_t> Number = findInteger(V);
  return Number ? std::optional(clampToWord(*Number)) : std::nullopt;
}

std::optional<double> Module::findReal(Value V) const {
  if (!is(V, ConstantKind::Scalar) || !Types[typeOf(V)].isFloat())
    return std::nullopt;
  return decodeReal(Constants[V.as<ConstantId>()].Bits,
                    Types[typeOf(V)].width());
}

uint32_t Module::getField(Value Struct, unsigned Position) const {
  Span<Value> Fields = is(Struct, ConstantKind::Aggregate)
                           ? Constants.operands(Struct.as<ConstantId>())
                           : Span<Value>();
  return Position < Fields.size() ? findWord(Fields[Position]).value_or(0) : 0;
}

bool Module::isLiteral(Value V) const {
  auto IsPlain = [&](Value Part) {
    return Part.is<ConstantId>() && !is(Part, ConstantKind::Undef) &&
           !is(Part, ConstantKind::Expression);
  };
  // No operation takes a constant that is nested more deeply.
  return IsPlain(V) && allOf(Constants.operands(V.as<ConstantId>()), IsPlain);
}

VariableId Module::findVariable(Value V) const {
  while (is(V, ConstantKind::Expression) &&
         Constants[V.as<ConstantId>()].Operation == InstKind::BitCast)
    V = Constants.operands(V.as<ConstantId>())[0];
  return V.as<VariableId>();
}

const AttributeGroup *Module::findAttributes(AttributeListId List,
                                             uint32_t Slot) const {
  if (!List)
    return nullptr;
  const AttributeList &Groups = AttributeLists[List];
  auto Found = std::partition_point(
      Groups.begin(), Groups.end(),
      [&](AttributeGroupId G) { return AttributeGroups[G].Slot < Slot; });
  if (Found == Groups.end() || AttributeGroups[*Found].Slot != Slot)
    return nullptr;
  return &AttributeGroups[*Found];
}

Span<MetadataId> Module::findNamed(std::string_view Name) const {
  for (const NamedMetadata &Each : Named)
    if (Each.Name == Name)
      return Each.Nodes;
  return {};
}

AttachmentKindId Module::getAttachmentKind(std::string_view Name) {
  for (AttachmentKindId Each : AttachmentKinds.ids())
    if (AttachmentKinds[Each] == Name)
      return Each;
  return AttachmentKinds.add(std::string(Name));
}

} // namespace dxilgen::code
