// The validator refuses a shader whose flags differ from its own, so this
// follows it even where it is careless; the comments say where.

#include "dxilgen/Resource/ShaderFlags.h"
#include "Records.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::ShaderFlag;
using dxil::ResourceClass;
using dxil::ResourceKind;
using records::isAtLeast;

static const Value *argument(const CallInst &Call, unsigned I) {
  return I < Call.arg_size() ? Call.getArgOperand(I) : nullptr;
}

static std::optional<uint32_t> number(const Value *V) {
  auto *N = dyn_cast_if_present<ConstantInt>(V);
  return N ? std::optional<uint32_t>(N->getLimitedValue(UINT32_MAX))
           : std::nullopt;
}

static uint32_t field(const Value *Struct, unsigned I) {
  auto *C = dyn_cast_if_present<Constant>(Struct);
  if (!C || !C->getType()->isStructTy())
    return 0;
  return number(C->getAggregateElement(I)).value_or(0);
}

static const CallInst *callOf(const Value *V, OpCode Code) {
  return V && getOpCode(*V) == Code ? dyn_cast<CallInst>(V) : nullptr;
}

static bool isMultisampled(ResourceKind Kind) {
  return Kind == ResourceKind::Texture2DMS ||
         Kind == ResourceKind::Texture2DMSArray;
}

static bool isTyped(ResourceKind Kind) {
  return Kind >= ResourceKind::Texture1D && Kind <= ResourceKind::TypedBuffer;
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
  Scanner(std::vector<records::Resource> &UAVs, VersionTuple Validator)
      : Known(UAVs), Validator(Validator) {}

  Error scan(const Function &F);

  uint64_t Flags = 0;
  bool UsesUAVs = false, UsesMultisampledUAVs = false;
  SmallSetVector<const Function *, 4> WithDerivatives;

private:
  void scanOperation(const CallInst &Call, uint64_t TypeFlags);
  void scanSample(const CallInst &Call, OpCode Code);
  void scanLoad(const CallInst &Call);
  void scanOffsets(const CallInst &Call, unsigned First);

  Handles Known;
  VersionTuple Validator;
  /// The flags for an operation's types; none for other functions.
  DenseMap<const Function *, std::optional<uint64_t>> Callees;
  bool LastSampleComparesWithGradientOrBias = false, LacksType = false;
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
  const CallInst *Create = callOf(Handle, OpCode::CreateHandleForLib);
  auto *Load =
      Create ? dyn_cast_if_present<LoadInst>(argument(*Create, 1)) : nullptr;
  if (!Load)
    return nullptr;
  index();
  return BySymbol.lookup(Load->getPointerOperand());
}

records::Resource *Handles::recordOfAnnotated(const Value *Handle) {
  const CallInst *Annotate = callOf(origin(Handle), OpCode::AnnotateHandle);
  const Value *Plain = Annotate ? argument(*Annotate, 1) : nullptr;
  const CallInst *Create = callOf(Plain, OpCode::CreateHandleFromBinding);
  if (!Create)
    return recordOfLibraryHandle(Plain);
  const Value *Binding = argument(*Create, 1);
  if (field(Binding, 3) != unsigned(ResourceClass::UAV))
    return nullptr;
  index();
  return ByBinding.lookup(
      {field(Binding, 2), field(Binding, 0), field(Binding, 1)});
}

