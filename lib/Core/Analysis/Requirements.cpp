// A function needs the sum of what its parts need: their flags together, the
// latest of their models, and the stages that they have in common. The parts
// are its calls, its flags, its entry record and, from validator 1.8, the code
// of its callees.
//
// The validator compares a library's runtime data with its own, so each answer
// is that of the version which the module names.

#include "dxilgen/Core/Analysis/Requirements.h"
#include "dxilgen/Core/Analysis/Barriers.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Module/Sizes.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using spec::maskOf;
using Bit = spec::ShaderFlagBit;

static constexpr uint32_t AnyStage = FunctionRequirements().Stages;

static FunctionRequirements &operator+=(FunctionRequirements &Sum,
                                        const FunctionRequirements &Part) {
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
static FunctionRequirements ofOperation(const OpCodeProperty &Op,
                                        const ModuleInfo &Info) {
  bool TakesAnyStage = Op.has(OpFlag::Wave) && !Info.hasValidator(5);
  bool CannotTranslate =
      !Info.isLibrary() ||
      (Info.Validator == DXILVersion{1, 6} &&
       contains({OpCode::AnnotateHandle, OpCode::CreateHandleFromBinding},
                Op.Code));
  uint32_t Barred = Op.has(OpFlag::Gradient) && !Info.hasValidator(8)
                        ? getStagesWithGroups()
                        : 0;
  return {0, CannotTranslate ? Op.Models.Since : Op.TranslatedSince,
          TakesAnyStage ? AnyStage : Op.Stages & ~Barred};
}

/// What a call needs beyond its operation. No validator before 1.5 asks.
static FunctionRequirements ofOperands(const Module &M, const Function &F,
                                       const OperationView &C) {
  const OpCodeProperty &Op = C.property();
  if (C.findOperand(ResourceAccess::Atomic) &&
      M.Types[F.Code[C.call()].Type].isInteger(64))
    return {0, Op.getModels(0, OverloadKind::I64).Since};
  if (!Op.has(OpFlag::Barrier))
    return {};
  BarrierRequirements Barrier = getBarrierRequirements(M, C);
  FunctionRequirements Sum{0, Barrier.HasPlainForm ? ShaderModel()
                                                   : Op.Models.Since};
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
static FunctionRequirements ofEntry(const EntryPoint &Entry, uint64_t Flags,
                                    const ModuleInfo &Info) {
  if (Entry.Stage == ShaderStage::Library)
    return {};
  FunctionRequirements Sum{0, {}, uint32_t(maskOf(Entry.Stage))};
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

static FunctionRequirements ofFlags(uint64_t Flags, const ModuleInfo &Info) {
  // Before 1.8 the validator knew the models of only the first features.
  ShaderModel LastKnown =
      Info.hasValidator(8) ? spec::LastShaderModel : ShaderModel{6, 2};
  uint64_t Features = getFeatureBits(Flags);
  FunctionRequirements Sum;
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (Features & maskOf(Rule.Feature) && Rule.Since <= LastKnown)
      Sum += {0, Rule.Since};
  return Sum;
}

/// What every function of the module is said to need.
static FunctionRequirements ofModule(const ModuleInfo &Info) {
  FunctionRequirements Sum{0, {}, getKnownStages(Info)};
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

Result<Pool<FunctionId, FunctionRequirements>>
computeRequirements(const ShaderView &S) {
  const ModuleInfo &Info = S.Info;
  auto Own = computeOwnFlags(S);
  if (!Own)
    return Own.takeFault();
  const FunctionRequirements Common = ofModule(Info);
  Pool<FunctionId, FunctionRequirements> All;
  for (FunctionId F : Own->ids()) {
    All[All.add(Common)] += {(*Own)[F]};
    S.forEachOperation(F, [&](const OperationView &Op) {
      All[F] += ofOperation(Op.property(), Info);
      if (Info.hasValidator(5))
        All[F] += ofOperands(S.M, S.M.Functions[F], Op);
    });
  }
  if (Info.hasValidator(8))
    S.reach().callers().spread([&](uint32_t Callee, uint32_t Caller) {
      FunctionRequirements Old = All[FunctionId(Caller)];
      FunctionRequirements New = All[FunctionId(Caller)] +=
          All[FunctionId(Callee)];
      return Old.Flags != New.Flags || Old.Model != New.Model ||
             Old.Stages != New.Stages;
    });
  for (const EntryPoint &Entry : Info.Entries)
    All[Entry.Function] += ofEntry(Entry, All[Entry.Function].Flags, Info);
  for (FunctionRequirements &Required : All)
    Required += ofFlags(Required.Flags, Info);
  return All;
}

Pool<FunctionId, uint32_t> computeSharedBytes(const ShaderView &S) {
  TypeSizes Sizes(S.M.Types, S.Info.Target.Native16Bit);
  Pool<FunctionId, uint32_t> Bytes;
  Bytes.resize(S.M.Functions.size());
  for (VariableId Id : S.M.Variables.ids()) {
    TypeId Address = S.M.Variables[Id].Type;
    if (!S.M.Types[Address].isPointerInto(spec::kTGSMAddrSpace))
      continue;
    uint64_t Size = Sizes.getSize(S.M.Types.pointee(Address));
    std::vector<uint32_t> Users;
    for (FunctionId F : S.reach().findUsers(Id))
      Users.push_back(F.Index);
    for (uint32_t F : S.reach().callers().reach(Users))
      Bytes[FunctionId(F)] = clampToWord(Bytes[FunctionId(F)] + Size);
  }
  return Bytes;
}

} // namespace dxilgen::code
