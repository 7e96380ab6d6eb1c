// The validator refuses a shader whose flags differ from its own, so this
// follows it even where it is careless; the comments say where.

#include "dxilgen/Resource/ShaderFlags.h"
#include "../IR/HandleWords.h"
#include "Records.h"
#include "dxilgen/IR/OpTypes.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::ShaderFlag;
using dxil::ResourceClass;
using dxil::ResourceKind;
using records::isAtLeast;
using records::shapeOf;

static constexpr uint64_t UsesDerivatives =
    maskOf(spec::ShaderFlagBit::UsesDerivatives);

static std::optional<uint32_t> number(const Value *V) {
  auto *N = dyn_cast_if_present<ConstantInt>(V);
  return N ? std::optional<uint32_t>(N->getLimitedValue(UINT32_MAX))
           : std::nullopt;
}

/// Counts the scalars of \p T, but no further than two.
static unsigned countComponents(Type *T, unsigned Depth = 0) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return std::min(Vector->getNumElements(), 2u);
  if (!T->isAggregateType() || Depth > 8)
    return 1;
  if (T->isArrayTy() && T->getArrayNumElements() > 1)
    return 2;
  unsigned Count = 0;
  for (Type *Element : T->subtypes().take_front(2))
    Count += countComponents(Element, Depth + 1);
  return std::min(Count, 2u);
}

namespace {

struct UAVProperties {
  ResourceKind Kind;
  /// Unknown if the record's symbol has lost its type.
  std::optional<unsigned> Components;
};

/// Finds the UAV behind a handle.
class Handles {
public:
  explicit Handles(std::vector<records::Resource> &UAVs) : UAVs(UAVs) {}

  std::optional<UAVProperties> propertiesOf(const Value *Handle);
  /// Null for a handle from the heap.
  records::Resource *recordOfAnnotated(const Value *Handle);

private:
  const Value *origin(const Value *V);
  records::Resource *recordOfLibraryHandle(const Value *Handle);
  void index();

  std::vector<records::Resource> &UAVs;
  DenseMap<const Value *, const Value *> Origins;
  DenseMap<const Value *, records::Resource *> BySymbol;
  DenseMap<std::tuple<uint64_t, uint32_t, uint32_t>, records::Resource *>
      ByBinding;
};

class Scanner {
public:
  Scanner(LLVMContext &Context, std::vector<records::Resource> &UAVs,
          VersionTuple Validator, const OperationTable &Table)
      : Known(UAVs), Validator(Validator), Table(Table) {
    for (const spec::TypeFlag &Row : spec::getTypeFlags())
      FlagsOfScalars.emplace_back(
          parseOverloadName(Context, getOverloadKindName(Row.Overload)),
          maskOf(Row.Flag));
  }

  Error scan(const Function &F);

  uint64_t Flags = 0;
  bool UsesUAVs = false, UsesMultisampledUAVs = false;
  SmallSetVector<const Function *, 4> WithDerivatives;

private:
  uint64_t flagsOfTypes(const Instruction &I) const;
  bool holds(FlagCondition When, const Value *Subject);
  void scanOperation(const ConstView<OperationView> &Op);

  Handles Known;
  VersionTuple Validator;
  const OperationTable &Table;
  SmallVector<std::pair<const Type *, uint64_t>, 4> FlagsOfScalars;
  SmallPtrSet<const Function *, 16> SeenCallees;
  /// Those of the function that is being scanned.
  uint64_t OwnFlags = 0;
  bool LacksType = false;
};

} // namespace

/// Of the values that a phi or select may give, the validator sees the first.
const Value *Handles::origin(const Value *V) {
  SmallVector<const Value *, 8> Path;
  while (isa_and_present<PHINode, SelectInst>(V)) {
    auto [Entry, IsNew] = Origins.try_emplace(V, nullptr);
    if (!IsNew) {
      V = Entry->second;
      break;
    }
    Path.push_back(V);
    auto *Choice = cast<Instruction>(V);
    V = Choice->getNumOperands() ? Choice->getOperand(isa<SelectInst>(V))
                                 : nullptr;
  }
  for (const Value *Step : Path)
    Origins[Step] = V;
  return V;
}

void Handles::index() {
  if (!ByBinding.empty())
    return;
  for (records::Resource &R : UAVs) {
    // The validator does not look through the GEP to an array's element, even
    // to the first, which has no GEP here.
    auto *Variable = dyn_cast<GlobalVariable>(R.Symbol);
    if (Variable && !Variable->getValueType()->isArrayTy())
      BySymbol[Variable] = &R;
    ByBinding.try_emplace({R.Space, R.LowerBound, R.upperBound()}, &R);
  }
}

