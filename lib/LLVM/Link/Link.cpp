// Opens the libraries, and takes them through selecting, merging and lowering.

#include "dxilgen/Link/Link.h"
#include "Bridge/Interface/Bridged.h"
#include "Bridge/Interface/DebugInfo.h"
#include "Lowering/Interface/Linked.h"
#include "Merger.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Core/Analysis/VariableUse.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;
using namespace dxilgen;

using linking::Library;

static code::Result<ShaderTarget> parseTarget(StringRef Text) {
  const std::string Lower = Text.trim().lower();
  auto [Profile, Model] = StringRef(Lower).split('_');
  auto [Major, Minor] = Model.split('_');
  uint64_t Numbers[2] = {0, spec::kOfflineMinor};
  if (!Major.getAsInteger(10, Numbers[0]) &&
      (Minor == "x" || !Minor.getAsInteger(10, Numbers[1])))
    if (code::Result<ShaderTarget> Target =
            code::parseProfile(Profile, Numbers[0], Numbers[1]))
      return Target;
  return code::refuse(DiagID::Target,
                      "'{0}' is not a target, such as ps_6_6 or lib_6_6",
                      std::string_view(Text));
}

/// LLVM's steps rely on code that is well formed, and on right calls.
static code::Fault checkLibrary(const Library &In) {
  if (!In.Info.isLibrary())
    return code::refuse(
        DiagID::FileKind,
        "this is a {0} shader, and only libraries can be linked",
        getStageName(In.Info.Target.Stage));
  Findings Found = code::verifyStructure(In.Code);
  code::VerifyOptions Options;
  Options.OnlyCalls = true;
  if (Found.empty())
    Found = code::verifyShader({In.Code, In.Info}, Options);
  // The target's shader model counts, and not the library's.
  erase_if(Found, [](const Finding &F) { return F.Kind == DiagID::OpModel; });
  return Found.empty() ? code::Fault() : Found[0].toFailure();
}

static code::Fault open(const LinkInput &Input, Library &Out,
                        std::vector<std::string> &Warnings) {
  if (Input.Bytes.size() > MaxFileSize)
    return code::refuse(DiagID::Limit, "it is larger than {0} MiB",
                        MaxFileSize / MiB);
  const FileKind Kind = identifyFile(Input.Bytes);
  if (Kind != FileKind::Container && Kind != FileKind::Bitcode)
    return refuseFile(Kind, "; expected a compiled library");
  code::Result<code::OpenShader> Opened = code::openShader(Input.Bytes);
  if (!Opened)
    return Opened.takeFault();
  // A new digest must not vouch for damage.
  for (const code::Fault &Flaw :
       {Opened->checkHasCode(), Opened->Problem,
        Opened->View ? Opened->View->StaleHash : code::Fault()})
    if (Flaw)
      return Flaw;
  if (Opened->View)
    if (code::Fault E = code::restoreDebugInfo(*Opened->View, Opened->Code))
      Warnings.push_back(Input.Name + ": " + E->Message +
                         "; its debug information is dropped");
  Out = {std::move(*Opened), Input.Name};
  Out.Records.resize(Out.Code.Variables.size());
  for (const ResourceRecord &R : Out.Info.Resources.all())
    if (code::VariableId Symbol = Out.Code.findVariable(R.Symbol))
      Out.Records[Symbol] = &R;
  return checkLibrary(Out);
}

static code::Result<code::Shader> merge(ArrayRef<LinkInput> Inputs,
                                        const LinkOptions &Options,
                                        std::vector<std::string> &Warnings) {
  code::Result<ShaderTarget> Target = parseTarget(Options.Target);
  if (!Target)
    return Target.failure();
  const bool IsLibrary = Target->Stage == ShaderStage::Library;
  if (!IsLibrary && !Options.Exports.empty())
    return code::refuse(DiagID::Argument, "only a library has exports");
  if (IsLibrary && !Options.Entry.empty())
    Warnings.emplace_back("the entry point plays no part for a library; name "
                          "exports to keep only some functions");
  if (Inputs.empty())
    return code::refuse(DiagID::Argument, "no library is given");
  std::vector<Library> Libraries(Inputs.size());
  for (auto [Input, Own] : zip(Inputs, Libraries))
    if (code::Fault E = open(Input, Own, Warnings)) {
      E->Message = Input.Name + ": " + E->str();
      E->Where = {};
      return E;
    }
  code::Result<linking::Selection> Chosen =
      linking::select(Libraries, *Target, Options);
  if (!Chosen)
    return Chosen.failure();
  return linking::Merger(Libraries, *Chosen, *Target).run();
}

/// A library's reflection marks what any of its functions reads. A run-time
/// index does not show for certain which array it is for, so with one of those
/// an array keeps its mark.
static void updateVariableUse(code::Shader &Linked) {
  const code::Module &M = Linked.Code;
  const code::ShaderView S(M, Linked.Info);
  bool HasRunTimeIndex = false;
  for (code::FunctionId F : M.Functions.ids())
    S.forEachOperation(F, [&](const code::OperationView &Op) {
      HasRunTimeIndex |=
          is_contained({OpCode::CBufferLoad, OpCode::CBufferLoadLegacy,
                        OpCode::BufferLoad},
                       Op.property().Code) &&
          !M.findWord(Op.operand(1));
    });
  for (StructAnnotation &Struct : Linked.Info.Annotations.Structs)
    for (auto [Field, T] : zip(Struct.Fields, M.Types.elements(Struct.Type)))
      Field.IsUsed &= HasRunTimeIndex && M.Types[T].isAggregate();
  code::markUsedVariables(S, Linked.Info.Annotations);
}

Expected<ToolOutput> dxilgen::link(ArrayRef<LinkInput> Libraries,
                                   const LinkOptions &Options) {
  ToolOutput Out;
  Expected<code::Shader> Merged =
      toExpected(merge(Libraries, Options, Out.Warnings));
  if (!Merged)
    return Merged.takeError();
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = toLLVM(Merged->Code, Context);
  if (Error E = M ? checkIsValidIR(**M) : M.takeError())
    return E;
  if (hasDebugInfo(**M))
    dropInvalidDebugInfo(**M, Out.Warnings);
  Expected<code::Shader> Linked = lowerLinked(**M);
  if (!Linked)
    return Linked.takeError();
  updateVariableUse(*Linked);
  ContainerOptions How = Options.Container;
  How.ComputeHash = How.ComputeHash.value_or(true);
  if (Error E = toError(
          code::writeContainer(std::move(*Linked), How).moveInto(Out.Bytes)))
    return E;
  return Out;
}
