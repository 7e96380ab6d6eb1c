// A library's runtime data must equal the validator's, so this follows it for
// each of its versions.

#include "Needs.h"
#include "Barriers.h"
#include "Module/Sizes.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;
using spec::maskOf;

static uint32_t getStagesWithGroups() {
  uint32_t Mask = 0;
  for (const spec::StageRule &Rule : spec::getStageRules())
    Mask |= Rule.MaxGroupThreads ? maskOf(Rule.Stage) : 0;
  return Mask;
}

static uint32_t getStagesUpTo(spec::ShaderKind Last) {
  return 2 * maskOf(Last) - 1;
}

static bool merge(FunctionNeeds &Into, const FunctionNeeds &More) {
  FunctionNeeds Before = Into;
  Into = {Into.Flags | More.Flags, std::max(Into.Model, More.Model),
          Into.Stages & More.Stages};
  return Into.Flags != Before.Flags || Into.Model != Before.Model ||
         Into.Stages != Before.Stages;
}

static FunctionNeeds getNeeds(const ConstView<OperationView> &Call,
                              const ModuleInfo &Info) {
  const OpCodeProperty &Op = Call.property();
  FunctionNeeds Needs{
      0, Info.isLibrary() ? Op.TranslatedSince : Op.Models.Since, Op.Stages};
  if (!Info.hasValidator(8) && Op.has(OpFlag::Derivative))
    Needs.Stages &= ~getStagesWithGroups() | maskOf(ShaderStage::Node);
  if (!Info.hasValidator(5)) {
    if (Op.has(OpFlag::Wave))
      Needs.Stages = getStagesUpTo(spec::ShaderKind::Last_1_4);
    return Needs;
  }
  if (Op.has(OpFlag::Barrier)) {
    BarrierNeeds Barrier = getBarrierNeeds(Call);
    if (!Barrier.HasPlainForm)
      Needs.Model = Op.Models.Since;
    if (Barrier.Reorder)
      Needs.Model = {6, 9};
    Needs.Stages &= maskOf(ShaderStage::Library) |
                    (Barrier.Reorder ? maskOf(ShaderStage::RayGeneration)
                     : Barrier.Node  ? maskOf(ShaderStage::Node)
                     : Barrier.Group ? getStagesWithGroups()
                                     : ~0u);
  } else if (Call.findOperand(ResourceAccess::Atomic) &&
             Call.call()->getType()->isIntegerTy(64)) {
    Needs.Model =
        std::max(Needs.Model, Op.getModels(0, OverloadKind::I64).Since);
  } else if (Info.Validator == VersionTuple(1, 6) &&
             (Op.Code == OpCode::AnnotateHandle ||
              Op.Code == OpCode::CreateHandleFromBinding)) {
    Needs.Model = Op.Models.Since;
  }
  return Needs;
}

static void addCallees(const Module &M, NeedsMap &All) {
  SetVector<const Function *> Pending;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Pending.insert(&F);
  while (!Pending.empty()) {
    const Function *F = Pending.pop_back_val();
    for (const User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        if (merge(All[Call->getFunction()], All.lookup(F)))
          Pending.insert(Call->getFunction());
  }
}

static void addEntry(const EntryPoint &Entry, const ModuleInfo &Info,
                     FunctionNeeds &Needs) {
  if (Entry.Stage != ShaderStage::Library)
    Needs.Stages &= maskOf(Entry.Stage);
  if (!Info.hasValidator(8) || Entry.Stage == ShaderStage::Library)
    return;
  auto Raise = [&](ShaderModel Model) {
    Needs.Model = std::max(Needs.Model, Model);
  };
  Raise(spec::findStageRule(Entry.Stage)->Since);
  if (Entry.Wave)
    Raise({6, uint8_t(Entry.Wave->Greatest ? 8 : 6)});
  if (!(Needs.Flags & maskOf(spec::ShaderFlagBit::UsesDerivatives)) ||
      !(getStagesWithGroups() & maskOf(Entry.Stage)))
    return;
  Raise({6, 6});
  if (Entry.Stage == ShaderStage::Mesh ||
      Entry.Stage == ShaderStage::Amplification)
    Needs.Flags |= maskOf(spec::ShaderFlagBit::DerivativesInMeshAndAmpShaders);
}

static bool needsTier1_1(const Subobject &S) {
  return S.Kind == spec::SubobjectKind::RaytracingPipelineConfig1 ||
         (S.Kind == spec::SubobjectKind::StateObjectConfig &&
          S.Flags &
              spec::valueOf(spec::StateObjectFlags::AllowStateObjectAdditions));
}

Expected<NeedsMap> dxilgen::computeNeeds(const Module &M,
                                         const ModuleInfo &Info,
                                         const OperationTable &Table) {
  auto Own = computeOwnFlags(M, Info, Table);
  if (!Own)
    return Own.takeError();
  FunctionNeeds Common;
  if (Info.hasValidator(5) && !Info.hasValidator(8) &&
      any_of(Info.Subobjects, needsTier1_1))
    Common.Flags = maskOf(spec::ShaderFlagBit::RaytracingTier1_1);
  if (!Info.hasValidator(8))
    Common.Stages =
        getStagesUpTo(Info.hasValidator(5) ? spec::ShaderKind::Last_1_7
                                           : spec::ShaderKind::Last_1_4);
  NeedsMap All;
  for (auto [F, Flags] : *Own) {
    FunctionNeeds &Needs = All[F] = Common;
    Needs.Flags |= Flags;
    for (const Instruction &I : instructions(F))
      if (auto Op = OperationView::match(I, Table))
        merge(Needs, getNeeds(*Op, Info));
  }
  if (Info.hasValidator(8))
    addCallees(M, All);
  for (const EntryPoint &Entry : Info.Entries)
    addEntry(Entry, Info, All[Entry.Function]);

  // Before 1.8 the validator knew the models of only the first features.
  ShaderModel LastKnown =
      Info.hasValidator(8) ? spec::LastShaderModel : ShaderModel{6, 2};
  for (auto &[F, Needs] : All) {
    uint64_t Features = getFeatureBits(Needs.Flags);
    for (const spec::FeatureRule &Rule : spec::getFeatureRules())
      if (Features & maskOf(Rule.Feature) && Rule.Since <= LastKnown)
        Needs.Model = std::max(Needs.Model, Rule.Since);
  }
  return All;
}

void dxilgen::forEachUsingFunction(const Constant &C,
                                   function_ref<void(const Function &)> Visit) {
  SmallSetVector<const Constant *, 8> Constants;
  Constants.insert(&C);
  for (size_t I = 0; I != Constants.size(); ++I)
    for (const User *U : Constants[I]->users())
      if (auto *Code = dyn_cast<Instruction>(U))
        Visit(*Code->getFunction());
      else
        Constants.insert(cast<Constant>(U));
}

DenseMap<const Function *, uint32_t>
dxilgen::computeSharedBytes(const Module &M, const ModuleInfo &Info) {
  TypeSizes Sizes(Info.Target.Native16Bit);
  DenseMap<const Function *, uint32_t> Bytes;
  for (const GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() != spec::kTGSMAddrSpace)
      continue;
    SmallSetVector<const Function *, 8> Users;
    auto Add = [&](const Function &F) { Users.insert(&F); };
    forEachUsingFunction(Variable, Add);
    for (size_t I = 0; I != Users.size(); ++I) {
      forEachUsingFunction(*Users[I], Add);
      Bytes[Users[I]] = SaturatingAdd(Bytes.lookup(Users[I]),
                                      Sizes.getSize(Variable.getValueType()));
    }
  }
  return Bytes;
}