std::optional<UAVProperties> Handles::propertiesOf(const Value *Handle) {
  Handle = origin(Handle);
  if (const CallInst *Annotate = callOf(Handle, OpCode::AnnotateHandle)) {
    constexpr uint32_t IsUAV = 1 << 12;
    const Value *Words = argument(*Annotate, 2);
    if (!(field(Words, 0) & IsUAV))
      return std::nullopt;
    return {
        {ResourceKind(field(Words, 0) & 0xFF), field(Words, 1) >> 8 & 0xFF}};
  }

  const records::Resource *R = recordOfLibraryHandle(Handle);
  if (const CallInst *Create = callOf(Handle, OpCode::CreateHandle)) {
    std::optional<uint32_t> ID = number(origin(argument(*Create, 2)));
    if (number(argument(*Create, 1)) == unsigned(ResourceClass::UAV) && ID &&
        *ID < UAVs.size())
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
static uint64_t flagsOfType(const Type *T) {
  if (T->isDoubleTy())
    return Doubles;
  // Type::isIntegerTy(Width) is not inline.
  unsigned Width = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
  if (T->isHalfTy() || Width == 16)
    return LowPrecision;
  return Width == 64 ? uint64_t(Int64Ops) : 0;
}

static uint64_t flagsOfTypes(const Instruction &I) {
  uint64_t Flags = flagsOfType(I.getType());
  for (const Value *Operand : I.operand_values())
    Flags |= flagsOfType(Operand->getType());
  return Flags;
}

void Scanner::scanOffsets(const CallInst &Call, unsigned First) {
  for (unsigned I = First; I != First + 3; ++I)
    if (isa_and_present<Instruction, Argument>(argument(Call, I)))
      Flags |= AdvancedTextureOps;
}

void Scanner::scanSample(const CallInst &Call, OpCode Code) {
  scanOffsets(Call, 7);
  if (Code == OpCode::SampleLevel || Code == OpCode::SampleCmpLevelZero)
    return;
  // Each of these makes the validator forget the ones before it.
  LastSampleComparesWithGradientOrBias =
      Code == OpCode::SampleCmpGrad || Code == OpCode::SampleCmpBias;
  const Value *Clamp = Call.getArgOperand(Call.arg_size() - 1);
  auto *Fixed = dyn_cast<ConstantFP>(Clamp);
  if (isAtLeast(Validator, 8) &&
      (Fixed ? !Fixed->isZero() : !isa<UndefValue>(Clamp)))
    Flags |= TiledResources;
  if (Code != OpCode::SampleGrad && Code != OpCode::SampleCmpGrad)
    WithDerivatives.insert(Call.getFunction());
}

void Scanner::scanLoad(const CallInst &Call) {
  if (Flags & TypedUAVLoadFormats)
    return;
  std::optional<UAVProperties> UAV = Known.propertiesOf(argument(Call, 1));
  if (!UAV)
    return;
  // Version 1.0 takes every load from a UAV for one of several components.
  if (!isAtLeast(Validator, 1) || (isTyped(UAV->Kind) && UAV->Components > 1u))
    Flags |= TypedUAVLoadFormats;
  else
    LacksType |= isTyped(UAV->Kind) && !UAV->Components;
}

void Scanner::scanOperation(const CallInst &Call, uint64_t TypeFlags) {
  std::optional<uint32_t> Number = number(argument(Call, 0));
  if (!Number)
    return;
  switch (auto Code = OpCode(*Number)) {
  case OpCode::CreateHandle:
  case OpCode::CreateHandleForLib:
  case OpCode::AnnotateHandle:
    if (std::optional<UAVProperties> UAV = Known.propertiesOf(&Call)) {
      UsesUAVs = true;
      UsesMultisampledUAVs |= isMultisampled(UAV->Kind);
    }
    break;
  case OpCode::CreateHandleFromHeap:
    Flags |= number(argument(Call, 2)) == 1u ? SamplerHeapIndexing
                                             : ResourceHeapIndexing;
    break;
  case OpCode::TextureLoad:
    scanOffsets(Call, 6);
    [[fallthrough]];
  case OpCode::BufferLoad:
    scanLoad(Call);
    break;
  case OpCode::AtomicBinOp:
  case OpCode::AtomicCompareExchange:
    if (TypeFlags & Int64Ops) {
      std::optional<UAVProperties> UAV = Known.propertiesOf(argument(Call, 1));
      if (UAV && isTyped(UAV->Kind))
        Flags |= Atomic64OnTypedResource;
      if (!Known.recordOfAnnotated(argument(Call, 1)))
        Flags |= Atomic64OnHeapResource;
    }
    break;
  case OpCode::Sample:
  case OpCode::SampleBias:
  case OpCode::SampleLevel:
  case OpCode::SampleGrad:
  case OpCode::SampleCmp:
  case OpCode::SampleCmpLevelZero:
  case OpCode::SampleCmpGrad:
  case OpCode::SampleCmpBias:
    scanSample(Call, Code);
    break;
  case OpCode::CalculateLOD:
  case OpCode::DerivCoarseX:
  case OpCode::DerivCoarseY:
  case OpCode::DerivFineX:
  case OpCode::DerivFineY:
    WithDerivatives.insert(Call.getFunction());
    break;
  case OpCode::TextureStoreSample:
    Flags |= WriteableMSAATextures | AdvancedTextureOps;
    break;
  case OpCode::SampleCmpLevel:
  case OpCode::TextureGatherRaw:
    Flags |= AdvancedTextureOps;
    break;
  case OpCode::Fma:
    if (TypeFlags & Doubles)
      Flags |= DoubleExtensions;
    break;
  case OpCode::Msad:
    Flags |= Msad;
    break;
  case OpCode::CheckAccessFullyMapped:
    Flags |= TiledResources;
    break;
  case OpCode::InnerCoverage:
    Flags |= InnerCoverage;
    break;
  case OpCode::ViewID:
    Flags |= ViewID;
    break;
  case OpCode::AttributeAtVertex:
    Flags |= Barycentrics;
    break;
  case OpCode::AllocateRayQuery:
  case OpCode::AllocateRayQuery2:
  case OpCode::GeometryIndex:
    Flags |= RaytracingTier1_1;
    break;
  case OpCode::StartVertexLocation:
  case OpCode::StartInstanceLocation:
    Flags |= ExtendedCommandInfo;
    break;
  default:
    const OpCodeProperty *Op = getOpCodeProperty(Code);
    if (Op && Op->has(OpFlag::Wave))
      Flags |= WaveOps;
    if (Op && Op->has(OpFlag::Feedback) && isAtLeast(Validator, 9))
      Flags |= SamplerFeedback;
  }
}

Error Scanner::scan(const Function &F) {
  LastSampleComparesWithGradientOrBias = false;
  for (const Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      auto [Entry, IsNew] = Callees.try_emplace(Call->getCalledFunction());
      if (IsNew && Entry->first && isOpFunction(*Entry->first))
        Entry->second = flagsOfTypes(I);
      if (std::optional<uint64_t> TypeFlags = Entry->second) {
        Flags |= *TypeFlags;
        scanOperation(*Call, *TypeFlags);
      }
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
  if (LastSampleComparesWithGradientOrBias)
    Flags |= SampleCmpGradientOrBias;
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
    if (isMultisampled(R.Kind) && !isAtLeast(Validator, 8))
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
  using Semantic = dxbc::PSV::SemanticKind;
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
    StringRef Stage = F->getFnAttribute("hlsl.shader").getValueAsString();
    return Stage == "mesh" || Stage == "amplification";
  });
}

Expected<uint64_t> dxilgen::computeShaderFlags(const Module &M,
                                               ShaderTarget Target,
                                               VersionTuple Validator) {
  Expected<records::Resources> All = records::readResources(M);
  if (!All)
    return All.takeError();
  Expected<std::vector<records::EntryPoint>> Entries =
      records::readEntryPoints(M);
  if (!Entries)
    return Entries.takeError();

  Scanner S((*All)[ResourceClass::UAV], Validator);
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
  auto IsSet = [&](int Bit) { return Bit >= 0 && Flags >> Bit & 1; };
  uint64_t Features = 0;
#define SHADER_FEATURE_FLAG(FeatureBit, FlagBit, Name, Description)            \
  Features |= uint64_t(IsSet(FlagBit)) << (FeatureBit);
#include "llvm/BinaryFormat/DXContainerConstants.def"
  using dxbc::FeatureFlags;
  Features &= ~(uint64_t(FeatureFlags::RESERVED) |
                uint64_t(FeatureFlags::NextUnusedBit));
  if (Flags & LowPrecision)
    Features |=
        uint64_t(Flags & NativeLowPrecision ? FeatureFlags::NativeLowPrecision
                                            : FeatureFlags::MinimumPrecision);
  return Features;
}

void records::markAtomic64Uses(const Module &M, Resources &All) {
  Handles Known(All[ResourceClass::UAV]);
  for (const char *Name :
       {"dx.op.atomicBinOp.i64", "dx.op.atomicCompareExchange.i64"})
    if (const Function *F = M.getFunction(Name))
      for (const User *U : F->users())
        if (auto *Call = dyn_cast<CallInst>(U))
          if (Resource *R = Known.recordOfAnnotated(argument(*Call, 1)))
            R->HasAtomic64 = true;
}
