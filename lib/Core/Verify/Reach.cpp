// Rules for what the code that an entry point reaches asks of its stage.

#include "Verifier.h"
#include "dxilgen/Core/Analysis/Requirements.h"

namespace dxilgen::code::verify {

using spec::NodeLaunchType;

static void checkStageHas(Verifier &V, const KnownCall &Call, ShaderStage Stage,
                          const EntryPoint *Entry, bool IsOwn) {
  bool LacksModel = !Call.Kind->Op->getModels(Stage).empty();
  V.note(LacksModel && Call.Kind->UsesDerivatives
             ? RuleID::SmIncompatibleDerivInComputeShaderModel
         : IsOwn ? RuleID::SmOpcode
                 : RuleID::SmIncompatibleStage,
         {Call, Entry}, checkTarget(*Call.Kind->Op, {V.model(), Stage}));
}

void checkStagesHaveOperations(Verifier &V) {
  for (const FunctionFacts &Facts : V.Functions)
    for (const KnownCall &Call : Facts.Operations)
      if (!V.Info.isLibrary())
        checkStageHas(V, Call, V.Info.Target.Stage, nullptr, /*IsOwn=*/true);
      else
        for (const EntryPoint *Entry : V.S.reach().getEntries(Call.In))
          checkStageHas(V, Call, Entry->Stage, Entry, !Facts.Entries.empty());
}

/// What a call asks of the function that it is in.
static void checkOwnFunction(Verifier &V, const FunctionFacts &Facts,
                             const KnownCall &Call) {
  const OpCodeProperty &Op = *Call.Kind->Op;
  ShaderStage Own =
      Facts.Entries.empty() ? V.Info.Target.Stage : Facts.Entries[0]->Stage;
  if (Own == ShaderStage::Library && !(Op.Stages & spec::maskOf(Own)))
    V.fail(RuleID::SmOpcode, Call,
           "{0} needs a stage, so in a library only an entry point can have "
           "it; pass values to this function, or inline it",
           Op.getName());
  if (Own != ShaderStage::Node)
    return;
  NodeLaunchType Launch = Facts.Entries[0]->Node.Launch;
  if (const auto *Demand = spec::findLaunchDemand(spec::OpCode(Op.Code));
      Demand && !(Demand->Launches & spec::maskOf(Launch)))
    V.fail(RuleID::InstrSVConflictingLaunchMode, Call,
           "{0} needs the launch type {1}, not {2}", Op.getName(),
           listCases<NodeLaunchType>(Demand->Launches), spell(Launch));
}

/// Gives each function such a call of a callee's, if it has none.
static void passToCallers(Verifier &V, KnownCall FunctionFacts::*Need) {
  V.S.reach().callers().spread([&](uint32_t Callee, uint32_t Caller) {
    KnownCall &From = V.Functions[FunctionId(Callee)].*Need,
              &To = V.Functions[FunctionId(Caller)].*Need;
    return From && !To && (To = From);
  });
}

static bool isLoneThread(const EntryPoint &Entry) {
  return Entry.Stage == ShaderStage::Node &&
         Entry.Node.Launch == NodeLaunchType::Thread;
}

static void checkDerivatives(Verifier &V, const EntryPoint &Entry,
                             const KnownCall &Call) {
  const char *Name = Call.Kind->Op->getName();
  if (isLoneThread(Entry))
    return V.fail(
        RuleID::SmIncompatibleDerivLaunch, {Call, &Entry},
        "{0} compares neighbouring threads, so the node's launch type "
        "must be Broadcasting or Coalescing",
        Name);
  std::optional<Extent3D> Size = Entry.getGroupSize();
  if (!Size || !spec::findStageRule(Entry.Stage)->MaxGroupThreads)
    return;
  auto [X, Y, Z] = *Size;
  if (Y == 1 && Z == 1 ? X % 4 : X % 2 || Y % 2)
    V.fail(RuleID::SmIncompatibleThreadGroupDim, {Call, &Entry},
           "{0} needs quads of threads, but the group is {1} x {2} x {3}; make "
           "it 4n x 1 x 1, or even in X and Y",
           Name, X, Y, Z);
}

static void failForNoGroup(Verifier &V, const EntryPoint &Entry,
                           const KnownCall &Call) {
  V.fail(RuleID::SmIncompatibleRequiresGroup, {Call, &Entry},
         "{0} needs a thread group, which a node of the launch type Thread "
         "lacks",
         Call.Kind->Op->getName());
}

static void checkBarriers(Verifier &V, const EntryPoint &Entry,
                          const FunctionFacts &Facts) {
  const char *Stage = getStageName(Entry.Stage);
  if (const KnownCall &Call = Facts.GroupBarrier) {
    if (isLoneThread(Entry))
      failForNoGroup(V, Entry, Call);
    else if (!spec::findStageRule(Entry.Stage)->MaxGroupThreads)
      V.fail(
          RuleID::InstrBarrierModeForNonCS, {Call, &Entry},
          "{0} shaders have no thread group, so a barrier may only fence UAVs "
          "across the device",
          Stage);
  }
  if (Facts.NodeBarrier && Entry.Stage != ShaderStage::Node)
    V.fail(RuleID::InstrBarrierRequiresNode, {Facts.NodeBarrier, &Entry},
           "a barrier on records is for nodes, not for {0} shaders", Stage);
  if (Facts.ReorderBarrier && Entry.Stage != ShaderStage::RayGeneration)
    V.fail(RuleID::SmIncompatibleStage, {Facts.ReorderBarrier, &Entry},
           "a barrier with ReorderScope is for ray generation, not for {0} "
           "shaders",
           Stage);
}

static void checkSharedMemory(Verifier &V, const EntryPoint &Entry,
                              uint32_t Bytes) {
  uint32_t Most = spec::findStageRule(Entry.Stage)->MaxGroupSharedBytes;
  if (!Most || isLoneThread(Entry))
    V.fail(RuleID::SmTGSMUnsupported, Entry,
           "this {0} shader has no thread group, so it cannot use group-shared "
           "memory",
           getStageName(Entry.Stage));
  else if (Entry.GroupSharedLimit && Bytes > *Entry.GroupSharedLimit)
    V.fail(RuleID::SmExplicitTGSMSizeOnEntry, Entry,
           "the shader uses {0} bytes of group-shared memory, but declares a "
           "limit of {1}",
           Bytes, *Entry.GroupSharedLimit);
  else if (!Entry.GroupSharedLimit && Bytes > Most)
    V.fail(RuleID::SmMaxTGSMSizeOnEntry, Entry,
           "the shader uses {0} bytes of group-shared memory, but may use {1}",
           Bytes, Most);
}

void checkReach(Verifier &V) {
  for (const FunctionFacts &Facts : V.Functions)
    for (const KnownCall &Call : Facts.Operations)
      checkOwnFunction(V, Facts, Call);
  for (auto Need : {&FunctionFacts::Derivative, &FunctionFacts::GroupOperation,
                    &FunctionFacts::GroupBarrier, &FunctionFacts::NodeBarrier,
                    &FunctionFacts::ReorderBarrier})
    passToCallers(V, Need);
  auto SharedBytes = computeSharedBytes(V.S);
  for (FunctionId F : V.Functions.ids())
    for (const EntryPoint *Entry : V.Functions[F].Entries) {
      const FunctionFacts &Facts = V.Functions[F];
      if (Entry->Stage == ShaderStage::Library)
        continue;
      if (Facts.Derivative)
        checkDerivatives(V, *Entry, Facts.Derivative);
      if (Facts.GroupOperation && isLoneThread(*Entry))
        failForNoGroup(V, *Entry, Facts.GroupOperation);
      checkBarriers(V, *Entry, Facts);
      if (uint32_t Bytes = SharedBytes[F])
        checkSharedMemory(V, *Entry, Bytes);
    }
}

} // namespace dxilgen::code::verify
