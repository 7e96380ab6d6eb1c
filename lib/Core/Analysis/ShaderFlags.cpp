// The validator refuses a shader whose flags differ from its own, so this
// follows it even where it is careless; the comments say where.

#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/Barriers.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Code/OpTypes.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using spec::ResourceClass;
using Bit = spec::ShaderFlagBit;

namespace {

class FlagScanner {
public:
  explicit FlagScanner(const ShaderView &S);

  Result<uint64_t> scan(FunctionId Id);

private:
  void scanTypes(InstId I);
  bool holds(FlagCondition When, Value Subject);
  uint32_t getOverloadMask(const OperationView &Op);
  void scanOperation(const OperationView &Op);

  const ShaderView &S;
  const Module &M;
  const ModuleInfo &Info;
  HandleTracer Handles;
  /// What each type needs in any instruction.
  Pool<TypeId, uint64_t> TypeFlags;
  /// The last function that was seen to call each.
  Pool<FunctionId, FunctionId> Callers;
  // Of the function that is being scanned.
  FunctionId Current;
  const Function *F = nullptr;
  uint64_t Flags = 0;
  bool LacksType = false;
};

} // namespace

FlagScanner::FlagScanner(const ShaderView &S)
    : S(S), M(S.M), Info(S.Info), Handles(S) {
  Callers.resize(M.Functions.size());
  for (TypeId T(0); T.Index != M.Types.size(); ++T.Index) {
    uint64_t Found = 0;
    const std::optional<OverloadKind> Kind = toOverload(M.Types, T).Kind;
    for (const spec::TypeFlag &Row : spec::getTypeFlags())
      Found |= Kind == Row.Overload ? maskOf(Row.Flag) : 0;
    for (const spec::SpaceFlag &Row : spec::getSpaceFlags())
      Found |= M.Types[T].isPointerInto(Row.Space) ? maskOf(Row.Flag) : 0;
    TypeFlags.add(Found);
  }
}

/// The validator does not look inside vectors or structs.
void FlagScanner::scanTypes(InstId I) {
  auto Add = [&](TypeId T) {
    // Each type that an instruction's row names has a flag of its own too.
    if (!T || !TypeFlags[T])
      return;
    Flags |= TypeFlags[T];
    for (const spec::InstructionFlag &Row : spec::getInstructionFlags())
      if (getName(F->Code[I].Kind) == Row.Instruction &&
          toOverload(M.Types, T).Kind == Row.Overload)
        Flags |= maskOf(Row.Flag);
  };
  Add(F->Code[I].Type);
  for (Value Operand : F->Code.operands(I))
    Add(M.typeOf(*F, Operand));
}

static bool isInForce(const spec::UavFlag &Row, const ModuleInfo &Info) {
  return Info.hasValidator(Row.SinceValidator) &&
         !Info.hasValidator(Row.UntilValidator) &&
         (!Row.Stages || Row.Stages & spec::maskOf(Info.Target.Stage));
}

static bool isZero(const Module &M, Value V) {
  return M.is(V, ConstantKind::Undef) || M.is(V, ConstantKind::Zero) ||
         M.findInteger(V) == 0u || M.findReal(V) == 0;
}

bool FlagScanner::holds(FlagCondition When, Value Subject) {
  switch (When) {
  case FlagCondition::Always:
    return true;
  case FlagCondition::RunTime:
    return !M.isConstant(Subject);
  case FlagCondition::Zero:
    return isZero(M, Subject);
  case FlagCondition::NonZero:
    return !isZero(M, Subject);
  case FlagCondition::Unbound:
    return !Handles.traceFirstUAV(Current, Subject).Record;
  case FlagCondition::TypedUav:
  case FlagCondition::TypedVectorUav:
    break;
  }
  HandleFacts UAV = Handles.traceFirstUAV(Current, Subject);
  bool IsTyped = getShape(UAV.Kind).IsTyped;
  if (When == FlagCondition::TypedUav)
    return IsTyped;
  // Version 1.0 takes every UAV for one of several components.
  if (!Info.hasValidator(1))
    return bool(UAV);
  LacksType |= IsTyped && !UAV.HasComponents;
  return IsTyped && UAV.HasComponents == true;
}

