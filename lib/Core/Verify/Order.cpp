// Rules for how often, and in what order, mesh shaders and nodes make calls.

#include "Verifier.h"
#include "dxilgen/Core/Code/Users.h"

namespace dxilgen::code::verify {

using Calls = std::vector<KnownCall>;

static Calls findCalls(Verifier &V, Span<OpCode> Codes) {
  Calls Found = V.facts().Ordered;
  std::erase_if(Found, [&](const KnownCall &Call) {
    return !contains(Codes, Call.Kind->Op->Code);
  });
  return Found;
}

static void checkPayload(Verifier &V, const KnownCall &Call, uint32_t Declared,
                         Rule BeyondDeclared, Rule BeyondLimit) {
  TypeId Payload = Call.Kind->Pointee;
  uint32_t Size = Payload ? V.Sizes.getSize(Payload) : 0;
  if (Size > spec::kMaxMSASPayloadBytes)
    V.fail(BeyondLimit, Call, "the payload takes {0} bytes, but may take {1}",
           Size, spec::kMaxMSASPayloadBytes);
  else if (Size > Declared)
    V.fail(BeyondDeclared, Call,
           "the payload takes {0} bytes, but the entry point declares {1}",
           Size, Declared);
}

static void checkMesh(Verifier &V, const EntryPoint &Entry) {
  Calls Payloads = findCalls(V, {OpCode::GetMeshPayload});
  if (Payloads.size() > 1)
    V.fail(RuleID::InstrMultipleGetMeshPayload, Payloads[1],
           "GetMeshPayload may be called only once; keep the first result");
  if (!Payloads.empty())
    checkPayload(V, Payloads[0], Entry.Mesh->PayloadSize,
                 RuleID::SmMeshShaderPayloadSizeDeclared,
                 RuleID::SmMeshShaderPayloadSize);

  Calls Counts = findCalls(V, {OpCode::SetMeshOutputCounts});
  constexpr OpCode Writes[] = {OpCode::StoreVertexOutput,
                               OpCode::StorePrimitiveOutput,
                               OpCode::EmitIndices};
  Calls Stores = findCalls(V, Writes);
  if (Counts.size() > 1)
    return V.fail(RuleID::InstrMultipleSetMeshOutputCounts, Counts[1],
                  "SetMeshOutputCounts may be called only once");
  if (Stores.empty())
    return;
  if (Counts.empty())
    return V.fail(RuleID::InstrMissingSetMeshOutputCounts, Stores[0],
                  "call SetMeshOutputCounts before writing the mesh");
  const Body &Code = V.code();
  const Dominators Tree(Graph(Code), (*Code.blocks()).Index);
  const uint32_t Block = Code.parent(Counts[0].Id).Index;
  bool IsAfter = false;
  for (const KnownCall &Call : V.facts().Ordered) {
    IsAfter |= Call.Id == Counts[0].Id;
    // The validator compares only blocks.
    if (uint32_t Own = Code.parent(Call.Id).Index;
        contains(Writes, Call.Kind->Op->Code) &&
        (Own == Block ? !IsAfter : !Tree.dominates(Block, Own)))
      V.fail(enforcedIf(Own != Block,
                        RuleID::InstrNonDominatingSetMeshOutputCounts,
                        OwnRuleID::StrictOrder),
             Call,
             "SetMeshOutputCounts must be on every path that writes the mesh");
  }
}

static void checkAmplification(Verifier &V, const EntryPoint &Entry) {
  Calls Dispatches = findCalls(V, {OpCode::DispatchMesh});
  if (Dispatches.size() != 1)
    return V.fail(
        RuleID::InstrNotOnceDispatchMesh, Entry,
        "an amplification shader needs one call of DispatchMesh, not {0}",
        Dispatches.size());
  const KnownCall &Call = Dispatches[0];
  if (!Dominators::ofExits(Graph(V.code()))
           .dominates(V.code().parent(Call.Id).Index,
                      (*V.code().blocks()).Index))
    V.fail(RuleID::InstrNonDominatingDispatchMesh, Call,
           "DispatchMesh must be on every path through the shader");
  // The validator takes the size of the pointer for that of the payload.
  uint32_t Declared = Entry.Amplification->PayloadSize;
  checkPayload(V, Call, Declared,
               enforcedIf(Declared < 4,
                          RuleID::SmAmplificationShaderPayloadSizeDeclared,
                          OwnRuleID::StrictPayload),
               RuleID::SmAmplificationShaderPayloadSize);
}

/// Finds a use of the handle on a path from its completion that does not make
/// the handle anew.
static InstId findLaterUse(const Body &Code, const Graph &Flow, Span<Use> Uses,
                           InstId Complete, BlockId Home) {
  std::map<uint32_t, InstId> Elsewhere;
  bool IsAfter = false;
  for (auto [User, Position] : Uses) {
    if (IsAfter && Code.parent(User) == Code.parent(Complete))
      return User;
    IsAfter |= User == Complete;
    if (Code.parent(User) != Home)
      Elsewhere[Code.parent(User).Index] = User;
  }
  std::set<uint32_t> Seen{Home.Index};
  for (std::vector<uint32_t> Worklist{Code.parent(Complete).Index};
       !Elsewhere.empty() && !Worklist.empty();) {
    uint32_t From = Worklist.back();
    Worklist.pop_back();
    for (uint32_t Next : Flow.next(From)) {
      if (InstId *User = findIn(Elsewhere, Next))
        return *User;
      if (Seen.insert(Next).second)
        Worklist.push_back(Next);
    }
  }
  return {};
}

static void checkCompletions(Verifier &V, const Calls &All) {
  const Body &Code = V.code();
  const Graph Flow(Code);
  const Users Uses(Code);
  for (const KnownCall &Complete : All)
    if (InstId Handle = Code.operands(Complete.Id)[1].as<InstId>())
      if (InstId User = findLaterUse(Code, Flow, Uses.of(Handle), Complete.Id,
                                     Code.parent(Handle)))
        return V.fail(
            RuleID::InstrNodeRecordHandleUseAfterComplete, User,
            "the records are used after OutputComplete, which must come last");
}

void checkOrder(Verifier &V) {
  for (const EntryPoint *Entry : Span(V.facts().Entries).takeFront(1))
    if (Entry->Mesh && Entry->Function == V.Current)
      checkMesh(V, *Entry);
    else if (Entry->Amplification && Entry->Function == V.Current)
      checkAmplification(V, *Entry);
  if (Calls All = findCalls(V, {OpCode::OutputComplete}); !All.empty())
    checkCompletions(V, All);
}

} // namespace dxilgen::code::verify
