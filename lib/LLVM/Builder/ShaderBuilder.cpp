// Makes a module for lowering, its functions, and at last its container.

#include "State.h"
#include "StructNames.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

/// With these, LLVM aligns vectors of 32-bit numbers as HLSL does, and so the
/// caller's GEPs on buffers of them are right.
static constexpr StringLiteral VectorAlignments =
    "-v32:16-v64:32-v128:32-v256:64";

Shader::Shader(LLVMContext &Context, ShaderTarget Target,
               OperationTable Operations)
    : Target(Target), Operations(std::move(Operations)), M("", Context),
      HandleTypes(M.getDataLayout()), Layouts(M, Stated.Info) {
  M.setDataLayout((DefaultDataLayout + VectorAlignments).str());
  const spec::StageRule *Rule = spec::findStageRule(Target.Stage);
  if (!Rule || !spec::isKnown(Target.Model) || Target.Model < Rule->Since ||
      (needsLibrary(Target.Stage) && !isLibrary())) {
    fail("ShaderBuilder",
         formatv("shader model {0}.{1} has no {2} shaders of their own{3}",
                 +Target.Model.Major, +Target.Model.Minor,
                 getStageName(Target.Stage),
                 Rule && needsLibrary(Target.Stage)
                     ? "; build a library, from model 6.3"
                     : ""),
         {}, DiagID::Target);
    this->Target = {};
  }
  M.setTargetTriple(
      Triple(formatv("dxil-pc-shadermodel6.{0}-{1}", +this->Target.Model.Minor,
                     getStageName(this->Target.Stage))
                 .str()));
  if (Target.Native16Bit)
    M.addModuleFlag(Module::Error, "dx.nativelowprec", 1);
}

void Shader::fail(StringRef Call, const Twine &Cause, const Site &Where,
                  DiagID Kind) {
  Diagnostic New(Kind, (Call + (Call.empty() ? "" : ": ") + Cause).str(),
                 Where);
  if (ErrorTexts.insert(New.getMessage()).second)
    Errors.push_back(std::move(New));
}

void Shader::fail(StringRef Call, Error Cause, const Site &Where) {
  handleAllErrors(locate(std::move(Cause), Where), [&](const Diagnostic &D) {
    fail(Call, D.getCause(), D.getSite(), D.getKind());
  });
}

Type *Shader::getType(StringRef Call, DataType T) {
  const spec::ComponentFormat *Format = spec::findComponentFormat(T.Component);
  if (!Format || T.Count < 1 || T.Count > 4)
    return fail(Call,
                "a DataType is one to four components of a type that HLSL has"),
           nullptr;
  Type *Scalar =
      parseOverloadName(M.getContext(), getOverloadKindName(Format->Overload));
  return T.Count == 1 ? Scalar : FixedVectorType::get(Scalar, T.Count);
}

Function *Shader::addFunction(StringRef Call, StringRef Name,
                              FunctionType *Type) {
  bool IsReserved =
      any_of<ArrayRef<StringRef>>({"llvm.", "dx.", "dxil."}, [&](StringRef P) {
        return Name.starts_with(P);
      });
  bool IsBad = Name.empty() || Name.contains('\0') || IsReserved ||
               M.getNamedValue(Name);
  if (IsBad)
    fail(Call,
         "the name '" + Name + "' is empty, reserved or taken; choose another");
  return Function::Create(Type, GlobalValue::ExternalLinkage, IsBad ? "" : Name,
                          M);
}

ShaderBuilder::ShaderBuilder(LLVMContext &Context, ShaderTarget Target,
                             OperationTable Operations)
    : SignatureBuilder(nullptr, nullptr),
      State(std::make_unique<Shader>(Context, Target, std::move(Operations))) {
  Whole = State.get();
  if (State->isLibrary())
    return;
  Described = &State->Entries.emplace_back();
  Described->Stage = Target.Stage;
}

ShaderBuilder::~ShaderBuilder() = default;

Module &ShaderBuilder::getModule() { return State->M; }

GlobalVariable *ShaderBuilder::groupShared(StringRef Name, Type *T) {
  if (!T || !T->isSized()) {
    State->fail("groupShared", "'" + Name + "' needs a type that has a size");
    T = Type::getInt32Ty(State->M.getContext());
  }
  return new GlobalVariable(State->M, T, /*isConstant=*/false,
                            GlobalValue::InternalLinkage, UndefValue::get(T),
                            Name, nullptr, GlobalValue::NotThreadLocal,
                            spec::kTGSMAddrSpace);
}

static EntryBuilder &addEntry(Shader &S, Entry &E, StringRef Name,
                              ArrayRef<Type *> Pointees) {
  LLVMContext &Context = S.M.getContext();
  SmallVector<Type *, 2> Parameters(Pointees.size(),
                                    PointerType::getUnqual(Context));
  Function *F = S.addFunction(
      "entry", Name,
      FunctionType::get(Type::getVoidTy(Context), Parameters, false));
  E.Function = S.Stated.Info.refer(*F);
  F->addFnAttr("hlsl.shader", getStageName(E.Stage));
  for (auto [I, Pointee] : enumerate(Pointees))
    F->addParamAttr(I, Attribute::getWithByRefType(Context, Pointee));
  return S.EntryBuilders.emplace_back(S, E, *F);
}

