// Rules for what the code that an entry point reaches asks of its stage.

#include "Analysis/Reach.h"
#include "Analysis/Needs.h"
#include "Verifier.h"
#include "dxilgen/IR/OpChecks.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using spec::NodeLaunchType;

static void checkStageHas(Verifier &V, const CallInst &Call, ShaderStage Stage,
                          const EntryPoint *Entry, bool IsOwn) {
  const CallKind &Kind = V.getKind(Call);
  bool LacksModel = !Kind.Op->getModels(Stage).empty();
  V.note(LacksModel && Kind.UsesDerivatives
             ? "Sm.IncompatibleDerivInComputeShaderModel"
         : IsOwn ? "Sm.Opcode"
                 : "Sm.IncompatibleStage",
         {Call, Entry}, checkTarget(*Kind.Op, {V.Info.Target.Model, Stage}));
}

static void checkOperations(Verifier &V) {
  FunctionReach Reach(V.M, V.Info);
  for (auto &[F, Facts] : V.Functions)
    for (const CallInst *Call : Facts.Operations) {
      if (!V.Info.isLibrary())
        checkStageHas(V, *Call, V.Info.Target.Stage, nullptr, /*IsOwn=*/true);
      else
        for (const EntryPoint *Entry : Reach.getEntries(*F))
          checkStageHas(V, *Call, Entry->Stage, Entry, !Facts.Entries.empty());
      const OpCodeProperty &Op = *V.getKind(*Call).Op;
      ShaderStage Own =
          Facts.Entries.empty() ? V.Info.Target.Stage : Facts.Entries[0]->Stage;
      if (Own == ShaderStage::Library && !(Op.Stages & spec::maskOf(Own)))
        V.fail("Sm.Opcode", *Call,
               "{0} needs a stage, so in a library only an entry point can "
               "have it; "
               "pass values to this function, or inline it",
               Op.getName());
      if (Own != ShaderStage::Node)
        continue;
      NodeLaunchType Launch = Facts.Entries[0]->Node.Launch;
      if (const auto *Demand = spec::findLaunchDemand(spec::OpCode(Op.Code));
          Demand && !(Demand->Launches & spec::maskOf(Launch)))
        V.fail("Instr.SVConflictingLaunchMode", *Call,
               "{0} needs the launch type {1}, not {2}", Op.getName(),
               listCases<NodeLaunchType>(Demand->Launches), spell(Launch));
    }
}

