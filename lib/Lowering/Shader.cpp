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
  if (!S.isLibrary() && !S.Entries.empty())
    return createStringError("'" + S.Entries[0].F->getName() +
                             "' is an entry point too; only a library may "
                             "have several");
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

/// Minimum-precision values take four bytes in a buffer. IR that gives them two
/// can only mean native 16-bit types.
static bool laysOut16BitData(const Module &M) {
  TypeFacts Facts;
  return any_of(M, [&](const Function &F) {
    if (!F.getName().starts_with("llvm.dx.resource.") || F.use_empty())
      return false;
    ArrayRef<Type *> Types = F.getFunctionType()->subtypes();
    auto IsBuffer = [](Type *Ty) {
      return Ty->isTargetExtTy() && (Ty->getTargetExtName() == "dx.RawBuffer" ||
                                     Ty->getTargetExtName() == "dx.CBuffer");
    };
    return any_of(Types, IsBuffer) &&
           any_of(Types, [&](Type *Ty) { return Facts.holds16Bit(Ty); });
  });
}

static bool hasModuleFlag(const Module &M, StringRef Name) {
  auto *Flag = mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Name));
  return Flag && !Flag->isZero();
}

Expected<Shader> dxilgen::describeShader(Module &M, ShaderTarget Target) {
  Shader S{Target};
  if (S.hasModel(2) && !S.Target.Native16Bit)
    S.Target.Native16Bit = laysOut16BitData(M);
  if (!S.hasModel(2) && S.Target.Native16Bit)
    return createStringError("native 16-bit types need shader model 6.2");
  if (Error E = readValidator(M, S))
    return E;
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasFnAttribute("hlsl.shader"))
      if (Error E = readEntry(F, S))
        return createStringError("in function '" + F.getName() +
                                 "': " + toString(std::move(E)));
  if (S.Entries.empty() && !S.isLibrary())
    return createStringError(
        Twine("no function is an entry point; give one the attribute "
              "\"hlsl.shader\"=\"") +
        getStageName(Target.Stage) + "\", or use a library triple");

  constexpr uint64_t DisableOptimizations = 1, AllResourcesBound = 1 << 8;
  auto IsOptNone = [](const EntryPoint &E) { return E.F->hasOptNone(); };
  if (hasModuleFlag(M, "dx.disable_optimizations") ||
      (!S.Entries.empty() && all_of(S.Entries, IsOptNone)))
    S.OptionFlags |= DisableOptimizations;
  if (hasModuleFlag(M, "dx.allresourcesbound"))
    S.OptionFlags |= AllResourcesBound;
  return S;
}
