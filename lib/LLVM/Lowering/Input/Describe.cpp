// Reads and checks entry-point attributes and module options.

#include "Input.h"
#include "dxilgen/Core/Module/Requirements.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

Error dxilgen::checkDataLayout(Module &M) {
  if (M.getDataLayoutStr().empty())
    M.setDataLayout(DefaultDataLayout);
  const DataLayout &DL = M.getDataLayout();
  LLVMContext &Context = M.getContext();
  bool IsNatural = DL.isLittleEndian() && !DL.getAllocaAddrSpace();
  for (unsigned Bits : {16, 32, 64})
    IsNatural &=
        DL.getTypeAllocSizeInBits(IntegerType::get(Context, Bits)) == Bits;
  for (Type *Ty : {Type::getHalfTy(Context), Type::getFloatTy(Context),
                   Type::getDoubleTy(Context)})
    IsNatural &= DL.getTypeAllocSizeInBits(Ty) == Ty->getScalarSizeInBits();
  if (IsNatural && DL.getTypeAllocSize(Type::getInt1Ty(Context)) <= 4)
    return Error::success();
  return diagnose(DiagID::Target,
                  Twine("the data layout must be little-endian, with "
                        "scalars of their own size, as \"") +
                      DefaultDataLayout + "\" is");
}

static bool parseNumbers(StringRef Text, SmallVectorImpl<uint32_t> &Numbers) {
  for (StringRef Word : split(Text, ','))
    if (Word.trim().getAsInteger(10, Numbers.emplace_back()))
      return false;
  return true;
}

static Error readGroupSize(const Function &F, EntryPoint &Entry) {
  const spec::StageRule &Rule = *spec::findStageRule(Entry.Stage);
  Attribute Given = F.getFnAttribute("hlsl.numthreads");
  if (!Given.isValid())
    return Rule.MaxGroupThreads && !Entry.NumThreads &&
                   Entry.Stage != ShaderStage::Node
               ? diagnose(DiagID::EntryPoint,
                          "the \"hlsl.numthreads\" attribute, which "
                          "gives the group size, is missing")
               : Error::success();
  SmallVector<uint32_t, 3> Size;
  std::string Text =
      ("hlsl.numthreads \"" + Given.getValueAsString() + "\"").str();
  if (!parseNumbers(Given.getValueAsString(), Size) || Size.size() != 3)
    return diagnose(DiagID::EntryPoint,
                    Text + " is not three numbers, as in \"8,8,1\"");
  // A stage without groups may have the attribute too.
  Entry.NumThreads = {Size[0], Size[1], Size[2]};
  if (code::Fault Wrong = code::checkGroupSize(
          Rule.MaxGroupThreads ? Entry.Stage : ShaderStage::Compute,
          *Entry.NumThreads))
    return diagnose(DiagID::EntryPoint,
                    Text + " is out of range: " + Wrong->Message);
  return Error::success();
}

static Error readWaveSize(const Function &F, EntryPoint &Entry,
                          const ModuleInfo &S) {
  Attribute Given = F.getFnAttribute("hlsl.wavesize");
  if (!Given.isValid())
    return Error::success();
  SmallVector<uint32_t, 3> Size;
  std::string Text =
      ("hlsl.wavesize \"" + Given.getValueAsString() + "\"").str();
  if (!parseNumbers(Given.getValueAsString(), Size) || Size.size() > 3)
    return diagnose(DiagID::EntryPoint, Text + " is not one to three numbers");
  Size.resize(3);
  Entry.Wave = {Size[0], Size[1], Size[2]};
  return locate(toError(code::completeWaveSize(*Entry.Wave, S.Target.Model)),
                {}, Text + " ");
}

using EntriesByFunction = DenseMap<const Function *, const EntryPoint *>;

