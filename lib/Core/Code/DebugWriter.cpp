#include "dxilgen/Core/Code/DebugWriter.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

DebugNode &DebugNode::set(std::string_view Field, uint64_t Number) {
  All.setField(Id, getNodeShape(All[Id].Kind).find(Field)->Position, Number);
  return *this;
}

DebugNode &DebugNode::setText(std::string_view Field, std::string_view Text) {
  return set(Field, Text.empty() ? MetadataId() : All.addString(Text));
}

DebugNode addDebugNode(Module &M, MetadataKind Kind, bool IsDistinct) {
  const std::vector<uint64_t> Zeros(getNodeShape(Kind).Fields.size());
  return {M.Metadata, M.Metadata.addDebugNode(Kind, Zeros, IsDistinct)};
}

MetadataId addBasicType(Module &M, std::string_view Name, uint64_t Bits,
                        DwarfNumber Encoding) {
  return addDebugNode(M, MetadataKind::BasicType)
      .set("tag", BaseTypeTag)
      .setText("name", Name)
      .set("size", Bits)
      .set("align", Bits)
      .set("encoding", Encoding);
}

void describeVector(Module &M, MetadataId Node, MetadataId Element,
                    std::string_view ElementName, uint64_t ElementBits,
                    uint32_t Length) {
  constexpr uint64_t Public = 3;
  constexpr std::string_view Letters = "xyzw";
  std::vector<MetadataId> Members;
  for (uint32_t I = 0; I != Length; ++I)
    Members.push_back(addDebugNode(M, MetadataKind::DerivedType)
                          .set("tag", MemberTag)
                          .setText("name", Length > Letters.size()
                                               ? format("c{0}", I)
                                               : std::string(1, Letters[I]))
                          .set("scope", Node)
                          .set("baseType", Element)
                          .set("size", ElementBits)
                          .set("align", ElementBits)
                          .set("offset", I * ElementBits)
                          .set("flags", Public));
  const MetadataId Type = addDebugNode(M, MetadataKind::TemplateTypeParameter)
                              .setText("name", "element")
                              .set("type", Element);
  const MetadataId Count =
      addDebugNode(M, MetadataKind::TemplateValueParameter)
          .set("tag", ValueParameterTag)
          .setText("name", "element_count")
          .set("type", addBasicType(M, "int", 32, SignedEncoding))
          .set("value", M.Metadata.addConstant(M.getInteger(32, Length)));
  DebugNode(M.Metadata, Node)
      .set("tag", ClassTag)
      .setText("name", format("vector<{0}, {1}>", ElementName, Length))
      .set("align", ElementBits)
      .set("elements", M.Metadata.addTuple(Members))
      .set("templateParams", M.Metadata.addTuple({Type, Count}));
}

FunctionId declareMarker(Module &M, bool IsDeclare) {
  const TypeId Node = M.Types.get(TypeClass::Metadata);
  std::vector<TypeId> Signature{TypeTable::Void, Node, Node, Node};
  if (!IsDeclare)
    Signature.insert(Signature.begin() + 2, M.Types.getInteger(64));
  Function New{{IsDeclare ? "llvm.dbg.declare" : "llvm.dbg.value",
                M.Types.getPointer(M.Types.getFunction(Signature))}};
  for (FunctionId F : M.Functions.ids())
    if (M.Functions[F].Name == New.Name && M.Functions[F].Type == New.Type)
      return F;
  New.Attributes = M.AttributeLists.add({M.AttributeGroups.add(
      {AttributeGroup::OfFunction,
       {{AttributeKind::NoUnwind}, {AttributeKind::ReadNone}}})});
  return M.Functions.add(std::move(New));
}

void addMarker(Module &M, Body &Code, BlockId Block, InstId Before,
               FunctionId Callee, const DebugMarker &Marker) {
  std::vector<Value> Operands{Marker.Subject, Marker.Variable,
                              Marker.Expression, Callee};
  if (const TypeId Word = M.Types.getInteger(32); !Marker.Subject)
    Operands[0] = M.Constants.getUndef(
        Marker.IsDeclare ? M.Types.getPointer(Word) : Word);
  if (!Marker.IsDeclare)
    Operands.insert(Operands.begin() + 1, M.getInteger(64, 0));
  Instruction Call(InstKind::Call, TypeTable::Void);
  Call.Location = Marker.Location;
  const InstId New = Before ? Code.insertBefore(Before, Call, Operands)
                            : Code.append(Block, Call, Operands);
  if (Marker.Layout)
    Code.setAttachments(
        New, {{M.getAttachmentKind(spec::kDxilVariableDebugLayoutMDName),
               Marker.Layout}});
}

void addDebugVersion(Module &M) {
  auto AddFlag = [&](const char *Name, uint32_t Version) {
    constexpr uint32_t WarnsIfDifferent = 2;
    return M.Metadata.addTuple(
        {M.Metadata.addConstant(M.getInteger(32, WarnsIfDifferent)),
         M.Metadata.addString(Name),
         M.Metadata.addConstant(M.getInteger(32, Version))});
  };
  M.Named.push_back(
      {"llvm.module.flags",
       {AddFlag("Dwarf Version", 4), AddFlag("Debug Info Version", 3)}});
}

} // namespace dxilgen::code
