// The validator refuses a shader whose flags differ from its own, so this
// follows it even where it is careless; the comments say where.

#include "dxilgen/Analysis/ShaderFlags.h"
#include "Barriers.h"
#include "HandleOrigins.h"
#include "IR/Internal.h"
#include "Module/Internal.h"
#include "Module/Signatures.h"
#include "Needs.h"
#include "Reach.h"
#include "dxilgen/IR/OpTypes.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace dxilgen;
using dxil::ResourceClass;
using Bit = spec::ShaderFlagBit;

namespace {

class Scanner {
public:
  Scanner(LLVMContext &Context, const ModuleInfo &Info,
          const OperationTable &Table);

  Expected<uint64_t> scan(const Function &F);

private:
  uint64_t flagsOfTypes(const Instruction &I) const;
  bool holds(FlagCondition When, const Value *Subject);
  void scanOperation(const ConstView<OperationView> &Op);

  HandleOrigins Known;
  const ModuleInfo &Info;
  const OperationTable &Table;
  /// A row of the tables for types or for instructions.
  struct ScalarFlag {
    const Type *Scalar;
    /// Null for any instruction.
    const char *Instruction;
    uint64_t Flag;
  };
  SmallVector<ScalarFlag, 16> ScalarFlags;
  // Of the function that is being scanned.
  uint64_t Flags = 0;
  bool LacksType = false;
};

} // namespace

Scanner::Scanner(LLVMContext &Context, const ModuleInfo &Info,
                 const OperationTable &Table)
    : Known(Info.Resources), Info(Info), Table(Table) {
  for (const spec::TypeFlag &Row : spec::getTypeFlags())
    ScalarFlags.push_back(
        {getScalarType(Context, Row.Overload), nullptr, maskOf(Row.Flag)});
  for (const spec::InstructionFlag &Row : spec::getInstructionFlags())
    ScalarFlags.push_back({getScalarType(Context, Row.Overload),
                           Row.Instruction, maskOf(Row.Flag)});
}

/// The validator does not look inside vectors or structs.
uint64_t Scanner::flagsOfTypes(const Instruction &I) const {
  uint64_t Found = 0;
  auto Add = [&](const Type *T) {
    for (auto [Scalar, Name, Flag] : ScalarFlags)
      if (T == Scalar && (!Name || StringRef(Name) == I.getOpcodeName()))
        Found |= Flag;
    if (T->isPointerTy())
      if (auto *Row = spec::findSpaceFlag(T->getPointerAddressSpace()))
        Found |= maskOf(Row->Flag);
  };
  Add(I.getType());
  for (const Value *Operand : I.operand_values())
    Add(Operand->getType());
  return Found;
}

static bool isInForce(const spec::UavFlag &Row, const ModuleInfo &Info) {
  return Info.hasValidator(Row.SinceValidator) &&
         !Info.hasValidator(Row.UntilValidator) &&
         (!Row.Stages || Row.Stages & spec::maskOf(Info.Target.Stage));
}

static bool isZero(const Value *V) {
  auto *Number = dyn_cast<Constant>(V);
  return Number && (isa<UndefValue>(Number) || Number->isZeroValue());
}

bool Scanner::holds(FlagCondition When, const Value *Subject) {
  switch (When) {
  case FlagCondition::Always:
    return true;
  case FlagCondition::RunTime:
    return !isa<Constant>(Subject);
  case FlagCondition::Zero:
    return isZero(Subject);
  case FlagCondition::NonZero:
    return !isZero(Subject);
  case FlagCondition::Unbound:
    return !Known.recordOfAnnotated(Subject);
  case FlagCondition::TypedUav:
  case FlagCondition::TypedVectorUav:
    break;
  }
  std::optional<UAVProperties> UAV = Known.propertiesOf(Subject);
  bool IsTyped = UAV && getShape(UAV->Kind).IsTyped;
  if (When == FlagCondition::TypedUav)
    return IsTyped;
  // Version 1.0 takes every UAV for one of several components.
  if (!Info.hasValidator(1))
    return UAV.has_value();
  LacksType |= IsTyped && !UAV->Components;
  return IsTyped && UAV->Components > 1u;
}

/// A bit for the OverloadKind of the first dimension; none if it has none.
static uint32_t getOverloadMask(const ConstView<OperationView> &Op) {
  OverloadList Overloads =
      expectedToOptional(
          getOverloads(Op.property(), *Op.call()->getCalledFunction()))
          .value_or(OverloadList());
  std::optional<OverloadKind> Kind =
      Overloads.empty() ? std::nullopt : getOverloadKind(Overloads[0]);
  return Kind ? 1u << unsigned(*Kind) : 0;
}

