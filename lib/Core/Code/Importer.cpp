#include "dxilgen/Core/Code/Importer.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Support/Text.h"

namespace dxilgen::code {

Importer::Importer(const Module &From, Module &To, Others Globals)
    : From(From), To(To), Globals(Globals) {
  Types.resize(From.Types.size());
  Nodes.resize(From.Metadata.size());
  Groups.resize(From.AttributeGroups.size());
  AttributeLists.resize(From.AttributeLists.size());
  if (Globals == Others::Dropped)
    return;
  for (VariableId Id : To.Variables.ids())
    GlobalsByName.emplace(To.Variables[Id].Name, Id);
  for (FunctionId Id : To.Functions.ids())
    GlobalsByName.emplace(To.Functions[Id].Name, Id);
  GlobalsByName.erase("");
}

TypeId Importer::addStruct(TypeId T, Span<TypeId> Members) {
  for (; NumListedTypes != To.Types.size(); ++NumListedTypes)
    StructsByName.emplace(To.Types.name(TypeId(NumListedTypes)),
                          NumListedTypes);
  std::string Name(From.Types.name(T));
  TypeId *Same = Name.empty() ? nullptr : findIn(StructsByName, Name);
  if (Same && To.Types.elements(*Same) == Members)
    return *Same;
  for (size_t Suffix = StructsByName.size(); Same;
       Same = findIn(StructsByName, Name))
    Name = format("{0}.{1}", From.Types.name(T), Suffix++);
  return StructsByName[Name] =
             From.Types[T].IsOpaque
                 ? To.Types.createOpaqueStruct(Name)
                 : To.Types.createStruct(Name, Members, From.Types[T].IsPacked);
}

TypeId Importer::get(TypeId T) {
  if (Types[T])
    return Types[T];
  std::vector<TypeId> Parts;
  for (TypeId Part : From.Types.elements(T))
    Parts.push_back(get(Part));
  return Types[T] = From.Types[T].IsIdentified
                        ? addStruct(T, Parts)
                        : To.Types.get(From.Types[T], Parts);
}

void Importer::equate(TypeId Theirs, TypeId Ours) {
  Span<TypeId> A = From.Types.elements(Theirs), B = To.Types.elements(Ours);
  if (Types[Theirs] || !From.Types[Theirs].isAggregate() ||
      From.Types[Theirs].Class != To.Types[Ours].Class || A.size() != B.size())
    return;
  for (size_t I = 0; I != A.size(); ++I)
    equate(A[I], B[I]);
  if (From.Types[Theirs].is(TypeClass::Struct))
    Types[Theirs] = Ours;
}

FunctionId Importer::find(FunctionId F) const {
  const Value *Found = findIn(Values, Value(F).key());
  if (!Found)
    Found = findIn(GlobalsByName, From.Functions[F].Name);
  return Found ? Found->as<FunctionId>() : FunctionId();
}

AttributeListId Importer::get(AttributeListId List) {
  if (!List || AttributeLists[List])
    return List ? AttributeLists[List] : List;
  AttributeList Own;
  for (AttributeGroupId Group : From.AttributeLists[List]) {
    if (!Groups[Group])
      Groups[Group] = To.AttributeGroups.add(From.AttributeGroups[Group]);
    Own.push_back(Groups[Group]);
  }
  return AttributeLists[List] = To.AttributeLists.add(std::move(Own));
}

Value Importer::addGlobal(Value Theirs) {
  if (Globals == Others::Dropped)
    return {};
  const Global &Given = From.global(Theirs);
  if (const Value *Found = findIn(GlobalsByName, Given.Name))
    return *Found;
  Global Own{Given.Name, get(Given.Type)};
  Own.HasUnnamedAddress = Given.HasUnnamedAddress;
  Own.Align = Given.Align;
  if (VariableId Id = Theirs.as<VariableId>())
    return To.Variables.add({Own, From.Variables[Id].IsConstant});
  Function Declared{Own};
  Declared.Attributes = get(From.Functions[Theirs.as<FunctionId>()].Attributes);
  return To.Functions.add(std::move(Declared));
}

Value Importer::addConstant(ConstantId C) {
  const Constant &Given = From.Constants[C];
  TypeId T = get(Given.Type);
  std::vector<Value> Operands;
  for (Value Operand : From.Constants.operands(C))
    if (!Operands.emplace_back(get(Operand)))
      return {};
  switch (Given.Kind) {
  case ConstantKind::Undef:
    return To.Constants.getUndef(T);
  case ConstantKind::Scalar:
    return To.Constants.getScalar(To.Types, T, Given.Bits);
  case ConstantKind::Zero:
    return To.Constants.getZero(To.Types, T);
  case ConstantKind::Data:
    return To.Constants.getData(To.Types, T, From.Constants.data(C));
  case ConstantKind::Aggregate:
    return To.Constants.getAggregate(To.Types, T, Operands);
  case ConstantKind::Expression:
    break;
  }
  Instruction Like(Given.Operation, T);
  Like.Test = Given.Test;
  Like.Flags = Given.Flags;
  return To.Constants.getExpression(Like, Operands);
}

Value Importer::get(Value Constant) {
  if (const Value *Known = findIn(Values, Constant.key()))
    return *Known;
  Value New = Constant.isGlobal() ? addGlobal(Constant)
                                  : addConstant(Constant.as<ConstantId>());
  return Values[Constant.key()] = New;
}

/// A node is filled later, since it may be in a cycle.
MetadataId Importer::addMetadata(MetadataId MD,
                                 std::vector<MetadataId> &Unfilled) {
  if (!MD || Nodes[MD])
    return MD ? Nodes[MD] : MD;
  const Metadata &Given = From.Metadata[MD];
  if (Given.Kind == MetadataKind::Constant) {
    Value Own = get(From.Metadata.constant(MD));
    return Nodes[MD] = Own ? To.Metadata.addConstant(Own) : MetadataId();
  }
  if (!Given.isNode())
    return Nodes[MD] = To.Metadata.addString(From.Metadata.text(MD));
  Unfilled.push_back(MD);
  return Nodes[MD] = Given.isDebugNode()
                         ? To.Metadata.addDebugNode(Given.Kind,
                                                    From.Metadata.fields(MD),
                                                    Given.IsDistinct)
                         : To.Metadata.addTuple(From.Metadata.operands(MD),
                                                Given.IsDistinct);
}

MetadataId Importer::get(MetadataId Root) {
  std::vector<MetadataId> Unfilled;
  const MetadataId Own = addMetadata(Root, Unfilled);
  for (size_t I = 0; I != Unfilled.size(); ++I) {
    const MetadataId MD = Unfilled[I];
    for (auto [Position, Operand] : enumerate(From.Metadata.operands(MD))) {
      MetadataId Copy = addMetadata(Operand, Unfilled);
      To.Metadata.setOperand(Nodes[MD], Position, Copy);
    }
    if (!From.Metadata[MD].isDebugNode())
      continue;
    for (const DebugField &Field : getNodeShape(From.Metadata[MD].Kind).Fields)
      if (Field.holdsMetadata()) {
        MetadataId Copy = addMetadata(
            MetadataTable::fromField(From.Metadata.fields(MD)[Field.Position]),
            Unfilled);
        To.Metadata.setField(Nodes[MD], Field.Position,
                             MetadataTable::toField(Copy));
      }
  }
  return Own;
}

AttachmentKindId Importer::get(AttachmentKindId Kind) {
  AttachmentKindId &Own = Kinds[Kind.Index];
  return Own ? Own : Own = To.getAttachmentKind(From.AttachmentKinds[Kind]);
}

Body Importer::get(const Body &Given) {
  Body Code = Given;
  std::vector<Attachment> Attached;
  Code.forEachInstruction([&](InstId I) {
    Code[I].Type = get(Code[I].Type);
    Code[I].Attributes = get(Code[I].Attributes);
    Code[I].Location = get(Code[I].Location);
    for (auto [Position, Operand] : enumerate(Given.operands(I))) {
      if (!Operand.is<MetadataId>() && !Module::isConstant(Operand))
        continue;
      Value Own = Operand.is<MetadataId>() ? get(Operand.as<MetadataId>())
                                           : get(Operand);
      // Only a debugger's variable can refer to a global that is dropped.
      Code.setOperand(I, Position,
                      Own ? Own
                          : To.Constants.getUndef(To.Types.getInteger(32)));
    }
    Attached.clear();
    for (auto [Kind, Node] : Given.attachments(I))
      Attached.push_back({get(Kind), get(Node)});
    if (!Attached.empty())
      Code.setAttachments(I, Attached);
  });
  return Code;
}

} // namespace dxilgen::code