/// A bit for the OverloadKind of the first dimension, as the callee's name has
/// it.
uint32_t FlagScanner::getOverloadMask(const OperationView &Op) {
  std::string_view Name = M.Functions[findCallee(F->Code, Op.call())].Name;
  consumeFront(Name, getOpFunctionName(Op.property(), {}) + '.');
  std::optional<OverloadKind> Kind = Overload::parse(takeUntil(Name, '.')).Kind;
  return Kind ? 1u << unsigned(*Kind) : 0;
}

void FlagScanner::scanOperation(const OperationView &Op) {
  const OpCodeProperty &Property = Op.property();
  if (Property.getResultType().Kind == TypeKind::Struct)
    if (HandleFacts UAV = Handles.traceFirstUAV(Current, Op.call()))
      for (const spec::UavFlag &Row : spec::getUavFlags())
        if (Row.NeedsUse && isInForce(Row, Info) &&
            (!Row.NeedsSamples || getShape(UAV.Kind).HasSamples))
          Flags |= maskOf(Row.Flag);
  if (Property.has(OpFlag::Barrier) && getBarrierRequirements(M, Op).Group)
    Flags |= maskOf(Bit::RequiresGroup);
  // Each sample with a clamp makes the validator forget the ones before it.
  for (const ImpliedFlag &Implied : Property.ImpliedFlags)
    if (spec::maskOf(Implied.Bit) == maskOf(Bit::TiledResources) &&
        Implied.When == FlagCondition::NonZero)
      Flags &= ~maskOf(Bit::SampleCmpGradientOrBias);
  for (const ImpliedFlag &Implied : Property.ImpliedFlags) {
    uint64_t Flag = spec::maskOf(Implied.Bit);
    if (Flags & Flag || !Info.hasValidator(Implied.SinceValidator) ||
        (Implied.Overloads && !(Implied.Overloads & getOverloadMask(Op))))
      continue;
    if (holds(Implied.When, Implied.When == FlagCondition::Always
                                ? Value()
                                : Op.operand(Implied.Operand)))
      Flags |= Flag;
  }
}

Result<uint64_t> FlagScanner::scan(FunctionId Id) {
  Current = Id;
  F = &M.Functions[Id];
  Flags = 0;
  F->Code.forEachInstruction([&](InstId I) {
    if (!contains(
            {InstKind::Call, InstKind::ExtractElement, InstKind::InsertElement},
            F->Code[I].Kind))
      return scanTypes(I);
    FunctionId Callee = findCallee(F->Code, I);
    if (Callee && std::exchange(Callers[Callee], Id) != Id &&
        isOpFunction(M.Functions[Callee]))
      scanTypes(I);
    if (std::optional<OperationView> Op = S.match(*F, I))
      scanOperation(*Op);
  });
  if (LacksType)
    return refuse(DiagID::Metadata,
                  "cannot count the components of a typed UAV, since its "
                  "symbol in "
                  "!dx.resources is not a variable of a struct type")
        .in(F->Name);
  return Flags;
}

/// Those of the declared UAVs, for each function or else for the whole shader.
static uint64_t flagsOfUAVs(const ModuleInfo &Info, bool OfFunctions) {
  uint64_t Flags = 0;
  for (const spec::UavFlag &Row : spec::getUavFlags()) {
    if (Row.NeedsUse || Row.MarksFunctions != OfFunctions ||
        !isInForce(Row, Info))
      continue;
    uint64_t Count = 0;
    for (const ResourceRecord &R : Info.Resources[ResourceClass::UAV])
      if ((!Row.NeedsSamples || getShape(R.Kind).HasSamples) &&
          (!Row.NeedsOrder || R.RasterizerOrdered))
        Count += Row.CountsRecords ? 1 : R.Binding.Size;
    if (Count > Row.MoreThan)
      Flags |= maskOf(Row.Flag);
  }
  return Flags;
}

static uint64_t flagsOfResources(const ModuleInfo &Info) {
  uint64_t Flags = flagsOfUAVs(Info, /*OfFunctions=*/false);
  for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV})
    for (const ResourceRecord &R : Info.Resources[Class])
      if (auto *Row = spec::findKindFlag(R.Kind))
        Flags |= maskOf(Row->Flag);
  return Flags;
}

