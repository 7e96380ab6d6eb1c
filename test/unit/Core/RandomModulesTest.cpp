// Random modules, most of them invalid, survive writing and reading.

#include "CoreTest.h"
#include "dxilgen/Core/Code/Typing.h"
#include <random>
#include <set>

using namespace dxilgen::code;

namespace {

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  Module make() {
    addTypes();
    for (int I = 0; I != 6; ++I)
      addGlobals();
    for (int I = 0; I != 60; ++I)
      addConstant();
    for (Variable &V : M.Variables)
      V.Initializer = below(2) ? constantOf(M.Types.pointee(V.Type)) : Value();
    addMetadata();
    for (Function &F : M.Functions)
      if (F.IsDefined)
        addBody(F);
    return std::move(M);
  }

private:
  uint64_t below(uint64_t Limit) { return Random() % Limit; }
  /// Of any length, with short ones as likely as long.
  uint64_t number() { return Random() >> below(64); }
  template <typename T> T pick(const std::vector<T> &From) {
    return From[below(From.size())];
  }
  template <typename Enum> Enum between(Enum First, Enum Last) {
    return Enum(uint64_t(First) + below(uint64_t(Last) - uint64_t(First) + 1));
  }
  std::string name() {
    std::string Name(below(5), 0);
    for (char &C : Name)
      C = char(below(4) ? 'a' + below(26) : 1 + below(255));
    return Name;
  }

  void addTypes() {
    for (unsigned Width : {1, 8, 32, 33, 64, 130})
      Types.push_back(M.Types.getInteger(Width));
    for (TypeClass Class :
         {TypeClass::Half, TypeClass::Float, TypeClass::Double})
      Types.push_back(M.Types.get(Class));
    for (int I = 0; I != 3; ++I)
      Types.push_back(M.Types.getVector(Types[below(9)], 1 + below(3)));
    for (int I = 0; I != 2; ++I)
      Types.insert(Types.end(), {M.Types.getArray(pick(Types), below(4)),
                                 M.Types.getPointer(pick(Types), below(4)),
                                 M.Types.getStruct({pick(Types)}, below(2)),
                                 M.Types.createStruct(
                                     std::string(I, '#') + name(),
                                     {pick(Types), pick(Types)}, below(2))});
  }

  AttributeListId addAttributes() {
    AttributeList List;
    for (uint32_t Slot :
         {AttributeGroup::OfResult, AttributeGroup::ofParameter(0),
          AttributeGroup::OfFunction}) {
      Attribute A{between(AttributeKind(0), AttributeKind::String)};
      A.Number = hasNumber(A.Kind) ? number() : 0;
      if (below(2))
        List.push_back(M.AttributeGroups.add(
            {Slot, {A, {AttributeKind::String, 0, name(), name()}}}));
    }
    return List.empty() ? AttributeListId() : M.AttributeLists.add(List);
  }

  void describe(Global &G, TypeId Address) {
    G.Name = name();
    G.Type = Address;
    G.Link = pick<Linkage>(
        {Linkage::External, Linkage::Internal, Linkage::LinkOnceODR});
    G.Align.Code = below(Alignment::MaxCode + 1);
    if (below(2))
      return;
    G.Visible = between(Visibility::Default, Visibility::Protected);
    G.HasUnnamedAddress = below(2);
    G.Section = M.Sections.add(name());
    G.Group =
        M.Comdats.add({name(), between(ComdatKind::Any, ComdatKind::SameSize)});
  }

  void addGlobals() {
    Variable V;
    describe(V, M.Types.getPointer(pick(Types), below(4)));
    V.IsConstant = below(2);
    Values.push_back({M.Variables.add(V), V.Type});

    Function F;
    std::vector<TypeId> Signature{below(2) ? pick(Types) : TypeTable::Void};
    while (below(3))
      Signature.push_back(below(4) ? pick(Types)
                                   : M.Types.get(TypeClass::Metadata));
    describe(F, M.Types.getPointer(M.Types.getFunction(Signature, !below(4))));
    F.IsDefined = below(2);
    F.Attributes = addAttributes();
    Values.push_back({M.Functions.add(F), F.Type});
  }

  Value constantOf(TypeId T) {
    if (!below(8))
      return below(2) ? M.Constants.getUndef(T)
                      : M.Constants.getZero(M.Types, T);
    if (M.Types[T].width())
      return M.Constants.getScalar(M.Types, T, below(2) ? number() : ~number());
    std::vector<Value> Members;
    while (TypeId Member = M.Types.member(T, Members.size()))
      Members.push_back(constantOf(Member));
    return M.Constants.getAggregate(M.Types, T, Members);
  }

