// A function needs the sum of what its parts need: their flags together, the
// latest of their models, and the stages that they have in common. The parts
// are its calls, its flags, its entry record and, from validator 1.8, the code
// of its callees.
//
// The validator compares a library's runtime data with its own, so each answer
// is that of the version which the module names.

#include "Needs.h"
#include "Barriers.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;
using spec::maskOf;
using Bit = spec::ShaderFlagBit;
using Call = ConstView<OperationView>;

static constexpr uint32_t AnyStage = FunctionNeeds().Stages;

static FunctionNeeds &operator+=(FunctionNeeds &Sum,
                                 const FunctionNeeds &Part) {
  return Sum = {Sum.Flags | Part.Flags, std::max(Sum.Model, Part.Model),
                Sum.Stages & Part.Stages};
}

static uint32_t getStagesWithGroups() {
  uint32_t Mask = 0;
  for (const spec::StageRule &Rule : spec::getStageRules())
    Mask |= Rule.MaxGroupThreads ? maskOf(Rule.Stage) : 0;
  return Mask;
}

static uint32_t getKnownStages(const ModuleInfo &Info) {
  if (Info.hasValidator(8))
    return AnyStage;
  return 2 * maskOf(Info.hasValidator(5) ? spec::ShaderKind::Last_1_7
                                         : spec::ShaderKind::Last_1_4) -
         1;
}

/// What the table says, apart from where a validator says less.
static FunctionNeeds ofOperation(const OpCodeProperty &Op,
                                 const ModuleInfo &Info) {
  bool TakesAnyStage = Op.has(OpFlag::Wave) && !Info.hasValidator(5);
  bool CannotTranslate =
      !Info.isLibrary() ||
      (Info.Validator == VersionTuple(1, 6) &&
       is_contained({OpCode::AnnotateHandle, OpCode::CreateHandleFromBinding},
                    Op.Code));
  uint32_t Barred = Op.has(OpFlag::Derivative) && !Info.hasValidator(8)
                        ? getStagesWithGroups()
                        : 0;
  return {0, CannotTranslate ? Op.Models.Since : Op.TranslatedSince,
          TakesAnyStage ? AnyStage : Op.Stages & ~Barred};
}

/// What a call needs beyond its operation. No validator before 1.5 asks.
static FunctionNeeds ofOperands(const Call &C) {
  const OpCodeProperty &Op = C.property();
  if (C.findOperand(ResourceAccess::Atomic) &&
      C.call()->getType()->isIntegerTy(64))
    return {0, Op.getModels(0, OverloadKind::I64).Since};
  if (!Op.has(OpFlag::Barrier))
    return {};
  BarrierNeeds Barrier = getBarrierNeeds(C);
  FunctionNeeds Sum{0, Barrier.HasPlainForm ? ShaderModel() : Op.Models.Since};
  uint32_t Library = maskOf(ShaderStage::Library);
  if (Barrier.Reorder)
    return Sum +=
           {0, {6, 9}, Library | uint32_t(maskOf(ShaderStage::RayGeneration))};
  if (Barrier.Node)
    Sum += {0, {}, Library | uint32_t(maskOf(ShaderStage::Node))};
  if (Barrier.Group)
    Sum += {0, {}, Library | getStagesWithGroups()};
  return Sum;
}

/// \p Flags are those of the entry point's code.
static FunctionNeeds ofEntry(const EntryPoint &Entry, uint64_t Flags,
                             const ModuleInfo &Info) {
  if (Entry.Stage == ShaderStage::Library)
    return {};
  FunctionNeeds Sum{0, {}, uint32_t(maskOf(Entry.Stage))};
  if (!Info.hasValidator(8))
    return Sum;
  bool HasQuads = Flags & maskOf(Bit::UsesDerivatives) &&
                  Sum.Stages & getStagesWithGroups();
  bool IsInMeshPipeline = Entry.Stage == ShaderStage::Mesh ||
                          Entry.Stage == ShaderStage::Amplification;
  uint8_t Minor = Entry.Wave && Entry.Wave->Greatest ? 8
                  : Entry.Wave || HasQuads           ? 6
                                                     : 0;
  return Sum += {HasQuads && IsInMeshPipeline
                     ? maskOf(Bit::DerivativesInMeshAndAmpShaders)
                     : 0,
                 std::max(spec::findStageRule(Entry.Stage)->Since,
                          ShaderModel{6, Minor})};
}

