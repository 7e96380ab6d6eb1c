// Makes a module for lowering, its functions, and at last its container.

#include "Module/Internal.h"
#include "Module/RootSignature.h"
#include "State.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

std::string builder::toText(const Type *T) {
  std::string Text;
  raw_string_ostream OS(Text);
  T->print(OS, false, /*NoDetails=*/true);
  return Text;
}

Shader::Shader(LLVMContext &Context, ShaderTarget Target,
               OperationTable Operations)
    : Target(Target), Operations(std::move(Operations)), M("", Context),
      HandleTypes(M.getDataLayout()) {
  M.setDataLayout(DefaultDataLayout);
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
  if (!Mistake)
    Mistake.emplace(Kind, (Call + ": " + Cause).str(), Where);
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

static std::vector<uint8_t> serialize(Shader &S, StringRef Call,
                                      ShaderBuilder::RootElements Elements) {
  using namespace hlsl::rootsig;
  size_t Clauses = 0;
  for (const RootElement &E : Elements) {
    auto *Table = std::get_if<DescriptorTable>(&E);
    if (!std::holds_alternative<DescriptorTableClause>(E) &&
        std::exchange(Clauses, 0) != (Table ? Table->NumClauses : 0))
      return S.fail(Call, "each table must come straight after the NumClauses "
                          "clauses that it has"),
             std::vector<uint8_t>();
    Clauses += std::holds_alternative<DescriptorTableClause>(E);
  }
  std::vector<uint8_t> Bytes;
  auto *Node = cast<MDTuple>(
      MetadataBuilder(S.M.getContext(), Elements).BuildRootSignature());
  S.fail(Call, serializeRootSignature(
                   {nullptr, Node, uint32_t(dxbc::RootSignatureVersion::V1_1)},
                   Bytes));
  return Bytes;
}

void ShaderBuilder::rootSignature(RootElements Elements) {
  if (State->isLibrary())
    return State->fail(
        "rootSignature",
        "a library's root signatures are subobjects; call subobject()");
  State->Stated.RootSignature = serialize(*State, "rootSignature", Elements);
}

void ShaderBuilder::subobject(Subobject S, RootElements Root) {
  using Kind = spec::SubobjectKind;
  if (!State->isLibrary())
    return State->fail("subobject", "only a library has subobjects");
  if (!spec::getEnumInfo(S.Kind).contains(uint32_t(S.Kind)))
    return State->fail("subobject", "'" + S.Name + "' is of no known kind");
  if ((S.Kind == Kind::GlobalRootSignature ||
       S.Kind == Kind::LocalRootSignature) &&
      S.RootSignature.empty())
    S.RootSignature = serialize(*State, "subobject", Root);
  // The runtime wants a local one to say so, which LLVM's flags cannot.
  constexpr size_t FlagsOffset = 20;
  constexpr uint8_t LocalFlag = 0x80;
  if (S.Kind == Kind::LocalRootSignature &&
      S.RootSignature.size() > FlagsOffset)
    S.RootSignature[FlagsOffset] |= LocalFlag;
  State->Stated.Subobjects.push_back(std::move(S));
}

static EntryBuilder &addEntry(Shader &S, Entry &E, StringRef Name,
                              ArrayRef<Type *> Pointees) {
  LLVMContext &Context = S.M.getContext();
  SmallVector<Type *, 2> Parameters(Pointees.size(),
                                    PointerType::getUnqual(Context));
  E.Function = S.addFunction(
      "entry", Name,
      FunctionType::get(Type::getVoidTy(Context), Parameters, false));
  E.Function->addFnAttr("hlsl.shader", getStageName(E.Stage));
  for (auto [I, Pointee] : enumerate(Pointees))
    E.Function->addParamAttr(I, Attribute::getWithByRefType(Context, Pointee));
  return S.EntryBuilders.emplace_back(S, E, *E.Function);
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
  return State->OtherBuilders.emplace_back(
      *State, Described, *State->addFunction("function", Name, Type));
}

/// The call that the entry point still needs, if any.
static const char *findMissingCall(const Entry &E) {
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
                   !E.Function->hasFnAttribute("hlsl.numthreads")
               ? "setGroupSize"
               : nullptr;
  }
}

Expected<std::string> ShaderBuilder::finish(const ContainerOptions &Options) {
  Shader &S = *State;
  if (std::exchange(S.IsFinished, true))
    S.fail("finish",
           "it was called already; each shader needs a builder of its own");
  for (const Entry &E : S.Entries) {
    if (!E.Function)
      S.fail("finish", "the shader has no entry point; call entry()");
    else if (const char *Missing = S.Mistake ? nullptr : findMissingCall(E))
      S.fail("finish",
             formatv("a {0} shader needs a call of {1}()",
                     getStageName(E.Stage), Missing),
             *E.Function);
  }
  if (S.Mistake)
    return make_error<Diagnostic>(*S.Mistake);

  for (Function &F : S.M)
    for (BasicBlock &BB : F)
      if (!BB.getTerminator() && F.getReturnType()->isVoidTy())
        ReturnInst::Create(S.M.getContext(), &BB);
  S.Stated.Entries.assign(S.Entries.begin(), S.Entries.end());
  LoweringOptions How{"", S.Operations};
  // The offsets are the caller's own layouts and types.
  How.TrustOffsets = true;
  Expected<LoweringResult> Lowered = lowerToDXIL(S.M, How, S.Stated);
  if (!Lowered)
    return Lowered.takeError();
  // Lowering has verified it.
  ContainerOptions Wanted = Options;
  Wanted.ComputeHash = Wanted.ComputeHash.value_or(true);
  SmallString<0> Bytes;
  if (Error E = writeContainer(S.M, Bytes, Wanted, S.Operations))
    return E;
  return std::string(Bytes);
}