static uint64_t flagsOfSignatures(const ModuleInfo &Info,
                                  const EntryPoint &Entry) {
  uint64_t Flags = 0;
  for (const spec::SemanticFlag &Row : spec::getSemanticFlags())
    if (Row.Stage == Entry.Stage && Info.hasValidator(Row.SinceValidator) &&
        hasSemantic(Entry[Row.Signature], Row.Semantic))
      Flags |= maskOf(Row.Flag);
  return Flags;
}

/// What code with the flags \p Own needs besides, if it runs in \p Stage.
static uint64_t flagsOfStage(uint64_t Own, ShaderStage Stage) {
  uint64_t Flags = 0;
  for (const spec::StageFlag &Row : spec::getStageFlags())
    if (Row.Stage == Stage && Own & maskOf(Row.Cause))
      Flags |= maskOf(Row.Flag);
  return Flags;
}

static Result<Pool<FunctionId, uint64_t>> computeOwnFlags(const ShaderView &S,
                                                          bool MayAlias) {
  const ModuleInfo &Info = S.Info;
  uint64_t Common =
      Info.Target.Native16Bit ? maskOf(Bit::UseNativeLowPrecision) : 0;
  Common |= flagsOfUAVs(Info, /*OfFunctions=*/true);
  uint64_t Unknown = MayAlias ? maskOf(Bit::ResMayNotAlias) : 0;
  for (const spec::FlagRule &Rule : spec::getFlagRules())
    if (Info.Target.Model < Rule.Since ||
        !Info.hasValidator(Rule.SinceValidator))
      Unknown |= maskOf(Rule.Flag);

  FlagScanner Scanner(S);
  Pool<FunctionId, uint64_t> All;
  All.resize(S.M.Functions.size());
  for (FunctionId F : All.ids()) {
    if (!S.M.Functions[F].IsDefined)
      continue;
    if (Fault E = Scanner.scan(F).moveInto(All[F]))
      return E;
    // Before 1.8 it does not follow calls.
    if (!S.reach().isUsed(F) || Info.hasValidator(8))
      All[F] |= flagsOfStage(All[F], Info.Target.Stage);
    All[F] = (All[F] | Common) & ~Unknown;
  }
  for (const EntryPoint &Entry : Info.Entries)
    All[Entry.Function] |= flagsOfSignatures(Info, Entry);
  return All;
}

Result<Pool<FunctionId, uint64_t>> computeOwnFlags(const ShaderView &S) {
  return computeOwnFlags(S, S.Info.ResourcesMayAlias);
}

static Result<uint64_t> computeShaderFlags(const ShaderView &S, bool MayAlias) {
  auto Own = computeOwnFlags(S, MayAlias);
  if (!Own)
    return Own.takeFault();
  uint64_t Flags = flagsOfResources(S.Info);
  for (FunctionId F : Own->ids()) {
    Flags |= (*Own)[F];
    if (S.Info.isLibrary())
      for (const EntryPoint *Entry : S.reach().getEntries(F))
        Flags |= flagsOfStage((*Own)[F], Entry->Stage);
  }
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (Rule.IsPerFunction)
      Flags &= ~Rule.Flags;
  return Flags;
}

Result<uint64_t> computeShaderFlags(const ShaderView &S) {
  return computeShaderFlags(S, S.Info.ResourcesMayAlias);
}

Result<uint64_t> recomputeShaderFlags(const ShaderView &S) {
  // Only its absence records that the source let resources alias.
  Result<uint64_t> Flags =
      computeShaderFlags(S, !S.Info.hasFlag(Bit::ResMayNotAlias));
  for (const spec::FlagRule &Rule : spec::getFlagRules())
    if (Flags && Rule.IsChoice)
      *Flags |= S.Info.Flags & maskOf(Rule.Flag);
  return Flags;
}

static uint64_t getFeatures(uint64_t Flags, bool OfFunction) {
  uint64_t Features = 0;
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if ((OfFunction || !Rule.IsPerFunction) &&
        (Flags & (Rule.Flags | Rule.Unless)) == Rule.Flags)
      Features |= maskOf(Rule.Feature);
  return Features;
}

uint64_t getFunctionFeatures(uint64_t Flags) {
  return getFeatures(Flags, /*OfFunction=*/true);
}

} // namespace dxilgen::code

uint64_t dxilgen::getFeatureBits(uint64_t Flags) {
  return code::getFeatures(Flags, /*OfFunction=*/false);
}