records::Resource *Handles::recordOfLibraryHandle(const Value *Handle) {
  auto Create = CreateHandleForLibOp::match(Handle);
  auto *Load = Create ? dyn_cast<LoadInst>(Create->getResource()) : nullptr;
  if (!Load)
    return nullptr;
  index();
  return BySymbol.lookup(Load->getPointerOperand());
}

records::Resource *Handles::recordOfAnnotated(const Value *Handle) {
  auto Annotate = AnnotateHandleOp::match(origin(Handle));
  const Value *Plain = Annotate ? Annotate->getRes() : nullptr;
  auto Create = CreateHandleFromBindingOp::match(Plain);
  if (!Create)
    return recordOfLibraryHandle(Plain);
  BindingWords Binding{Create->getBind()};
  if (Binding.getClass() != spec::ResourceClass::UAV)
    return nullptr;
  index();
  return ByBinding.lookup(
      {Binding.getSpace(), Binding.getLowerBound(), Binding.getUpperBound()});
}

std::optional<UAVProperties> Handles::propertiesOf(const Value *Handle) {
  Handle = origin(Handle);
  if (auto Annotate = AnnotateHandleOp::match(Handle)) {
    PropertyWords Words{Annotate->getProps()};
    if (!Words.isUAV())
      return std::nullopt;
    return {{ResourceKind(Words.getKind()), Words.getComponentCount()}};
  }

  const records::Resource *R = recordOfLibraryHandle(Handle);
  if (auto Create = CreateHandleOp::match(Handle)) {
    std::optional<uint32_t> ID = number(origin(Create->getRangeId()));
    if (number(Create->getResourceClass()) == unsigned(ResourceClass::UAV) &&
        ID && *ID < UAVs.size())
      R = &UAVs[*ID];
  }
  if (!R)
    return std::nullopt;
  // A record does not count components; the first member of its type does.
  auto *Symbol = dyn_cast<GlobalVariable>(R->Symbol);
  Type *T = Symbol ? Symbol->getValueType() : nullptr;
  while (T && T->isArrayTy())
    T = T->getArrayElementType();
  if (!T || !T->isStructTy() || T->subtypes().empty())
    return {{R->Kind, std::nullopt}};
  return {{R->Kind, countComponents(T->getStructElementType(0))}};
}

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
  bool IsTyped = UAV && shapeOf(UAV->Kind).IsTyped;
  if (When == FlagCondition::TypedUav)
    return IsTyped;
  // Version 1.0 takes every UAV for one of several components.
  if (!isAtLeast(Validator, 1))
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
      UsesMultisampledUAVs |= shapeOf(UAV->Kind).HasSamples;
    }
  // Each sample with a clamp makes the validator forget the ones before it.
  for (const ImpliedFlag &Implied : Property.ImpliedFlags)
    if (spec::maskOf(Implied.Bit) == TiledResources &&
        Implied.When == FlagCondition::NonZero)
      OwnFlags &= ~uint64_t(SampleCmpGradientOrBias);
  for (const ImpliedFlag &Implied : Property.ImpliedFlags) {
    uint64_t Flag = spec::maskOf(Implied.Bit);
    if (OwnFlags & Flag || !isAtLeast(Validator, Implied.SinceValidator) ||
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
    WithDerivatives.insert(&F);
  Flags |= OwnFlags;
  if (LacksType)
    return createStringError(
        "in function '" + F.getName() +
        "': cannot count the components of a typed UAV, since its symbol in "
        "!dx.resources is not a variable of a struct type");
  return Error::success();
}

static uint64_t flagsOfResources(const records::Resources &All,
                                 ShaderStage Stage, VersionTuple Validator) {
  uint64_t Flags = 0, NumUAVs = 0;
  for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV})
    for (const records::Resource &R : All[Class])
      if (R.Kind == ResourceKind::RawBuffer ||
          R.Kind == ResourceKind::StructuredBuffer)
        Flags |= RawAndStructuredBuffers;
  for (const records::Resource &R : All[ResourceClass::UAV]) {
    NumUAVs += isAtLeast(Validator, 6) ? R.Size : 1;
    if (R.IsRasterizerOrdered)
      Flags |= RasterizerOrderedViews;
    if (shapeOf(R.Kind).HasSamples && !isAtLeast(Validator, 8))
      Flags |= WriteableMSAATextures;
  }
  if (NumUAVs > 8)
    Flags |= ManyUAVs;
  bool NeedsFeature =
      isAtLeast(Validator, 8)
          ? Stage >= ShaderStage::Vertex && Stage <= ShaderStage::Domain
          : Stage != ShaderStage::Compute && Stage != ShaderStage::Pixel;
  return NumUAVs && NeedsFeature ? Flags | UAVsAtEveryStage : Flags;
}

