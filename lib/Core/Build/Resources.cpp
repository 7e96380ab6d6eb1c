// Declares resources, makes their handles, and in the end binds them.

#include "State.h"
#include <bit>

namespace dxilgen::build {

static TypeId getHandleType(State &S) {
  TypeId T = S.I32;
  S.fail(
      S.Typing
          .resolve(getOpCodeProperty(OpCode::CreateHandle)->getResultType(), {})
          .moveInto(T));
  return T;
}

/// The struct that HLSL would have for one resource.
static TypeId createResourceType(State &S, const DeclaredResource &R) {
  const ResourceDeclaration &D = R.Given;
  TypeId T = S.I32;
  if (D.Contents) {
    if (code::Fault Wrong =
            S.Symbols.declare(R.Record, *D.Contents, S.Target.Native16Bit)
                .moveInto(T))
      S.fail(std::move(*Wrong).after(format("'{0}' ", D.Name)));
    return T;
  }
  std::string Name = R.Record.getTypeName();
  // The validator reads a typed resource's element from the first field.
  if (getShape(D.Kind).IsTyped) {
    T = S.getScalar(D.Item);
    T = D.Item.Count == 1 ? T : S.M.Types.getVector(T, D.Item.Count);
    Name +=
        format(D.Item.Count == 1 ? "<{0}>" : "<{0}{1}>",
               spec::findComponentFormat(D.Item.Component)->Hlsl, D.Item.Count);
  }
  TypeId &Known = S.ResourceTypes[Name];
  if (!Known)
    Known = S.M.Types.createStruct(S.Symbols.takeName(Name), {T});
  return Known;
}

/// The bytes of the widest scalar. Members that take no space cannot make the
/// walk long.
static uint32_t findAlignment(const Layout &L) {
  if (L.kind() == Layout::Kind::Scalar)
    return L.size();
  uint32_t Widest = L.count() && L.size() ? findAlignment(L.element()) : 1;
  for (const LayoutField *Field : L.fieldsByOffset())
    Widest = std::max(Widest, findAlignment(Field->Type));
  return Widest;
}

/// \p T, with handles in the place of what its arrays hold.
static TypeId withHandles(State &S, TypeId T) {
  if (!S.M.Types[T].is(TypeClass::Array))
    return getHandleType(S);
  TypeId Element = withHandles(S, S.M.Types.elements(T)[0]);
  return S.M.Types.getArray(Element, S.M.Types[T].Number);
}

/// A library names a resource by a variable. From shader model 6.6 that holds
/// handles.
static void addSymbol(State &S, DeclaredResource &R) {
  code::Variable New;
  New.Name = R.Given.Name;
  while (checkFunctionName(New.Name, S.Globals.contains(New.Name)))
    New.Name.insert(0, "resource.");
  New.IsConstant = true;
  R.Symbol =
      addGlobal(S, New,
                S.Info.hasModel(6) ? withHandles(S, R.Declared) : R.Declared, 0)
          .V.as<code::VariableId>();
}

Resource Builder::resource(const ResourceDeclaration &D, Type Symbol) {
  return declare("resource", D, Symbol);
}

Resource Builder::declare(const char *Call, const ResourceDeclaration &Given,
                          Type Symbol) {
  State &S = *Self;
  S.begin(Call);
  DeclaredResource R{repack(Given), {}};
  const ResourceDeclaration &D = R.Given;
  if (code::Fault Wrong =
          checkDeclaration(D, S.Target, !S.ResourceNames.insert(D.Name).second))
    S.fail(std::move(*Wrong).after(format("'{0}' ", D.Name)));
  if (S.Failed)
    return {PoisonId};
  R.Record = createRecord(D);
  bool IsAligned = R.Record.Stride && D.Contents &&
                   D.Contents->kind() == Layout::Kind::Struct;
  R.Properties = R.Record.getProperties(
      getShape(D.Kind).IsTyped ? D.Item.Count : 0,
      IsAligned ? std::countr_zero(findAlignment(*D.Contents)) : 0);
  R.Declared = Symbol ? S.getData(Symbol) : createResourceType(S, R);
  if (!Symbol && D.Where.Count != 1)
    R.Declared = S.M.Types.getArray(
        R.Declared, D.Where.Count == Binding::Unbounded ? 0 : D.Where.Count);
  if (S.M.Types.name(S.M.Types.stripArrays(R.Declared)).empty())
    S.fail("the symbol's type must be a named struct, or arrays of one");
  if (S.Info.isLibrary() && !D.Where.InHeap)
    addSymbol(S, R);
  if (S.Failed)
    return {PoisonId};
  S.ResourceUses.push_back({uint32_t(S.Resources.size())});
  S.Resources.push_back(std::move(R));
  return S.name<Resource>(S.ResourceUses.size() - 1);
}

DeclaredResource &State::get(Resource R) {
  std::optional<uint32_t> At = find(R.Id, ResourceUses.size(), "resource");
  return At ? Resources[ResourceUses[*At].Declaration] : NoResource;
}

//===--- Handles ----------------------------------------------------------===//

static TypedValue getSymbol(const State &S, const DeclaredResource &R) {
  return {R.Symbol, S.M.Variables[R.Symbol].Type};
}

static TypedValue createForLibrary(State &S, const DeclaredResource &R,
                                   TypedValue Index, bool IsNonUniform) {
  TypedValue Place = getSymbol(S, R);
  if (S.M.Types[R.Declared].is(TypeClass::Array))
    Place = S.address(Place, {S.number(0), Index});
  if (IsNonUniform)
    S.mark(Place, spec::kDxilNonUniformAttributeMDName);
  return S.call(OpCode::CreateHandleForLib, {S.load(Place)});
}

static TypedValue createHandle(State &S, Resource Named, Value Given,
                               bool IsNonUniform) {
  const DeclaredResource &R = S.get(Named);
  const Binding &Where = R.Given.Where;
  if (!Given && Where.Count != 1)
    S.fail("'{0}' needs an index; call at()", R.Given.Name);
  TypedValue Index = Given ? S.getIndex("the index", Given) : S.number(0);
  if (Where.Count != Binding::Unbounded && S.M.findWord(Index.V) >= Where.Count)
    S.fail("'{0}' takes an index below {1}", R.Given.Name, Where.Count);
  if (S.Failed)
    return Index;
  IsNonUniform &= !code::Module::isConstant(Index.V);
  if (Where.InHeap)
    return S.call(OpCode::CreateHandleFromHeap,
                  {Index,
                   S.number(R.Record.Class == spec::ResourceClass::Sampler),
                   S.number(IsNonUniform)});
  if (S.Info.isLibrary())
    return createForLibrary(S, R, Index, IsNonUniform);
  TypedValue Handle =
      S.Info.hasModel(6) ? S.call(OpCode::CreateHandleFromBinding,
                                  {S.getRecord(OpCode::CreateHandleFromBinding,
                                               0, {0, 0, 0, 0}),
                                   Index, S.number(IsNonUniform)})
                         : S.call(OpCode::CreateHandle,
                                  {S.number(valueOf(R.Record.Class)),
                                   S.number(0), Index, S.number(IsNonUniform)});
  if (!S.Failed)
    S.HandleCalls.push_back({{S.Current, Handle.V.as<InstId>()},
                             S.ResourceUses[Named.Id - FirstId].Declaration});
  return Handle;
}

static TypedValue createAnnotated(State &S, Resource R, Value Index,
                                  bool IsNonUniform) {
  TypedValue Handle = createHandle(S, R, Index, IsNonUniform);
  auto [Basic, Detail] = S.get(R).Properties;
  return S.Info.hasModel(6)
             ? S.call(OpCode::AnnotateHandle,
                      {Handle,
                       S.getRecord(OpCode::AnnotateHandle, 1, {Basic, Detail})})
             : Handle;
}

TypedValue State::getHandle(Resource R) {
  get(R);
  if (Failed)
    return undef(I32);
  ResourceUse Use = ResourceUses[R.Id - FirstId];
  if (Use.Handle)
    return getOne(Use.Handle);
  if (const TypedValue *Known =
          code::findIn(function().Handles, Use.Declaration))
    return *Known;
  IsInPrologue = true;
  TypedValue Handle = createAnnotated(*this, R, {}, /*IsNonUniform=*/false);
  IsInPrologue = false;
  if (!Failed)
    function().Handles[Use.Declaration] = Handle;
  return Handle;
}

Resource Builder::at(Resource Array, Value Index, bool IsNonUniform) {
  State &S = *Self;
  S.beginCode("at");
  S.getIndex("the index", Index);
  Value Handle = S.give(createAnnotated(S, Array, Index, IsNonUniform));
  if (!S.Failed)
    S.ResourceUses.push_back(
        {S.ResourceUses[Array.Id - FirstId].Declaration, Handle});
  return S.name<Resource>(S.ResourceUses.size() - 1);
}

Value Builder::handle(Resource R) {
  Self->beginCode("handle");
  return Self->give(Self->getHandle(R));
}

Value Builder::plainHandle(Resource R, Value Index, bool IsNonUniform) {
  Self->beginCode("plainHandle");
  return Self->give(createHandle(*Self, R, Index, IsNonUniform));
}

Value Builder::symbol(Resource R) {
  State &S = *Self;
  S.begin("symbol");
  const DeclaredResource &Own = S.get(R);
  if (!Own.Symbol)
    S.fail("only a library's resources have symbols, and none in the heap has");
  return S.give(S.Failed ? S.undef(S.I32) : getSymbol(S, Own));
}

//===--- Binding ----------------------------------------------------------===//

/// The operation takes a register, where the call has had an index so far.
static void completeHandle(State &S, code::InstRef At,
                           const ResourceRecord &R) {
  const ResourceBinding &B = R.Binding;
  bool HasRange = S.Info.hasModel(6);
  code::Value Name = HasRange ? S.getRecord(OpCode::CreateHandleFromBinding, 0,
                                            {B.LowerBound, B.getUpperBound(),
                                             B.Space, valueOf(R.Class)})
                                    .V
                              : S.number(B.ID).V;
  code::Body &Code = S.M.Functions[At.In].Code;
  size_t Position = HasRange ? 1 : 2;
  code::Value Register = Code.operands(At.Id)[Position + 1];
  code::Instruction Sum(InstKind::Add, S.I32);
  Sum.Location = Code[At.Id].Location;
  if (std::optional<uint32_t> Known = S.M.findWord(Register))
    Register = S.number(B.LowerBound + *Known).V;
  else if (B.LowerBound)
    Register =
        Code.insertBefore(At.Id, Sum, {Register, S.number(B.LowerBound).V});
  Code.setOperand(At.Id, Position, Name);
  Code.setOperand(At.Id, Position + 1, Register);
}

void bindResources(State &S, bool KeepsUnused) {
  std::vector<std::pair<ResourceRecord *, Binding>> All;
  for (DeclaredResource &R : S.Resources)
    All.emplace_back(&R.Record, R.Given.Where);
  S.fail(assignDeclaredRegisters(All));
  for (const HandleCall &Call : S.HandleCalls)
    S.Resources[Call.Resource].IsUsed = true;
  for (DeclaredResource &R : S.Resources) {
    if (R.Given.Where.InHeap || !(R.IsUsed || R.Symbol || KeepsUnused))
      continue;
    TypeId Pointer = S.M.Types.getPointer(R.Declared);
    R.Record.Symbol =
        !R.Symbol ? S.undef(Pointer).V
        : getSymbol(S, R).Type == Pointer
            ? R.Symbol
            : S.cast(InstKind::BitCast, getSymbol(S, R), Pointer).V;
    std::vector<ResourceRecord> &OfClass = S.Info.Resources[R.Record.Class];
    R.Record.Binding.ID = uint32_t(OfClass.size());
    OfClass.push_back(R.Record);
  }
  for (const HandleCall &Call : S.HandleCalls)
    completeHandle(S, Call.At, S.Resources[Call.Resource].Record);
}

} // namespace dxilgen::build