/// \p Given has all of the entry point if it is of \p FrontEnd, or else what
/// the metadata says of it.
static Expected<std::string> readEntry(Function &F, ModuleInfo &S,
                                       const EntryPoint *Given,
                                       const ModuleInfo *FrontEnd) {
  StringRef Name = F.getFnAttribute("hlsl.shader").getValueAsString();
  std::optional<ShaderStage> Stage = parseStage(Name);
  if (!Stage || Stage == ShaderStage::Library)
    return diagnose(DiagID::EntryPoint,
                    "hlsl.shader \"" + Name + "\" is not a stage");
  if (!S.isLibrary() && Stage != S.Target.Stage)
    return diagnose(DiagID::EntryPoint, "it is a " + Name +
                                            " shader, but the triple says " +
                                            getStageName(S.Target.Stage));
  bool IsRayStage =
      Stage >= ShaderStage::Intersection && Stage <= ShaderStage::Callable;
  if (!F.hasName() || !F.getReturnType()->isVoidTy() || F.isVarArg() ||
      (!IsRayStage && !F.arg_empty()))
    return diagnose(DiagID::EntryPoint,
                    "an entry point needs a name, and must take and "
                    "return nothing");
  if (Given && Given->Stage == ShaderStage::Node && Stage != Given->Stage)
    return diagnose(DiagID::EntryPoint,
                    "it has a record in !dx.nodes, but is a " + Name +
                        " shader");
  EntryPoint &Entry = S.Entries.emplace_back(Given ? *Given : EntryPoint());
  Entry.Function = S.refer(F);
  if (FrontEnd && Entry.Hull)
    Entry.Hull->PatchConstantFunction =
        S.refer(*FrontEnd->get(Entry.Hull->PatchConstantFunction));
  Entry.Name = F.getName();
  Entry.Stage = *Stage;
  for (spec::SignatureKind Kind : SignatureKinds)
    for (auto [I, Element] : enumerate(Entry[Kind]))
      if (Element.ID != I)
        return diagnose(DiagID::Signature,
                        Twine(getSignatureName(*Stage, Kind)) + " '" +
                            describeElement(Element) + "' has the ID " +
                            Twine(Element.ID) + ", but is number " + Twine(I));
  if (Error E = readGroupSize(F, Entry))
    return E;
  if (Error E = readWaveSize(F, Entry, S))
    return E;
  Expected<std::string> Missing =
      FrontEnd ? Expected<std::string>("") : readStageAttributes(S, Entry);
  if (Missing)
    completeStage(Entry);
  if (!S.isLibrary())
    S.Flags |= std::exchange(Entry.Flags, 0);
  return Missing;
}

static Error settleVersions(ModuleInfo &S) {
  S.Version = {1, S.Target.Model.Minor};
  DXILVersion Given = S.Validator.value_or(DefaultValidator);
  if (!Given.empty() && Given.Major != 1)
    return diagnose(DiagID::Metadata,
                    "there is no validator of version " + Given.str());
  // A validator cannot judge a DXIL version later than its own.
  S.Validator = Given.empty() ? Given : std::max(Given, S.Version);
  return Error::success();
}

/// Whether \p Ty can only be laid out with native 16-bit types. An i16 in a
/// struct may be a bit-field's storage, which needs none.
static bool needs16Bit(Type *Ty, bool IsMember = false) {
  if (Ty->isHalfTy() || (Ty->isIntegerTy(16) && !IsMember))
    return true;
  SmallPtrSet<Type *, 8> Parts(from_range, Ty->subtypes());
  return any_of(Parts,
                [&](Type *Part) { return needs16Bit(Part, Ty->isStructTy()); });
}

/// Minimum-precision values take four bytes in a buffer. IR that gives them two
/// can only mean native 16-bit types.
static bool laysOut16BitData(const Function &F, TypeFacts &Facts) {
  ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
  auto Holds16Bit = [&](Type *Ty) { return Facts.holds16Bit(Ty); };
  if (none_of(Types, Holds16Bit))
    return false;
  StringRef Name = F.getName();
  if (Name.consume_front("dxil.") || Name.consume_front("dx.op."))
    return Name.starts_with_insensitive("RawBuffer") ||
           (Name.starts_with_insensitive("CBufferLoadLegacy") &&
            Facts.countLanes(F.getReturnType()) == 8);
  if (!Name.starts_with("llvm.dx.resource."))
    return false;
  const auto *Buffer = find_if(Types, [](Type *Ty) {
    return Ty->isTargetExtTy() && Ty->getNumContainedTypes() &&
           is_contained({"dx.RawBuffer", "dx.CBuffer"}, Ty->getTargetExtName());
  });
  if (Buffer == Types.end())
    return false;
  Type *Element = (*Buffer)->getContainedType(0);
  if (!Holds16Bit(Element))
    return true;
  return needs16Bit(Element) ||
         (Element->isSized() &&
          F.getDataLayout().getTypeAllocSize(Element) % 4);
}

static bool isCalled(const Function &F) {
  return F.isDeclaration() && !F.use_empty();
}

static bool isWideVector(Type *Ty) {
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(64);
}

static bool holdsWideVector(Type *Ty) {
  return isWideVector(Ty) || any_of(Ty->subtypes(), holdsWideVector);
}

static bool movesWideVector(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return isa<LoadInst, StoreInst>(I) && isWideVector(getLoadStoreType(&I));
  });
}

