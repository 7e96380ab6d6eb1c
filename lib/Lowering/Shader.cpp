// Reads and checks entry-point attributes and module options.

#include "Shader.h"
#include "Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

static bool parseNumbers(StringRef Text, SmallVectorImpl<uint32_t> &Numbers) {
  for (StringRef Word : split(Text, ','))
    if (Word.trim().getAsInteger(10, Numbers.emplace_back()))
      return false;
  return true;
}

static Error readGroupSize(EntryPoint &Entry) {
  bool IsMeshStage = Entry.Stage == ShaderStage::Mesh ||
                     Entry.Stage == ShaderStage::Amplification;
  Attribute Given = Entry.F->getFnAttribute("hlsl.numthreads");
  if (!Given.isValid())
    return IsMeshStage || Entry.Stage == ShaderStage::Compute
               ? createStringError("the \"hlsl.numthreads\" attribute, which "
                                   "gives the group size, is missing")
               : Error::success();
  auto &Size = Entry.GroupSize;
  std::string Text =
      ("hlsl.numthreads \"" + Given.getValueAsString() + "\"").str();
  if (!parseNumbers(Given.getValueAsString(), Size) || Size.size() != 3)
    return createStringError(Text + " is not three numbers, as in \"8,8,1\"");
  uint32_t Most = IsMeshStage ? 128 : 1024, MostZ = IsMeshStage ? 128 : 64;
  if (is_contained(Size, 0u) || Size[0] > Most || Size[1] > Most ||
      Size[2] > MostZ || Size[0] * Size[1] * Size[2] > Most)
    return createStringError(Text + " is out of range: a group has 1 to " +
                             Twine(Most) + " threads, and at most " +
                             Twine(MostZ) + " in z");
  return Error::success();
}

static Error readWaveSize(EntryPoint &Entry, const Shader &S) {
  Attribute Given = Entry.F->getFnAttribute("hlsl.wavesize");
  if (!Given.isValid())
    return Error::success();
  auto &Size = Entry.WaveSize;
  std::string Text =
      ("hlsl.wavesize \"" + Given.getValueAsString() + "\"").str();
  auto IsWaveSize = [](uint32_t N) {
    return isPowerOf2_32(N) && N >= 4 && N <= 128;
  };
  if (!parseNumbers(Given.getValueAsString(), Size) || Size.size() > 3)
    return createStringError(Text + " is not one to three numbers");
  Size.resize(3);
  if (Size[1] == Size[0] && (!Size[2] || Size[2] == Size[0]))
    Size[1] = Size[2] = 0;
  if (!IsWaveSize(Size[0]) ||
      (Size[1] && (!IsWaveSize(Size[1]) || Size[1] < Size[0])) ||
      (Size[2] &&
       (!IsWaveSize(Size[2]) || Size[2] < Size[0] || Size[2] > Size[1])))
    return createStringError(Text + " must give a least, a greatest and a " +
                             "preferred size, powers of two from 4 to 128");
  if (!S.hasModel(Size[1] ? 8 : 6))
    return createStringError(Text + " needs shader model " +
                             (Size[1] ? "6.8" : "6.6"));
  return Error::success();
}

static Error readEntry(Function &F, Shader &S) {
  StringRef Name = F.getFnAttribute("hlsl.shader").getValueAsString();
  std::optional<ShaderStage> Stage = parseStage(Name);
  if (!Stage || Stage == ShaderStage::Library)
    return createStringError("hlsl.shader \"" + Name + "\" is not a stage");
  if (!S.isLibrary() && Stage != S.Target.Stage)
    return createStringError("it is a " + Name +
                             " shader, but the triple says " +
                             getStageName(S.Target.Stage));
  bool IsRayStage =
      Stage >= ShaderStage::Intersection && Stage <= ShaderStage::Callable;
  if (!F.hasName() || !F.getReturnType()->isVoidTy() || F.isVarArg() ||
      (!IsRayStage && !F.arg_empty()))
    return createStringError("an entry point needs a name, and must take and "
                             "return nothing");
  EntryPoint &Entry = S.Entries.emplace_back(EntryPoint{&F, *Stage});
  if (Error E = readGroupSize(Entry))
    return E;
  return readWaveSize(Entry, S);
}

