#include "State.h"
#include "dxilgen/Core/Code/Graph.h"
#include "dxilgen/Core/Code/OpViews.h"

namespace dxilgen::build {

using code::MetadataId;
using code::MetadataKind;

static MetadataId getFile(State &S) {
  MetadataId &Own = S.Debug.Files[S.Debug.Here.File];
  if (!Own)
    Own = code::addDebugNode(S.M, MetadataKind::File)
              .setText("filename", S.Debug.Here.File)
              .set("directory", S.M.Metadata.addString(""));
  return Own;
}

static MetadataId getUnit(State &S) {
  constexpr uint64_t FullDebug = 1;
  if (!S.Debug.Unit)
    S.Debug.Unit =
        code::addDebugNode(S.M, MetadataKind::CompileUnit, /*IsDistinct=*/true)
            .set("language", code::CPlusPlusLanguage)
            .set("file", getFile(S))
            .setText("producer", BuilderProducer)
            .set("emissionKind", FullDebug);
  return S.Debug.Unit;
}

/// A function starts at the first location that it is given.
static MetadataId addSubprogram(State &S) {
  getUnit(S);
  const MetadataId Type =
      code::addDebugNode(S.M, MetadataKind::SubroutineType)
          .set("types", S.M.Metadata.addTuple({MetadataId()}));
  return S.Debug.Subprograms.emplace_back(
      code::addDebugNode(S.M, MetadataKind::Subprogram)
          .setText("name", S.M.Functions[S.Current].Name)
          .set("scope", getFile(S))
          .set("file", getFile(S))
          .set("line", S.Debug.Here.Line)
          .set("scopeLine", S.Debug.Here.Line)
          .set("type", Type)
          .set("isLocal", S.M.Functions[S.Current].isLocal())
          .set("isDefinition", true)
          .set("function", S.M.Metadata.addConstant(S.Current)));
}

MetadataId getLocation(State &S) {
  DebugState &All = S.Debug;
  if (All.Location && All.LocationIn == S.Current)
    return All.Location;
  FunctionDebugInfo &Own = S.function().Debug;
  MetadataId &Scope = Own.Scopes[All.Here.File];
  if (!Own.Subprogram)
    Scope = Own.Subprogram = addSubprogram(S);
  if (!Scope)
    Scope = code::addDebugNode(S.M, MetadataKind::LexicalBlockFile)
                .set("scope", Own.Subprogram)
                .set("file", getFile(S));
  All.LocationIn = S.Current;
  // LLVM keeps a column in 16 bits.
  return All.Location = S.M.Metadata.addLocation(
             {All.Here.Line, All.Here.Column > UINT16_MAX ? 0 : All.Here.Column,
              Scope});
}

static MetadataId getType(State &S, DataType T) {
  if (MetadataId Known = S.Debug.Types[{T.Component, T.Count}])
    return Known;
  const auto [Name, Bits, Encoding] =
      describeScalar(T.Component, S.Target.Native16Bit);
  MetadataId Own;
  if (T.Count == 1) {
    Own = code::addBasicType(S.M, Name, Bits, Encoding);
  } else {
    Own = code::addDebugNode(S.M, MetadataKind::CompositeType)
              .set("size", Bits * T.Count);
    code::describeVector(S.M, Own, getType(S, {T.Component}), Name, Bits,
                         T.Count);
  }
  return S.Debug.Types[{T.Component, T.Count}] = Own;
}

/// The type of \p Count scalars of the type \p Scalar, as items of the type \p
/// T. Nothing after a failure.
static MetadataId describeItems(State &S, std::string_view Name, DataType T,
                                TypeId Scalar, uint64_t Count, bool IsArray) {
  const TypeId Wanted = S.getScalar(T);
  S.fail(checkVariableName(Name, S.Debug.Here.Line));
  if (!S.Failed && (Scalar != Wanted || Count % T.Count))
    S.fail("'{0}' is {1} x {2}, which is no whole number of {3} x {4}", Name,
           Count, S.describe(Scalar), +T.Count, S.describe(Wanted));
  if (S.Failed)
    return {};
  const MetadataId Item = getType(S, T);
  if (Count == T.Count && !IsArray)
    return Item;
  const MetadataId Range = code::addDebugNode(S.M, MetadataKind::Subrange)
                               .set("count", Count / T.Count);
  return code::addDebugNode(S.M, MetadataKind::CompositeType)
      .set("tag", code::ArrayTag)
      .set("baseType", Item)
      .set("size", Count / T.Count * S.M.Metadata.number(Item, "size"))
      .set("align", S.M.Metadata.number(Item, "align"))
      .set("elements", S.M.Metadata.addTuple({Range}));
}

static code::DebugNode addVariableNode(State &S, MetadataKind Kind,
                                       std::string_view Name, MetadataId Type) {
  return code::addDebugNode(S.M, Kind)
      .setText("name", Name)
      .set("file", getFile(S))
      .set("line", S.Debug.Here.Line)
      .set("type", Type);
}

/// A marker for all of a new local variable, without a subject.
static code::DebugMarker declareLocal(State &S, std::string_view Name,
                                      MetadataId Type) {
  const MetadataId At = getLocation(S);
  const MetadataId Own =
      addVariableNode(S, MetadataKind::LocalVariable, Name, Type)
          .set("tag", code::AutoVariableTag)
          .set("scope", S.M.Metadata.location(At).Scope);
  return {false,
          {},
          Own,
          S.M.Metadata.addDebugNode(MetadataKind::Expression, {}),
          At};
}

/// One for each lane. Empty after a failure.
static std::vector<code::DebugMarker>
declareLanes(State &S, std::string_view Name, DataType T, const Lanes &Group) {
  if (code::countWith(Group, &TypedValue::Type, Group[0].Type) != Group.size())
    S.fail("the lanes of '{0}' must have one type", Name);
  const MetadataId Type =
      describeItems(S, Name, T, Group[0].Type, Group.size(), /*IsArray=*/false);
  if (S.Failed)
    return {};
  std::vector<code::DebugMarker> All(Group.size(), declareLocal(S, Name, Type));
  const uint64_t Bits = S.M.Metadata.number(Type, "size") / Group.size();
  for (size_t I = 0; Group.size() > 1 && I != Group.size(); ++I)
    All[I].Expression = S.M.Metadata.addDebugNode(
        MetadataKind::Expression, {code::BitPieceOperation, I * Bits, Bits});
  return All;
}

/// Before \p Before, or else at the end of the current block.
static void placeMarker(State &S, code::DebugMarker Marker, code::Value Subject,
                        InstId Before = {}) {
  const FunctionId Callee = code::declareMarker(S.M, Marker.IsDeclare);
  S.Functions.resize(S.M.Functions.size());
  Marker.Subject = Subject;
  code::addMarker(S.M, S.body(), S.CurrentBlock, Before, Callee, Marker);
  S.function().Calls.resize(S.body().countInstIds(), S.Call);
}

void noteAssignment(State &S, uint32_t Number, code::Value V) {
  if (const code::DebugMarker *Marker = code::findIn(S.Debug.Lanes, Number))
    placeMarker(S, *Marker, V);
}

/// A variable need not have a value wherever it is named.
static void forgetLostValues(State &S) {
  code::Body &Code = S.body();
  const code::Dominators Tree(code::Graph(Code), (*Code.blocks()).Index);
  Code.forEachInstruction([&](InstId I) {
    const InstId Source = code::isDebugMarker(S.M, Code, I)
                              ? Code.operands(I)[0].as<InstId>()
                              : InstId();
    if (Source &&
        (!Code.parent(Source) ||
         !Tree.dominates(Code.parent(Source).Index, Code.parent(I).Index)))
      Code.setOperand(I, 0, S.undef(Code[Source].Type).V);
  });
}

static void describePhis(State &S) {
  for (auto [Phi, Number] : std::exchange(S.function().Debug.Phis, {})) {
    if (!S.body().parent(Phi))
      continue;
    InstId After = Phi;
    while (S.body()[After].Kind == InstKind::Phi)
      After = S.body().next(After);
    placeMarker(S, S.Debug.Lanes[Number], Phi, After);
  }
}

void finishDebugInfo(State &S) {
  const DebugState &All = S.Debug;
  if (!All.Unit && !All.Embedded.Files.empty()) {
    S.Debug.Here.File = All.Embedded.MainFile;
    getUnit(S);
  }
  if (!All.Unit)
    return;
  for (FunctionId F : S.M.Functions.ids())
    if (S.Functions[F].Debug.Subprogram) {
      S.Current = F;
      describePhis(S);
      forgetLostValues(S);
    }
  S.Current = {};
  code::DebugNode(S.M.Metadata, All.Unit)
      .set("subprograms", S.M.Metadata.addTuple(All.Subprograms))
      .set("globals", S.M.Metadata.addTuple(All.Globals));
  S.M.Named.push_back({code::CompileUnitsName, {All.Unit}});
  code::writeSources(S.M, All.Embedded);
}

//===--- The user's calls -------------------------------------------------===//

void Builder::setLocation(std::string_view File, uint32_t Line,
                          uint32_t Column) {
  State &S = *Self;
  if (!S.begin("setLocation") || S.fail(checkLocation(File, Line)))
    return;
  S.Debug.Here = {std::string(File), Line, Column};
  S.Debug.Location = {};
}

void Builder::embedSource(std::string_view File, std::string_view Text) {
  State &S = *Self;
  if (S.begin("embedSource"))
    S.fail(addSource(S.Debug.Embedded, File, Text));
}

Variable Builder::variable(Value Initial, std::string_view Name, DataType T) {
  State &S = *Self;
  const Variable New = variable(Initial);
  if (S.Failed)
    return New;
  const Lanes Group = S.get(Initial);
  const uint32_t First = S.Variables.back().First;
  const std::vector<code::DebugMarker> Markers =
      declareLanes(S, Name, T, Group);
  for (auto [I, Marker] : code::enumerate(Markers)) {
    S.Debug.Lanes[First + I] = Marker;
    placeMarker(S, Marker, Group[I].V);
  }
  return S.Failed ? Variable{PoisonId} : New;
}

static void nameArray(State &S, TypedValue Pointer, std::string_view Name,
                      DataType T) {
  const TypeId Array = S.M.Types.pointee(Pointer.Type);
  const MetadataId Type =
      describeItems(S, Name, T, S.M.Types.elements(Array)[0],
                    S.M.Types[Array].Number, /*IsArray=*/true);
  if (S.Failed)
    return;
  if (Pointer.V.isGlobal()) {
    S.Debug.Globals.push_back(
        addVariableNode(S, MetadataKind::GlobalVariable, Name, Type)
            .set("scope", getUnit(S))
            .set("isDefinition", true)
            .set("variable", S.M.Metadata.addConstant(Pointer.V)));
    return;
  }
  code::DebugMarker Marker = declareLocal(S, Name, Type);
  Marker.IsDeclare = true;
  placeMarker(S, Marker, Pointer.V);
}

void Builder::name(Value V, std::string_view Name, DataType T) {
  State &S = *Self;
  S.begin("name");
  const Lanes Group = S.get(V);
  if (S.Failed)
    return;
  // Shared memory may be named before there is any function.
  const bool IsArray = S.Values[V.Id - FirstId].ItemLanes;
  if (!(IsArray && Group[0].V.isGlobal()) && !S.beginCode("name"))
    return;
  if (IsArray)
    return nameArray(S, Group[0], Name, T);
  const std::vector<code::DebugMarker> Markers =
      declareLanes(S, Name, T, Group);
  for (auto [I, Marker] : code::enumerate(Markers))
    placeMarker(S, Marker, Group[I].V);
}

} // namespace dxilgen::build