static FunctionNeeds ofFlags(uint64_t Flags, const ModuleInfo &Info) {
  // Before 1.8 the validator knew the models of only the first features.
  ShaderModel LastKnown =
      Info.hasValidator(8) ? spec::LastShaderModel : ShaderModel{6, 2};
  uint64_t Features = getFeatureBits(Flags);
  FunctionNeeds Sum;
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (Features & maskOf(Rule.Feature) && Rule.Since <= LastKnown)
      Sum += {0, Rule.Since};
  return Sum;
}

/// What every function of the module is said to need.
static FunctionNeeds ofModule(const ModuleInfo &Info) {
  FunctionNeeds Sum{0, {}, getKnownStages(Info)};
  // Validators 1.5 to 1.7 charge a subobject's tier to the functions.
  if (Info.hasValidator(5) && !Info.hasValidator(8))
    for (const Subobject &S : Info.Subobjects)
      if (S.Kind == spec::SubobjectKind::StateObjectConfig
              ? S.Flags & spec::valueOf(
                              spec::StateObjectFlags::AllowStateObjectAdditions)
              : S.Kind == spec::SubobjectKind::RaytracingPipelineConfig1)
        Sum += {maskOf(Bit::RaytracingTier1_1)};
  return Sum;
}

namespace {

/// A function with a body, in the graph of calls.
struct Node {
  FunctionNeeds Needs;
  SmallVector<Node *, 0> Callees;
};

} // namespace

template <> struct llvm::GraphTraits<Node *> {
  // NOLINTBEGIN(readability-identifier-naming)
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *N) { return N; }
  static Node **child_begin(Node *N) { return N->Callees.begin(); }
  static Node **child_end(Node *N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// Callees come before their callers, and a recursion counts as one function.
static void addUpCallees(Node &Root) {
  for (auto Cycle = scc_begin(&Root); !Cycle.isAtEnd(); ++Cycle) {
    FunctionNeeds Sum;
    for (Node *N : *Cycle) {
      Sum += N->Needs;
      for (Node *Callee : N->Callees)
        Sum += Callee->Needs;
    }
    for (Node *N : *Cycle)
      N->Needs = Sum;
  }
}

Expected<NeedsMap> dxilgen::computeNeeds(const Module &M,
                                         const ModuleInfo &Info,
                                         const OperationTable &Table) {
  auto Own = computeOwnFlags(M, Info, Table);
  if (!Own)
    return Own.takeError();
  FunctionNeeds Common = ofModule(Info);
  DenseMap<const Function *, Node> Nodes;
  for (auto [F, Flags] : *Own)
    (Nodes[F].Needs = Common) += {Flags};
  Node Root;
  for (auto &[F, N] : Nodes) {
    Root.Callees.push_back(&N);
    for (const Instruction &I : instructions(F))
      if (auto C = OperationView::match(I, Table)) {
        N.Needs += ofOperation(C->property(), Info);
        if (Info.hasValidator(5))
          N.Needs += ofOperands(*C);
      } else if (auto *Plain = dyn_cast<CallInst>(&I)) {
        if (auto Callee = Nodes.find(Plain->getCalledFunction());
            Callee != Nodes.end())
          N.Callees.push_back(&Callee->second);
      }
  }
  if (Info.hasValidator(8))
    addUpCallees(Root);

  NeedsMap All;
  for (auto &[F, N] : Nodes)
    All[F] = N.Needs;
  for (const EntryPoint &Entry : Info.Entries)
    All[Entry.Function] +=
        ofEntry(Entry, All.lookup(Entry.Function).Flags, Info);
  for (FunctionNeeds &Needs : make_second_range(All))
    Needs += ofFlags(Needs.Flags, Info);
  return All;
}
