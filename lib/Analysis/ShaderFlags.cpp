// The validator refuses a shader whose flags differ from its own, so this
// follows it even where it is careless; the comments say where.

#include "dxilgen/Analysis/ShaderFlags.h"
#include "HandleOrigins.h"
#include "Module/Internal.h"
#include "Reach.h"
#include "dxilgen/IR/OpTypes.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::ShaderFlag;
using dxil::ResourceClass;
using dxil::ResourceKind;

static constexpr uint64_t UsesDerivatives =
    maskOf(spec::ShaderFlagBit::UsesDerivatives);

namespace {

class Scanner {
public:
  Scanner(LLVMContext &Context, const ModuleInfo &Info,
          const OperationTable &Table)
      : Known(Info.Resources), Info(Info), Table(Table) {
    for (const spec::TypeFlag &Row : spec::getTypeFlags())
      FlagsOfScalars.emplace_back(
          parseOverloadName(Context, getOverloadKindName(Row.Overload)),
          maskOf(Row.Flag));
  }

  Error scan(const Function &F);

  uint64_t Flags = 0;
  bool UsesUAVs = false, UsesMultisampledUAVs = false;
  SmallVector<const Function *, 4> WithDerivatives;

private:
  uint64_t flagsOfTypes(const Instruction &I) const;
  bool holds(FlagCondition When, const Value *Subject);
  void scanOperation(const ConstView<OperationView> &Op);

  HandleOrigins Known;
  const ModuleInfo &Info;
  const OperationTable &Table;
  SmallVector<std::pair<const Type *, uint64_t>, 4> FlagsOfScalars;
  SmallPtrSet<const Function *, 16> SeenCallees;
  /// Those of the function that is being scanned.
  uint64_t OwnFlags = 0;
  bool LacksType = false;
};

} // namespace

/// The validator does not look inside vectors or structs.
uint64_t Scanner::flagsOfTypes(const Instruction &I) const {
  uint64_t Found = 0;
  for (auto [Scalar, Flag] : FlagsOfScalars) {
    Found |= I.getType() == Scalar ? Flag : 0;
    for (const Value *Operand : I.operand_values())
      Found |= Operand->getType() == Scalar ? Flag : 0;
  }
  return Found;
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
    if (std::optional<UAVProperties> UAV = Known.propertiesOf(Op.call())) {
      UsesUAVs = true;
      UsesMultisampledUAVs |= getShape(UAV->Kind).HasSamples;
    }
  // Each sample with a clamp makes the validator forget the ones before it.
  for (const ImpliedFlag &Implied : Property.ImpliedFlags)
    if (spec::maskOf(Implied.Bit) == TiledResources &&
        Implied.When == FlagCondition::NonZero)
      OwnFlags &= ~uint64_t(SampleCmpGradientOrBias);
  for (const ImpliedFlag &Implied : Property.ImpliedFlags) {
    uint64_t Flag = spec::maskOf(Implied.Bit);
    if (OwnFlags & Flag || !Info.hasValidator(Implied.SinceValidator) ||
        (Implied.Overloads && !(Implied.Overloads & getOverloadMask(Op))))
      continue;
    if (holds(Implied.When, Implied.When == FlagCondition::Always
                                ? nullptr
                                : Op.operand(Implied.Operand)))
      OwnFlags |= Flag;
  }
}

Error Scanner::scan(const Function &F) {
  OwnFlags = Flags & TypedUAVLoadFormats;
  for (const Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      const Function *Callee = Call->getCalledFunction();
      if (Callee && SeenCallees.insert(Callee).second && isOpFunction(*Callee))
        Flags |= flagsOfTypes(I);
      if (auto Op = OperationView::match(I, Table))
        scanOperation(*Op);
      continue;
    }
    uint64_t TypeFlags = flagsOfTypes(I);
    if (!TypeFlags || isa<ExtractElementInst, InsertElementInst>(I))
      continue;
    Flags |= TypeFlags;
    if (TypeFlags & Doubles &&
        (I.getOpcode() == Instruction::FDiv ||
         isa<UIToFPInst, SIToFPInst, FPToUIInst, FPToSIInst>(I)))
      Flags |= DoubleExtensions;
    if (TypeFlags & Int64Ops && isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      Flags |= Atomic64OnGroupShared;
  }
  if (OwnFlags & UsesDerivatives)
    WithDerivatives.push_back(&F);
  Flags |= OwnFlags;
  if (LacksType)
    return diagnose(
        F, DiagID::Metadata,
        "cannot count the components of a typed UAV, since its symbol in "
        "!dx.resources is not a variable of a struct type");
  return Error::success();
}

