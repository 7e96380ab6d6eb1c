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
    : DeclarationContext{Target}, Operations(std::move(Operations)),
      M("", Context), HandleTypes(M.getDataLayout()),
      Layouts(M, FrontEnd.Info) {
  M.setDataLayout((DefaultDataLayout + VectorAlignments).str());
  Report = [this](const char *Call, const code::Failure &Mistake) {
    fail(Call, toError(Mistake));
  };
  if (code::Fault Wrong = checkBuilderTarget(Target)) {
    Report("ShaderBuilder", *Wrong);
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
  if (Error Wrong = toError(checkDataType(T))) {
    fail(Call, std::move(Wrong));
    return nullptr;
  }
  const spec::ComponentFormat *Format = spec::findComponentFormat(T.Component);
  Type *Scalar =
      parseOverloadName(M.getContext(), getOverloadKindName(Format->Overload));
  return T.Count == 1 ? Scalar : FixedVectorType::get(Scalar, T.Count);
}

Function *Shader::addFunction(StringRef Call, StringRef Name,
                              FunctionType *Type) {
  code::Fault Wrong = checkFunctionName(Name, M.getNamedValue(Name));
  fail(Call, toError(Wrong));
  return Function::Create(Type, GlobalValue::ExternalLinkage, Wrong ? "" : Name,
                          M);
}

ShaderBuilder::ShaderBuilder(LLVMContext &Context, ShaderTarget Target,
                             OperationTable Operations)
    : SignatureBuilder(nullptr, nullptr),
      State(std::make_unique<Shader>(Context, Target, std::move(Operations))) {
  Shared = State.get();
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

static EntryBuilder &addEntry(Shader &S, EntryPoint &E, StringRef Name,
                              ArrayRef<Type *> Pointees) {
  LLVMContext &Context = S.M.getContext();
  SmallVector<Type *, 2> Parameters(Pointees.size(),
                                    PointerType::getUnqual(Context));
  Function *F = S.addFunction(
      "entry", Name,
      FunctionType::get(Type::getVoidTy(Context), Parameters, false));
  E.Function = S.FrontEnd.Info.refer(*F);
  E.Name = Name;
  F->addFnAttr("hlsl.shader", getStageName(E.Stage));
  for (auto [I, Pointee] : enumerate(Pointees))
    F->addParamAttr(I, Attribute::getWithByRefType(Context, Pointee));
  return S.EntryBuilders.emplace_back(S, E, *F);
}

EntryBuilder &ShaderBuilder::entry(StringRef Name) {
  if (Described && !Described->Function)
    return addEntry(*State, *Described, Name, {});
  if (Described)
    State->fail("entry", "only a library may have several entry points");
  else
    State->fail("entry", toError(checkEntryStage(State->Target, Name,
                                                 ShaderStage::Library)));
  return addEntry(*State, State->Entries.emplace_back(), Name, {});
}

EntryBuilder &ShaderBuilder::entry(StringRef Name, ShaderStage Stage,
                                   StructType *Payload,
                                   StructType *Attributes) {
  if (Described && Stage == Described->Stage)
    return entry(Name);
  State->fail("entry", toError(checkEntryStage(State->Target, Name, Stage)));
  SmallVector<Type *, 2> Pointees;
  for (auto [Which, T] : zip(RayParameters, std::array{Payload, Attributes})) {
    code::Fault Wrong = checkRayParameter(Name, Stage, Which, T,
                                          T && T->hasName() && T->isSized());
    State->fail("entry", toError(Wrong));
    if (T && !Wrong)
      Pointees.push_back(T);
  }
  EntryPoint &E = State->Entries.emplace_back();
  E.Stage = spec::findStageRule(Stage) ? Stage : ShaderStage::Library;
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

static void checkEntries(Shader &S) {
  // A refused call may be why a property is missing.
  bool HadErrors = !S.Errors.empty();
  for (const EntryPoint &E : S.Entries)
    if (!HadErrors || !E.Function)
      S.fail("finish", toError(checkHasProperties(E)));
}

static Error lowerAndPack(Shader &S, ContainerOptions Options,
                          SmallVectorImpl<char> &Bytes) {
  S.FrontEnd.Info.Entries.assign(S.Entries.begin(), S.Entries.end());
  LoweringOptions How{"", S.Operations};
  // The offsets are those of layouts, and may come from a packoffset.
  How.TrustOffsets = true;
  Expected<LoweringResult> Lowered = lowerToDXIL(S.M, How, S.FrontEnd);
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
    finishDebugInfo(S);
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