static Error readValidator(const Module &M, Shader &S) {
  // A validator cannot judge a DXIL version later than its own.
  VersionTuple DXIL(1, S.Target.Model.Minor);
  const NamedMDNode *Given = M.getNamedMetadata("dx.valver");
  S.Validator = std::max(DXIL, VersionTuple(1, 8));
  if (!Given)
    return Error::success();
  SmallVector<unsigned, 2> Parts;
  if (Given->getNumOperands() == 1 &&
      Given->getOperand(0)->getNumOperands() == 2)
    for (Metadata *Part : Given->getOperand(0)->operands())
      if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Part))
        Parts.push_back(Number->getLimitedValue(UINT16_MAX));
  if (Parts.size() != 2 || Parts[0] > 1 || Parts[1] > (Parts[0] ? 255 : 0))
    return createStringError("!dx.valver must hold one validator version as "
                             "two integers, as in !{i32 1, i32 8}");
  S.Validator = VersionTuple(Parts[0], Parts[1]);
  if (Parts[0])
    S.Validator = std::max(S.Validator, DXIL);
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

static void readBufferTypes(const Module &M, Shader &S) {
  TypeFacts Facts;
  for (const Function &F : M) {
    if (!F.isDeclaration() || F.use_empty())
      continue;
    S.Target.Native16Bit |= S.hasModel(2) && laysOut16BitData(F, Facts);
    Type *Result = F.getReturnType();
    S.Has64BitBuffers |= isHandle(Result) && Result->getNumContainedTypes() &&
                         Result->getContainedType(0)->isIntOrIntVectorTy(64);
  }
}

static Expected<SmallVector<Function *, 1>>
findEntries(Module &M, const Shader &S, StringRef Wanted) {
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
    return createStringError(
        Twine("no function is an entry point; give one the attribute "
              "\"hlsl.shader\"=\"") +
        getStageName(S.Target.Stage) + "\", or use a library triple");
  if (Wanted.empty() && All.size() > 1 && !S.isLibrary())
    return createStringError("only a library may have several entry points; "
                             "choose one of " +
                             ListAll() + " with --entry NAME");
  if (Wanted.empty())
    return All;

  Function *Chosen = M.getFunction(Wanted);
  if (!is_contained(All, Chosen))
    return createStringError("no entry point is named '" + Wanted +
                             "'; the module has " + ListAll());
  for (Function *F : All)
    if (F != Chosen) {
      F->removeFnAttr("hlsl.shader");
      F->setLinkage(GlobalValue::InternalLinkage);
    }
  return SmallVector<Function *, 1>{Chosen};
}

static bool hasModuleFlag(const Module &M, StringRef Name) {
  auto *Flag = mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Name));
  return Flag && !Flag->isZero();
}

Expected<Shader> dxilgen::describeShader(Module &M, ShaderTarget Target,
                                         StringRef Entry) {
  Shader S{Target};
  if (!S.hasModel(2) && S.Target.Native16Bit)
    return createStringError("native 16-bit types need shader model 6.2");
  readBufferTypes(M, S);
  if (Error E = readValidator(M, S))
    return E;
  Expected<SmallVector<Function *, 1>> Entries = findEntries(M, S, Entry);
  if (!Entries)
    return Entries.takeError();
  for (Function *F : *Entries)
    if (Error E = readEntry(*F, S))
      return createStringError("in function '" + F->getName() +
                               "': " + toString(std::move(E)));

  constexpr uint64_t DisableOptimizations = 1, AllResourcesBound = 1 << 8;
  auto IsOptNone = [](const EntryPoint &E) { return E.F->hasOptNone(); };
  if (hasModuleFlag(M, "dx.disable_optimizations") ||
      (!S.Entries.empty() && all_of(S.Entries, IsOptNone)))
    S.OptionFlags |= DisableOptimizations;
  if (hasModuleFlag(M, "dx.allresourcesbound"))
    S.OptionFlags |= AllResourcesBound;
  return S;
}