static uint64_t flagsOfResources(const ModuleInfo &Info) {
  const ResourceRecords &All = Info.Resources;
  ShaderStage Stage = Info.Target.Stage;
  uint64_t Flags = 0, NumUAVs = 0;
  for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV})
    for (const ResourceRecord &R : All[Class])
      if (R.Kind == ResourceKind::RawBuffer ||
          R.Kind == ResourceKind::StructuredBuffer)
        Flags |= RawAndStructuredBuffers;
  for (const ResourceRecord &R : All[ResourceClass::UAV]) {
    NumUAVs += Info.hasValidator(6) ? R.Binding.Size : 1;
    if (R.RasterizerOrdered)
      Flags |= RasterizerOrderedViews;
    if (getShape(R.Kind).HasSamples && !Info.hasValidator(8))
      Flags |= WriteableMSAATextures;
  }
  if (NumUAVs > 8)
    Flags |= ManyUAVs;
  bool NeedsFeature =
      Info.hasValidator(8)
          ? Stage >= ShaderStage::Vertex && Stage <= ShaderStage::Domain
          : Stage != ShaderStage::Compute && Stage != ShaderStage::Pixel;
  return NumUAVs && NeedsFeature ? Flags | UAVsAtEveryStage : Flags;
}

static uint64_t flagsOfSignatures(const ModuleInfo &Info,
                                  const EntryPoint &Entry) {
  ShaderStage Stage = Entry.Stage;
  using Semantic = spec::SemanticKind;
  auto Has = [](const Signature &Elements, Semantic Kind) {
    return any_of(Elements,
                  [&](auto &Element) { return Element.Kind == Kind; });
  };
  auto HasIndex = [&](const Signature &Elements) {
    return Has(Elements, Semantic::ViewPortArrayIndex) ||
           Has(Elements, Semantic::RenderTargetArrayIndex);
  };
  bool Tessellates = Stage == ShaderStage::Hull || Stage == ShaderStage::Domain;
  uint64_t Flags = 0;
  if (HasIndex(Entry.Inputs) &&
      (Stage == ShaderStage::Geometry || (Tessellates && Info.hasValidator(4))))
    Flags |= ViewportAndRenderTargetIndex;
  if (HasIndex(Entry.Outputs) && (Stage == ShaderStage::Vertex || Tessellates))
    Flags |= ViewportAndRenderTargetIndex;
  if (Has(Entry.Inputs, Semantic::ShadingRate) ||
      Has(Entry.Outputs, Semantic::ShadingRate))
    Flags |= ShadingRate;
  if (Has(Entry.Inputs, Semantic::Barycentrics))
    Flags |= Barycentrics;
  if (Stage == ShaderStage::Pixel && Has(Entry.Outputs, Semantic::StencilRef))
    Flags |= StencilRef;
  return Flags;
}

static bool isMeshOrAmplification(ShaderStage Stage) {
  return Stage == ShaderStage::Mesh || Stage == ShaderStage::Amplification;
}

static bool meshEntryReaches(const Module &M, const ModuleInfo &Info,
                             ArrayRef<const Function *> Functions) {
  if (Functions.empty())
    return false;
  FunctionReach Reach(M, Info);
  return any_of(Functions, [&](const Function *F) {
    return any_of(Reach.getEntries(*F), [](const EntryPoint *Entry) {
      return isMeshOrAmplification(Entry->Stage);
    });
  });
}

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               ShaderTarget Target,
                                               VersionTuple Validator) {
  Expected<ModuleInfo> Info = readModuleInfo(M, Target);
  if (!Info)
    return Info.takeError();
  Info->Validator = Validator;
  for (const Function &F : M)
    if (std::optional<ShaderStage> Stage =
            parseStage(F.getFnAttribute("hlsl.shader").getValueAsString()))
      Info->Entries.push_back({const_cast<Function *>(&F), "", *Stage});
  return computeShaderFlags(M, *Info);
}

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               const ModuleInfo &Info,
                                               const OperationTable &Table) {
  ShaderTarget Target = Info.Target;
  Scanner S(M.getContext(), Info, Table);
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (Error E = S.scan(F))
      return E;
    if (Target.Native16Bit)
      S.Flags |= NativeLowPrecision;
  }
  uint64_t Flags = S.Flags | flagsOfResources(Info);
  for (const EntryPoint &Entry : Info.Entries)
    Flags |= flagsOfSignatures(Info, Entry);
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (Rule.IsPerFunction)
      Flags &= ~Rule.Flags;
  if (!Info.hasValidator(6))
    Flags &= ~uint64_t(Barycentrics);

  // Before 1.8 the validator looks at what is declared, not at what is used,
  // and does not follow calls.
  bool InMeshShader = isMeshOrAmplification(Target.Stage);
  if (Info.hasValidator(8)) {
    if (S.UsesMultisampledUAVs)
      Flags |= WriteableMSAATextures;
    if (InMeshShader ? !S.WithDerivatives.empty()
                     : meshEntryReaches(M, Info, S.WithDerivatives))
      Flags |= DerivativesInMeshAndAmplification;
  } else {
    S.UsesUAVs |= !Info.Resources[ResourceClass::UAV].empty();
    if (InMeshShader && any_of(S.WithDerivatives, [](const Function *F) {
          return F->use_empty();
        }))
      Flags |= DerivativesInMeshAndAmplification;
  }

  if (S.UsesUAVs && Info.hasModel(7) && !Info.ResourcesMayAlias)
    Flags |= ResourcesDoNotAlias;
  return Flags;
}

uint64_t dxilgen::getFeatureBits(uint64_t Flags) {
  uint64_t Features = 0;
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (!Rule.IsPerFunction &&
        (Flags & (Rule.Flags | Rule.Unless)) == Rule.Flags)
      Features |= maskOf(Rule.Feature);
  return Features;
}