bool dxilgen::has64BitBuffers(const Module &M) {
  SmallPtrSet<Type *, 8> Elements;
  for (const Function &F : M)
    if (Type *Result = F.getReturnType();
        isCalled(F) && isHandle(Result) && Result->getNumContainedTypes())
      Elements.insert(Result->getContainedType(0));
  return any_of(Elements, [](Type *T) { return T->isIntOrIntVectorTy(64); }) ||
         (any_of(Elements, holdsWideVector) && any_of(M, movesWideVector));
}

static Expected<SmallVector<Function *, 1>>
findEntries(Module &M, const ModuleInfo &S, StringRef Wanted) {
  SmallVector<Function *, 1> All;
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasFnAttribute("hlsl.shader"))
      All.push_back(&F);
  auto ListAll = [&] {
    constexpr size_t Shown = 8;
    std::vector<std::string> Names;
    for (Function *F : ArrayRef(All).take_front(Shown))
      Names.push_back(("'" + F->getName() + "'").str());
    return join(Names, ", ") + (All.size() > Shown ? ", ..." : "");
  };
  if (All.empty() && (!S.isLibrary() || !Wanted.empty()))
    return diagnose(
        DiagID::EntryPoint,
        Twine("no function is an entry point; give one the attribute "
              "\"hlsl.shader\"=\"") +
            getStageName(S.Target.Stage) + "\", or use a library triple");
  if (Wanted.empty() && All.size() > 1 && !S.isLibrary())
    return diagnose(DiagID::EntryPoint,
                    "only a library may have several entry points; "
                    "choose one of " +
                        ListAll() + " with --entry NAME");
  if (Wanted.empty())
    return All;

  Function *Chosen = M.getFunction(Wanted);
  if (!is_contained(All, Chosen))
    return diagnose(DiagID::EntryPoint, "no entry point is named '" + Wanted +
                                            "'; the module has " + ListAll());
  for (Function *F : All)
    if (F != Chosen) {
      F->removeFnAttr("hlsl.shader");
      F->setLinkage(GlobalValue::InternalLinkage);
    }
  return SmallVector<Function *, 1>{Chosen};
}

Expected<std::string> dxilgen::describeShader(Module &M, ModuleInfo &S,
                                              StringRef Entry,
                                              const ModuleInfo &FrontEnd) {
  if (!S.hasModel(2) && S.Target.Native16Bit)
    return diagnose(DiagID::Target,
                    "native 16-bit types need shader model 6.2");
  TypeFacts Facts;
  S.Target.Native16Bit |= S.hasModel(2) && any_of(M, [&](const Function &F) {
                            return isCalled(F) && laysOut16BitData(F, Facts);
                          });
  if (Error E = settleVersions(S))
    return E;
  Expected<SmallVector<Function *, 1>> Entries = findEntries(M, S, Entry);
  if (!Entries)
    return Entries.takeError();
  EntriesByFunction Given;
  const bool IsStated = !FrontEnd.Entries.empty();
  for (const EntryPoint &Each : IsStated ? FrontEnd.Entries : S.EntrySources)
    if (Function *F = (IsStated ? FrontEnd : S).get(Each.Function);
        !Given.try_emplace(F, &Each).second)
      return diagnose(
          *F, DiagID::Signature,
          "it has two records in !dx.semantic.signatures or !dx.nodes");
  std::string Missing;
  SmallPtrSet<Function *, 2> PatchFunctions;
  for (Function *F : *Entries) {
    Expected<std::string> Lacked =
        readEntry(*F, S, Given.lookup(F), IsStated ? &FrontEnd : nullptr);
    if (!Lacked)
      return locate(Lacked.takeError(), *F);
    if (Missing.empty())
      Missing = *Lacked;
    // Its accesses are numbered for one shader's signatures.
    if (const auto &Hull = S.Entries.back().Hull;
        Hull &&
        !PatchFunctions.insert(S.get(Hull->PatchConstantFunction)).second)
      return diagnose(*F, DiagID::EntryPoint,
                      "another hull shader has its patch constant function; "
                      "give each its own, which may call a common one");
  }
  S.EntrySources.clear();

  // The other functions may not outlive inlining.
  erase_if(S.RootSignatures, [&](const RootSignatureSource &Root) {
    return !S.get(Root.Function)->hasFnAttribute("hlsl.shader");
  });
  if (!Entries->empty() &&
      all_of(*Entries, [](Function *F) { return F->hasOptNone(); }))
    S.Flags |= maskOf(spec::ShaderFlagBit::DisableOptimizations);
  return Missing;
}