  Value valueOf(TypeId T) {
    for (int Try = 0; Try != 20; ++Try)
      if (TypedValue Some = pick(Values); Some.Type == T)
        return Some.V;
    return constantOf(T);
  }

  /// Tries operands until they fit. If none do, the result has no type.
  Instruction choose(InstKind Kind, std::vector<Value> &Operands) {
    Instruction I(Kind, {});
    for (int Try = 0; Try != 100 && !I.Type; ++Try) {
      std::vector<TypedValue> Typed(isCast(Kind) ? 1 : below(4));
      Operands.clear();
      for (TypedValue &Operand : Typed) {
        Operand = pick(Values);
        if (&Operand != Typed.data() && below(2))
          Operand = {valueOf((&Operand)[-1].Type), (&Operand)[-1].Type};
        if (Kind >= InstKind::ExtractValue && &Operand == &Typed.back())
          Operand = {MemberId(0), {}};
        Operands.push_back(Operand.V);
      }
      I.Type = isCast(Kind) ? pick(Types) : inferType(M, M.Types, Kind, Typed);
    }
    if (Kind == InstKind::ICmp)
      I.Test = between(Predicate::EQ, Predicate::SLE);
    else if (Kind == InstKind::FCmp)
      I.Test = between(Predicate::False, Predicate::True);
    else if (Kind == InstKind::Add)
      I.Flags = below(4);
    return I;
  }

  void addConstant() {
    TypeId T = pick(Types);
    Values.push_back({constantOf(T), T});
    InstKind Kind =
        below(2) ? between(InstKind::Add, InstKind::Select)
                 : pick<InstKind>(
                       {InstKind::GetElementPtr, InstKind::ExtractElement,
                        InstKind::InsertElement, InstKind::ShuffleVector});
    std::vector<Value> Operands;
    if (Instruction Like = choose(Kind, Operands); Like.Type && !below(3))
      Values.push_back({M.Constants.getExpression(Like, Operands), Like.Type});
  }

  MetadataId addDebugNode() {
    MetadataKind Kind =
        between(MetadataKind::Location, MetadataKind::Expression);
    Span<DebugField> Fields = getNodeShape(Kind).Fields;
    std::vector<uint64_t> Numbers(Fields.empty() ? below(4) : Fields.size(),
                                  number());
    for (const DebugField &Field : Fields) {
      MetadataId Some = Field.Holds == DebugField::Text
                            ? M.Metadata.addString(name())
                            : pick(Nodes);
      Numbers[Field.Position] = Field.holdsMetadata()
                                    ? MetadataTable::toField(Some)
                                : below(2) ? number()
                                           : ~number();
    }
    return M.Metadata.addDebugNode(Kind, Numbers, below(2));
  }

  void addMetadata() {
    for (const char *Kind : {"own", "range"})
      M.AttachmentKinds.add(Kind);
    MetadataId Loop = M.Metadata.addTuple({MetadataId()}, /*IsDistinct=*/true);
    Nodes = {Loop};
    for (int I = 0; I != 10; ++I) {
      Nodes.push_back(
          M.Metadata.addTuple({pick(Nodes),
                               {},
                               M.Metadata.addConstant(pick(Values).V),
                               M.Metadata.addString(name())},
                              below(2)));
      Nodes.push_back(addDebugNode());
    }
    M.Metadata.setOperand(Loop, 0, pick(Nodes));
    M.Named.push_back({"n" + name(), {pick(Nodes), pick(Nodes)}});
  }

  Instruction chooseCall(std::vector<Value> &Operands) {
    FunctionId Callee(below(M.Functions.size()));
    Span<TypeId> Own = M.signatureOf(M.Functions[Callee]);
    std::vector<TypeId> Signature(Own.begin(), Own.end());
    for (TypeId T : Span<TypeId>(Signature).dropFront())
      Operands.push_back(M.Types[T].holdsData() ? valueOf(T)
                         : below(2)             ? pick(Nodes)
                                                : pick(Values).V);
    if (M.Types[M.Types.pointee(M.typeOf(Callee))].IsVarArg)
      Operands.push_back(pick(Values).V);
    Operands.emplace_back(Callee);
    Instruction I(InstKind::Call, Signature[0]);
    I.Attributes = below(2) ? addAttributes() : AttributeListId();
    I.Flags = pick<uint16_t>({0, Tail, MustTail});
    return I;
  }