EntryBuilder &ShaderBuilder::entry(StringRef Name) {
  if (Described && !Described->Function)
    return addEntry(*State, *Described, Name, {});
  State->fail("entry", Described
                           ? "only a library may have several entry points"
                           : "an entry point of a library needs its stage, as "
                             "a second argument");
  return addEntry(*State, State->Entries.emplace_back(), Name, {});
}

EntryBuilder &ShaderBuilder::entry(StringRef Name, ShaderStage Stage,
                                   StructType *Payload,
                                   StructType *Attributes) {
  if (Described && Stage == Described->Stage)
    return entry(Name);
  const spec::StageRule *Rule = spec::findStageRule(Stage);
  if (!Rule || Described || State->Target.Model < Rule->Since)
    State->fail("entry", formatv("'{0}' cannot be a {1} shader for this target",
                                 Name, getStageName(Stage)));
  SmallVector<Type *, 2> Pointees;
  for (auto [Tag, T, What] :
       {std::tuple(spec::EntryTag::RayPayloadSize, Payload, "payload"),
        std::tuple(spec::EntryTag::RayAttribSize, Attributes, "attributes")}) {
    bool IsNeeded = Rule && Rule->RequiredTags & spec::maskOf(Tag);
    if (IsNeeded ? !T || !T->hasName() || !T->isSized() : bool(T))
      State->fail("entry",
                  formatv("{0} shader '{1}' takes {2} {3}", getStageName(Stage),
                          Name, IsNeeded ? "a named struct as its" : "no",
                          What));
    else if (T)
      Pointees.push_back(T);
  }
  Entry &E = State->Entries.emplace_back();
  E.Stage = Rule ? Stage : ShaderStage::Library;
  return addEntry(*State, E, Name, Pointees);
}

CodeBuilder &ShaderBuilder::function(StringRef Name, FunctionType *Type) {
  if (!Type) {
    State->fail("function", "'" + Name + "' needs a type");
    Type =
        FunctionType::get(llvm::Type::getVoidTy(State->M.getContext()), false);
  }
  return State->OtherBuilders.emplace_back(
      *State, Described, *State->addFunction("function", Name, Type));
}

/// The call that the entry point still needs, if any.
static const char *findMissingCall(const Shader &S, const Entry &E) {
  switch (E.Stage) {
  case ShaderStage::Geometry:
    return E.Geometry ? nullptr : "setGeometry";
  case ShaderStage::Hull:
    return E.Hull ? nullptr : "setHull";
  case ShaderStage::Domain:
    return E.Domain ? nullptr : "setDomain";
  case ShaderStage::Node:
    return E.Node.Launch != spec::NodeLaunchType::Invalid ? nullptr : "setNode";
  default:
    if (E.Stage == ShaderStage::Mesh && !E.Mesh)
      return "setMesh";
    return spec::findStageRule(E.Stage)->MaxGroupThreads &&
                   !S.Stated.Info.get(E.Function)
                        ->hasFnAttribute("hlsl.numthreads")
               ? "setGroupSize"
               : nullptr;
  }
}

static void checkEntries(Shader &S) {
  // A refused call may be why a property is missing.
  bool HadErrors = !S.Errors.empty();
  for (const Entry &E : S.Entries) {
    if (!E.Function)
      S.fail("finish", "the shader has no entry point; call entry()");
    else if (const char *Missing = HadErrors ? nullptr : findMissingCall(S, E))
      S.fail("finish",
             formatv("a {0} shader needs a call of {1}()",
                     getStageName(E.Stage), Missing),
             *S.Stated.Info.get(E.Function));
  }
}

static Error lowerAndPack(Shader &S, ContainerOptions Options,
                          SmallVectorImpl<char> &Bytes) {
  S.Stated.Info.Entries.assign(S.Entries.begin(), S.Entries.end());
  LoweringOptions How{"", S.Operations};
  // The offsets are those of layouts, and may come from a packoffset.
  How.TrustOffsets = true;
  Expected<LoweringResult> Lowered = lowerToDXIL(S.M, How, S.Stated);
  if (!Lowered)
    return Lowered.takeError();
  S.Warnings = Lowered->Warnings;
  // Lowering has verified it.
  Options.ComputeHash = Options.ComputeHash.value_or(true);
  PlainStructNames Names(S.M, S.Operations);
  return writeContainer(S.M, Bytes, Options, S.Operations);
}

Expected<std::string> ShaderBuilder::finish(const ContainerOptions &Options) {
  Shader &S = *State;
  if (std::exchange(S.IsFinished, true)) {
    S.fail("finish",
           "it was called already; each shader needs a builder of its own");
  } else {
    checkEntries(S);
    closeBlocks(S);
  }
  if (S.Errors.empty())
    assignRegisters(S);
  SmallString<0> Bytes;
  if (S.Errors.empty())
    S.fail("", lowerAndPack(S, Options, Bytes));

  Error All = Error::success();
  for (const Diagnostic &Each : S.Errors)
    All = joinErrors(std::move(All), make_error<Diagnostic>(Each));
  if (All)
    return All;
  return std::string(Bytes);
}

ArrayRef<Diagnostic> ShaderBuilder::errors() const { return State->Errors; }
ArrayRef<std::string> ShaderBuilder::warnings() const {
  return State->Warnings;
}
