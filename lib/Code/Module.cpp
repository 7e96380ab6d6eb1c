#include "dxilgen/Code/Module.h"

namespace dxilgen::code {

const Global &Module::global(Value V) const {
  if (V.is<VariableId>())
    return Variables[V.as<VariableId>()];
  return Functions[V.as<FunctionId>()];
}

TypeId Module::typeOf(Value V) const {
  if (ConstantId C = V.as<ConstantId>())
    return Constants[C].Type;
  return V.isGlobal() ? global(V).Type : TypeId();
}

TypeId Module::typeOf(const Function &F, Value V) const {
  if (InstId I = V.as<InstId>())
    return F.Code[I].Type;
  return V.is<ArgumentId>() ? signatureOf(F)[1 + V.index()] : typeOf(V);
}

std::optional<uint64_t> Module::findInteger(Value V) const {
  ConstantId C = V.as<ConstantId>();
  if (!C || Constants[C].Kind != ConstantKind::Scalar ||
      !Types[Constants[C].Type].is(TypeClass::Integer))
    return std::nullopt;
  return Constants[C].Bits;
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

} // namespace dxilgen::code