  Instruction chooseInstruction(const std::vector<BlockId> &Blocks,
                                std::vector<Value> &Operands) {
    InstKind Kind = between(below(2) ? InstKind::Add : InstKind::ICmp,
                            InstKind::InsertValue);
    if (Kind == InstKind::Call)
      return chooseCall(Operands);
    if (Kind == InstKind::Phi) {
      TypeId T = pick(Types);
      Operands = {valueOf(T), pick(Blocks), valueOf(T), pick(Blocks)};
      return {Kind, T};
    }
    if (Kind == InstKind::Alloca) {
      Operands = {valueOf(M.Types.getInteger(32))};
      return {Kind, M.Types.getPointer(pick(Types))};
    }
    Instruction I = choose(Kind, Operands);
    bool IsAccess = Kind == InstKind::Load || Kind == InstKind::Store;
    if (IsAccess)
      I.Align.Code = below(8);
    if (IsAccess ? below(2)
                 : Kind >= InstKind::Fence && Kind <= InstKind::AtomicRMW)
      I.Order = between(Ordering::Unordered, Ordering::SequentiallyConsistent);
    if (Kind == InstKind::CmpXchg)
      I.FailureOrder = Ordering::Monotonic;
    if (Kind == InstKind::FMul)
      I.Flags = below(32) * Fast;
    return I;
  }

  void addTerminator(Body &Code, BlockId B,
                     const std::vector<BlockId> &Blocks) {
    const std::pair<InstKind, std::vector<Value>> Choices[] = {
        {InstKind::Unreachable, {}},
        {InstKind::Ret, {pick(Values).V}},
        {InstKind::Br, {pick(Blocks)}},
        {InstKind::Br,
         {valueOf(M.Types.getInteger(1)), pick(Blocks), pick(Blocks)}},
        {InstKind::Switch,
         {valueOf(M.Types.getInteger(8)), pick(Blocks),
          M.getInteger(8, number()), pick(Blocks)}}};
    const auto &[Kind, Operands] = Choices[below(std::size(Choices))];
    Code.append(B, {Kind, TypeTable::Void}, Operands);
  }

  /// Each instruction goes anywhere, so many use values that come later.
  void addBody(Function &F) {
    const size_t NumModuleValues = Values.size();
    Body &Code = F.Code;
    for (uint32_t I = 1; I != M.signatureOf(F).size(); ++I)
      if (TypeId T = M.signatureOf(F)[I]; M.Types[T].holdsData())
        Values.push_back({ArgumentId(I - 1), T});
    std::vector<BlockId> Blocks{Code.addBlock()};
    while (below(4))
      Blocks.push_back(Code.addBlock(pick(Blocks)));
    for (BlockId B : Blocks) {
      addTerminator(Code, B, Blocks);
      Code.setName(B, name());
    }
    for (int Round = 0; Round != 60; ++Round) {
      std::vector<Value> Operands;
      Instruction New = chooseInstruction(Blocks, Operands);
      if (!New.Type)
        continue;
      if (below(2))
        New.Location = M.Metadata.addLocation(
            {uint32_t(below(2)), 1, Nodes[below(2)], {}});
      InstId I =
          Code.insertBefore(InstId(below(Code.countInstIds())), New, Operands);
      if (!below(4))
        Code.setAttachments(I, {{AttachmentKindId(0), pick(Nodes)},
                                {AttachmentKindId(1), pick(Nodes)}});
      if (New.Type == TypeTable::Void)
        continue;
      Code.setName(I, below(4) ? "" : name());
      Values.insert(Values.end(), 3, {I, New.Type});
    }
    Values.resize(NumModuleValues);
  }

  std::mt19937_64 Random;
  Module M;
  std::vector<TypeId> Types;
  std::vector<TypedValue> Values;
  std::vector<MetadataId> Nodes;
};

TEST(RandomModules, SurviveWritingAndReading) {
  std::set<InstKind> Seen;
  for (unsigned Seed = 0; Seed != 150; ++Seed) {
    SCOPED_TRACE(Seed);
    Module First = Generator(Seed).make();
    std::string Bitcode = must(writeModule(First));
    Module Second = must(readModule(Bitcode));
    ASSERT_EQ(must(print(Second)), must(print(First)));
    ASSERT_TRUE(must(writeModule(Second)) == Bitcode);
    for (const Function &F : Second.Functions)
      F.Code.forEachInstruction([&](InstId I) { Seen.insert(F.Code[I].Kind); });
  }
  EXPECT_EQ(Seen.size(), size_t(InstKind::InsertValue) + 1);
}

} // namespace