void Scanner::scanOperation(const ConstView<OperationView> &Op) {
  const OpCodeProperty &Property = Op.property();
  if (Property.getResultType().Kind == TypeKind::Struct)
    if (std::optional<UAVProperties> UAV = Known.propertiesOf(Op.call()))
      for (const spec::UavFlag &Row : spec::getUavFlags())
        if (Row.NeedsUse && isInForce(Row, Info) &&
            (!Row.NeedsSamples || getShape(UAV->Kind).HasSamples))
          Flags |= maskOf(Row.Flag);
  if (Property.has(OpFlag::Barrier) && getBarrierNeeds(Op).Group)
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
                                ? nullptr
                                : Op.operand(Implied.Operand)))
      Flags |= Flag;
  }
}

Expected<uint64_t> Scanner::scan(const Function &F) {
  Flags = 0;
  SmallPtrSet<const Function *, 16> SeenCallees;
  for (const Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      const Function *Callee = Call->getCalledFunction();
      if (Callee && SeenCallees.insert(Callee).second && isOpFunction(*Callee))
        Flags |= flagsOfTypes(I);
      if (auto Op = OperationView::match(I, Table))
        scanOperation(*Op);
      continue;
    }
    if (!isa<ExtractElementInst, InsertElementInst>(I))
      Flags |= flagsOfTypes(I);
  }
  if (LacksType)
    return diagnose(
        F, DiagID::Metadata,
        "cannot count the components of a typed UAV, since its symbol in "
        "!dx.resources is not a variable of a struct type");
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
        Count += Row.CountsRecords ? 1 : std::max(R.Binding.Size, 1u);
    if (Count > Row.MoreThan)
      Flags |= maskOf(Row.Flag);
  }
  return Flags;
}

static uint64_t flagsOfResources(const ModuleInfo &Info) {
  uint64_t Flags = flagsOfUAVs(Info, /*OfFunctions=*/false);
  for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV})
    for (const ResourceRecord &R : Info.Resources[Class])
      if (auto *Row = spec::findKindFlag(spec::ResourceKind(R.Kind)))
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

Expected<DenseMap<const Function *, uint64_t>>
dxilgen::computeOwnFlags(const Module &M, const ModuleInfo &Info,
                         const OperationTable &Table) {
  uint64_t Common =
      Info.Target.Native16Bit ? maskOf(Bit::UseNativeLowPrecision) : 0;
  Common |= flagsOfUAVs(Info, /*OfFunctions=*/true);
  uint64_t Unknown = Info.ResourcesMayAlias ? maskOf(Bit::ResMayNotAlias) : 0;
  for (const spec::FlagRule &Rule : spec::getFlagRules())
    if (Info.Target.Model < Rule.Since ||
        !Info.hasValidator(Rule.SinceValidator))
      Unknown |= maskOf(Rule.Flag);

  Scanner S(M.getContext(), Info, Table);
  DenseMap<const Function *, uint64_t> All;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    Expected<uint64_t> Flags = S.scan(F);
    if (!Flags)
      return Flags.takeError();
    // Before 1.8 it does not follow calls.
    if (F.use_empty() || Info.hasValidator(8))
      *Flags |= flagsOfStage(*Flags, Info.Target.Stage);
    All[&F] = (*Flags | Common) & ~Unknown;
  }
  for (const EntryPoint &Entry : Info.Entries)
    All[Entry.Function] |= flagsOfSignatures(Info, Entry);
  return All;
}

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               const ModuleInfo &Info,
                                               const OperationTable &Table) {
  auto Own = computeOwnFlags(M, Info, Table);
  if (!Own)
    return Own.takeError();
  uint64_t Flags = flagsOfResources(Info);
  uint64_t Causes = 0;
  for (const spec::StageFlag &Row : spec::getStageFlags())
    Causes |= maskOf(Row.Cause);
  std::optional<FunctionReach> Reach;
  for (auto [F, OfFunction] : *Own) {
    Flags |= OfFunction;
    if (!(OfFunction & Causes) || !Info.isLibrary())
      continue;
    if (!Reach)
      Reach.emplace(M, Info);
    for (const EntryPoint *Entry : Reach->getEntries(*F))
      Flags |= flagsOfStage(OfFunction, Entry->Stage);
  }
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (Rule.IsPerFunction)
      Flags &= ~Rule.Flags;
  return Flags;
}

Expected<uint64_t> dxilgen::recomputeShaderFlags(const Module &M,
                                                 ModuleInfo Info,
                                                 const OperationTable &Table) {
  uint64_t Choices = 0;
  for (const spec::FlagRule &Rule : spec::getFlagRules())
    Choices |= Rule.IsChoice ? maskOf(Rule.Flag) : 0;
  // Only its absence records that the source let resources alias.
  Info.ResourcesMayAlias = !Info.hasFlag(Bit::ResMayNotAlias);
  Expected<uint64_t> Flags = computeShaderFlags(M, Info, Table);
  if (Flags)
    *Flags |= Info.Flags & Choices;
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

uint64_t dxilgen::getFeatureBits(uint64_t Flags) {
  return getFeatures(Flags, /*OfFunction=*/false);
}

uint64_t dxilgen::getFunctionFeatures(uint64_t Flags) {
  return getFeatures(Flags, /*OfFunction=*/true);
}
