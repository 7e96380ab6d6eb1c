// Carries debug information to a module that has the same code without it.

#include "dxilgen/Core/Code/DebugWriter.h"
#include "dxilgen/Core/Code/Importer.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

namespace {

/// Two functions of one name, and which instructions of theirs are the same.
struct FunctionPair {
  FunctionId Theirs, Ours;
  /// Nothing for a marker.
  Pool<InstId, InstId> Instructions = {};
};

} // namespace

static bool areAlike(const Module &From, const Body &Theirs, InstId A,
                     const Module &To, const Body &Ours, InstId B) {
  const FunctionId Left = findCallee(Theirs, A), Right = findCallee(Ours, B);
  return Theirs[A].Kind == Ours[B].Kind &&
         Theirs.operands(A).size() == Ours.operands(B).size() &&
         (!Left || !Right ||
          From.Functions[Left].Name == To.Functions[Right].Name);
}

static bool matchInstructions(const Module &From, const Module &To,
                              FunctionPair &Pair) {
  const Body &Theirs = From.Functions[Pair.Theirs].Code,
             &Ours = To.Functions[Pair.Ours].Code;
  std::vector<InstId> Rest;
  Ours.forEachInstruction([&](InstId I) { Rest.push_back(I); });
  Pair.Instructions.resize(Theirs.countInstIds());
  size_t Next = 0;
  for (BlockId B : Theirs.blocks())
    for (InstId I : Theirs.instructions(B)) {
      if (isDebugMarker(From, Theirs, I))
        continue;
      if (Next == Rest.size() ||
          !areAlike(From, Theirs, I, To, Ours, Rest[Next]))
        return false;
      Pair.Instructions[I] = Rest[Next++];
    }
  return Next == Rest.size();
}

static void copyIntoBody(const Module &From, Module &To, Importer &Copy,
                         const FunctionPair &Pair,
                         const FunctionId (&Markers)[2]) {
  const Body &Theirs = From.Functions[Pair.Theirs].Code;
  Body &Ours = To.Functions[Pair.Ours].Code;
  auto CopyName = [&](Value Old, Value New) {
    if (!Theirs.name(Old).empty() && Ours.name(New).empty())
      Ours.setName(New, std::string(Theirs.name(Old)));
  };
  auto Translate = [&](Value V) -> Value {
    if (V.is<InstId>())
      return Pair.Instructions[V.as<InstId>()];
    if (V.is<ArgumentId>())
      return V.index() + 1 < To.signatureOf(To.Functions[Pair.Ours]).size()
                 ? V
                 : Value();
    return V ? Copy.get(V) : V;
  };
  std::vector<DebugMarker> Waiting;
  Theirs.forEachInstruction([&](InstId I) {
    if (std::optional<DebugMarker> Marker = readMarker(From, Theirs, I))
      Waiting.push_back({Marker->IsDeclare, Translate(Marker->Subject),
                         Copy.get(Marker->Variable),
                         Copy.get(Marker->Expression),
                         Copy.get(Marker->Location), Copy.get(Marker->Layout)});
    const InstId Own = Pair.Instructions[I];
    if (!Own)
      return;
    Ours[Own].Location = Copy.get(Theirs[I].Location);
    if (Ours[Own].Type != TypeTable::Void)
      CopyName(I, Own);
    CopyName(Theirs.parent(I), Ours.parent(Own));
    if (Ours[Own].Kind != InstKind::Phi)
      for (const DebugMarker &Marker : std::exchange(Waiting, {}))
        addMarker(To, Ours, {}, Own, Markers[Marker.IsDeclare], Marker);
  });
}

Pool<InstId, MetadataId> findLocations(const Module &From, const Module &To,
                                       FunctionId F) {
  FunctionPair Pair{{}, F};
  for (FunctionId Id : From.Functions.ids())
    if (From.Functions[Id].Name == To.Functions[F].Name)
      Pair.Theirs = Id;
  Pool<InstId, MetadataId> All;
  All.resize(To.Functions[F].Code.countInstIds());
  if (Pair.Theirs && matchInstructions(From, To, Pair))
    for (InstId I : Pair.Instructions.ids())
      if (Pair.Instructions[I])
        All[Pair.Instructions[I]] =
            From.Functions[Pair.Theirs].Code[I].Location;
  return All;
}

Fault copyDebugInfo(const Module &From, Module &To) {
  std::unordered_map<std::string, Value> ByName;
  for (VariableId Id : From.Variables.ids())
    ByName[From.Variables[Id].Name] = Id;
  for (FunctionId Id : From.Functions.ids())
    ByName[From.Functions[Id].Name] = Id;
  Importer Copy(From, To, Importer::Others::Dropped);
  for (VariableId Id : To.Variables.ids())
    if (Value Same = ByName[To.Variables[Id].Name];
        Same.is<VariableId>() &&
        Copy.get(From.typeOf(Same)) == To.Variables[Id].Type)
      Copy.map(Same, Id);
  std::vector<FunctionPair> Pairs;
  for (FunctionId Id : To.Functions.ids()) {
    if (!To.Functions[Id].IsDefined)
      continue;
    FunctionPair Pair{ByName[To.Functions[Id].Name].as<FunctionId>(), Id};
    if (!Pair.Theirs || !matchInstructions(From, To, Pair))
      return refuse(DiagID::Damaged, "it has other code for the function '{0}'",
                    To.Functions[Id].Name);
    if (Copy.get(From.typeOf(Pair.Theirs)) == To.Functions[Id].Type)
      Copy.map(Pair.Theirs, Id);
    Pairs.push_back(std::move(Pair));
  }

  const FunctionId Markers[] = {declareMarker(To, false),
                                declareMarker(To, true)};
  for (const FunctionPair &Pair : Pairs)
    copyIntoBody(From, To, Copy, Pair, Markers);
  for (NamedMetadata Named : From.Named) {
    if (!isDebugMetadata(Named.Name) || !To.findNamed(Named.Name).empty())
      continue;
    for (MetadataId &Node : Named.Nodes)
      Node = Copy.get(Node);
    To.Named.push_back(std::move(Named));
  }
  return {};
}

} // namespace dxilgen::code