static uint64_t flagsOfSignatures(const records::EntryPoint &Entry,
                                  ShaderStage Stage, VersionTuple Validator) {
  using Semantic = spec::SemanticKind;
  auto Has = [](ArrayRef<uint32_t> Elements, Semantic Kind) {
    return is_contained(Elements, uint32_t(Kind));
  };
  auto HasIndex = [&](ArrayRef<uint32_t> Elements) {
    return Has(Elements, Semantic::ViewPortArrayIndex) ||
           Has(Elements, Semantic::RenderTargetArrayIndex);
  };
  bool Tessellates = Stage == ShaderStage::Hull || Stage == ShaderStage::Domain;
  uint64_t Flags = 0;
  if (HasIndex(Entry.Inputs) && (Stage == ShaderStage::Geometry ||
                                 (Tessellates && isAtLeast(Validator, 4))))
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

/// Whether a mesh or amplification shader of a library reaches \p Functions.
static bool meshEntryReaches(SmallSetVector<const Function *, 4> Functions,
                             ArrayRef<records::EntryPoint> Entries) {
  for (size_t I = 0; I != Functions.size(); ++I)
    for (const User *U : Functions[I]->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Functions.insert(Call->getFunction());
  for (const records::EntryPoint &Entry : Entries)
    if (Entry.Stage && isMeshOrAmplification(*Entry.Stage) &&
        Functions.contains(Entry.Function))
      return true;
  // Until the entry points are recorded, clang's attribute marks them.
  return any_of(Functions, [](const Function *F) {
    std::optional<ShaderStage> Stage =
        parseStage(F->getFnAttribute("hlsl.shader").getValueAsString());
    return Stage && isMeshOrAmplification(*Stage);
  });
}

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               ShaderTarget Target,
                                               VersionTuple Validator) {
  return computeShaderFlags(M, Target, Validator, OperationTable());
}

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               ShaderTarget Target,
                                               VersionTuple Validator,
                                               const OperationTable &Table) {
  Expected<records::Resources> All = records::readResources(M);
  if (!All)
    return All.takeError();
  Expected<std::vector<records::EntryPoint>> Entries =
      records::readEntryPoints(M);
  if (!Entries)
    return Entries.takeError();

  Scanner S(M.getContext(), (*All)[ResourceClass::UAV], Validator, Table);
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (Error E = S.scan(F))
      return E;
    if (Target.Native16Bit)
      S.Flags |= NativeLowPrecision;
  }
  uint64_t Flags = S.Flags | flagsOfResources(*All, Target.Stage, Validator);
  for (const records::EntryPoint &Entry : *Entries)
    Flags |=
        flagsOfSignatures(Entry, Entry.Stage.value_or(Target.Stage), Validator);
  for (const spec::FeatureRule &Rule : spec::getFeatureRules())
    if (Rule.IsPerFunction)
      Flags &= ~Rule.Flags;
  if (!isAtLeast(Validator, 6))
    Flags &= ~uint64_t(Barycentrics);

  // Before 1.8 the validator looks at what is declared, not at what is used,
  // and does not follow calls.
  bool InMeshShader = isMeshOrAmplification(Target.Stage);
  if (isAtLeast(Validator, 8)) {
    if (S.UsesMultisampledUAVs)
      Flags |= WriteableMSAATextures;
    if (InMeshShader ? !S.WithDerivatives.empty()
                     : meshEntryReaches(S.WithDerivatives, *Entries))
      Flags |= DerivativesInMeshAndAmplification;
  } else {
    S.UsesUAVs |= !(*All)[ResourceClass::UAV].empty();
    if (InMeshShader && any_of(S.WithDerivatives, [](const Function *F) {
          return F->use_empty();
        }))
      Flags |= DerivativesInMeshAndAmplification;
  }

  auto *MayAlias = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag("dx.resmayalias"));
  if (S.UsesUAVs && Target.Model >= ShaderModel{6, 7} &&
      (!MayAlias || MayAlias->isZero()))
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

void records::markAtomic64Uses(const Module &M, Resources &All,
                               const OperationTable &Table) {
  Handles Known(All[ResourceClass::UAV]);
  for (const Function &F : M) {
    if (!F.getReturnType()->isIntegerTy(64) || !isOpFunction(F))
      continue;
    for (const User *U : F.users())
      if (auto Op = OperationView::match(*U, Table))
        if (Resource *R = Known.recordOfAnnotated(
                Op->findOperand(ResourceAccess::Atomic)))
          R->HasAtomic64 = true;
  }
}