/// Gives each function the first such call of its callees, if it has none.
static void passToCallers(Verifier &V, const CallInst *FunctionFacts::*Need) {
  SmallVector<const Function *> Pending;
  for (auto &[F, Facts] : V.Functions)
    if (Facts.*Need)
      Pending.push_back(F);
  while (!Pending.empty()) {
    const Function *F = Pending.pop_back_val();
    for (const User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        if (const CallInst *&Known = V.Functions[Call->getFunction()].*Need;
            !Known) {
          Known = V.Functions[F].*Need;
          Pending.push_back(Call->getFunction());
        }
  }
}

static bool isLoneThread(const EntryPoint &Entry) {
  return Entry.Stage == ShaderStage::Node &&
         Entry.Node.Launch == NodeLaunchType::Thread;
}

static void checkDerivatives(Verifier &V, const EntryPoint &Entry,
                             const CallInst &Call) {
  const char *Name = V.getKind(Call).Op->getName();
  if (isLoneThread(Entry))
    return V.fail(
        "Sm.IncompatibleDerivLaunch", {Call, &Entry},
        "{0} compares neighbouring threads, so the node's launch type "
        "must be Broadcasting or Coalescing",
        Name);
  std::optional<Extent3D> Size = Entry.getGroupSize();
  if (!Size || !spec::findStageRule(Entry.Stage)->MaxGroupThreads)
    return;
  auto [X, Y, Z] = *Size;
  if (Y == 1 && Z == 1 ? X % 4 : X % 2 || Y % 2)
    V.fail("Sm.IncompatibleThreadGroupDim", {Call, &Entry},
           "{0} needs quads of threads, but the group is {1} x {2} x {3}; make "
           "it 4n x 1 x 1, or even in X and Y",
           Name, X, Y, Z);
}

static void failForNoGroup(Verifier &V, const EntryPoint &Entry,
                           const CallInst &Call) {
  V.fail("Sm.IncompatibleRequiresGroup", {Call, &Entry},
         "{0} needs a thread group, which a node of the launch type Thread "
         "lacks",
         V.getKind(Call).Op->getName());
}

static void checkBarriers(Verifier &V, const EntryPoint &Entry,
                          const FunctionFacts &Facts) {
  const char *Stage = getStageName(Entry.Stage);
  if (const CallInst *Call = Facts.GroupBarrier) {
    if (isLoneThread(Entry))
      failForNoGroup(V, Entry, *Call);
    else if (!spec::findStageRule(Entry.Stage)->MaxGroupThreads)
      V.fail(
          "Instr.BarrierModeForNonCS", {*Call, &Entry},
          "{0} shaders have no thread group, so a barrier may only fence UAVs "
          "across the device",
          Stage);
  }
  if (Facts.NodeBarrier && Entry.Stage != ShaderStage::Node)
    V.fail("Instr.BarrierRequiresNode", {*Facts.NodeBarrier, &Entry},
           "a barrier on records is for nodes, not for {0} shaders", Stage);
  if (Facts.ReorderBarrier && Entry.Stage != ShaderStage::RayGeneration)
    V.fail("Sm.IncompatibleStage", {*Facts.ReorderBarrier, &Entry},
           "a barrier with ReorderScope is for ray generation, not for {0} "
           "shaders",
           Stage);
}

static void checkSharedMemory(Verifier &V, const EntryPoint &Entry,
                              uint32_t Bytes) {
  uint32_t Most = spec::findStageRule(Entry.Stage)->MaxGroupSharedBytes;
  if (!Most || isLoneThread(Entry))
    V.fail("Sm.TGSMUnsupported", Entry,
           "this {0} shader has no thread group, so it cannot use group-shared "
           "memory",
           getStageName(Entry.Stage));
  else if (Entry.GroupSharedLimit && Bytes > *Entry.GroupSharedLimit)
    V.fail("Sm.ExplicitTGSMSizeOnEntry", Entry,
           "the shader uses {0} bytes of group-shared memory, but declares a "
           "limit of {1}",
           Bytes, *Entry.GroupSharedLimit);
  else if (!Entry.GroupSharedLimit && Bytes > Most)
    V.fail("Sm.MaxTGSMSizeOnEntry", Entry,
           "the shader uses {0} bytes of group-shared memory, but may use {1}",
           Bytes, Most);
}

void verify::checkReach(Verifier &V) {
  checkOperations(V);
  for (auto Need : {&FunctionFacts::Derivative, &FunctionFacts::GroupOperation,
                    &FunctionFacts::GroupBarrier, &FunctionFacts::NodeBarrier,
                    &FunctionFacts::ReorderBarrier})
    passToCallers(V, Need);
  auto SharedBytes = computeSharedBytes(V.M, V.Info);
  for (auto &[F, Facts] : V.Functions)
    for (const EntryPoint *Entry : Facts.Entries) {
      if (Entry->Stage == ShaderStage::Library)
        continue;
      if (Facts.Derivative)
        checkDerivatives(V, *Entry, *Facts.Derivative);
      if (Facts.GroupOperation && isLoneThread(*Entry))
        failForNoGroup(V, *Entry, *Facts.GroupOperation);
      checkBarriers(V, *Entry, Facts);
      if (uint32_t Bytes = SharedBytes.lookup(F))
        checkSharedMemory(V, *Entry, Bytes);
    }
}
