// Rules for a container's parts, and the way from a file to its findings.

#include "dxilgen/Tools/Check.h"
#include "Analysis/RootBindings.h"
#include "Container/Format.h"
#include "Container/PartKinds.h"
#include "Open.h"
#include "Support/Locale.h"
#include "Support/Text.h"
#include "Verify/Internal.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace dxilgen;

static void failPart(Findings &Found, const char *Rule, StringRef Part,
                     const Twine &Cause) {
  addFindings(Found, Rule, diagnose(DiagID::Damaged, Cause),
              container::printable(Part) + " part");
}

static void checkPartList(const ContainerView &View, const ModuleInfo &Info,
                          Findings &Found) {
  SmallVector<StringRef> Needed;
  SmallVector<StringRef> Allowed{spec::DXILPart,
                                 spec::FeatureInfoPart,
                                 spec::ShaderStatisticsPart,
                                 spec::ShaderDebugInfoDXILPart,
                                 spec::ShaderDebugNamePart,
                                 spec::ShaderHashPart};
  if (getFeatureBits(Info.Flags))
    Needed.push_back(spec::FeatureInfoPart);
  if (Info.isLibrary()) {
    Needed.push_back(spec::RuntimeDataPart);
    Allowed.push_back(spec::CompilerVersionPart);
  } else {
    Needed.push_back(spec::PipelineStateValidationPart);
    Allowed.push_back(spec::RootSignaturePart);
    const EntryPoint &Entry = Info.Entries[0];
    (Entry.Inputs.empty() ? Allowed : Needed)
        .push_back(spec::InputSignaturePart);
    (Entry.Outputs.empty() ? Allowed : Needed)
        .push_back(spec::OutputSignaturePart);
    (Entry.PatchConstants.empty() ? Allowed : Needed)
        .push_back(spec::PatchConstantSignaturePart);
  }
  for (StringRef Name : Needed)
    if (!View.findPart(Name))
      failPart(Found, "Container.PartMissing", Name,
               "the container lacks the " + Name +
                   " part, which its module needs");
  for (auto [Name, Data] : View.Parts)
    if (!is_contained(Needed, Name) && !is_contained(Allowed, Name) &&
        !container::isAllowedOpaquePart(Name))
      failPart(Found, "Container.PartInvalid", Name,
               "this shader's container cannot have a " +
                   container::printable(Name) + " part; remove it");
}

static void checkParts(const ContainerView &View, Module &M, ModuleInfo &Info,
                       const OperationTable &Table, Findings &Found) {
  checkPartList(View, Info, Found);
  if (Error Damage = restoreFromParts(View, M, Info))
    return addFindings(Found, "Container.ContentInvalid", std::move(Damage));
  for (const Disagreement &Each : compareParts(View, M, Info, Table))
    addFindings(Found,
                Each.Part == spec::DXILPart ? "Sm.ProgramVersion"
                : Each.Part == spec::PipelineStateValidationPart
                    ? "Container.ContentMatches"
                    : "Container.PartMatches",
                Each.toError(), (Each.Part + " part").str());
  addFindings(Found, "Container.RootSignatureIncompatible",
              checkRootBindings(Info), "RTS0 part");
}

/// Damage breaks a rule. A file that is no DXIL at all stays an error.
static Expected<Findings> explainUnreadable(StringRef Input, Error Failure) {
  const char *Rule = "Bitcode.Valid";
  if (identifyFile(Input) == FileKind::Container)
    if (Error E = readContainerParts(Input).takeError())
      Rule = StringRef(toString(std::move(E))).contains("it has two ")
                 ? "Container.PartRepeated"
                 : "Container.ContentInvalid";
  Findings Found;
  if (Error Other = handleErrors(
          std::move(Failure), [&](std::unique_ptr<Diagnostic> D) -> Error {
            if (D->getKind() != DiagID::Damaged)
              return Error(std::move(D));
            addFindings(Found, Rule, Error(std::move(D)));
            return Error::success();
          }))
    return Other;
  return Found;
}

Expected<Findings> dxilgen::check(StringRef Input,
                                  const OperationTable &Operations) {
  ClassicLocale Locale;
  LLVMContext Context;
  Expected<ShaderFile> File = readShaderFile(Input, Context);
  if (!File)
    return explainUnreadable(Input, File.takeError());
  std::optional<ModuleInfo> Info;
  VerifyOptions Options;
  Options.LosesUnknownTags = File->HadDebugInfo && !File->View;
  Findings Found = verifyShader(*File->M, Operations, Options, Info);
  // Parts cannot be made from a module that is not valid.
  if (File->View && isValid(Found))
    checkParts(*File->View, *File->M, *Info, Operations, Found);
  return Found;
}

std::string dxilgen::printAsJSON(const Findings &Found, StringRef FileName) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS);
  // Names come from the file, and may be any bytes.
  auto Field = [&](StringRef Key, StringRef Value) {
    J.attribute(Key, Value.empty()         ? json::Value(nullptr)
                     : json::isUTF8(Value) ? json::Value(Value)
                                           : json::Value(json::fixUTF8(Value)));
  };
  J.object([&] {
    Field("file", FileName);
    J.attribute("valid", isValid(Found));
    J.attributeArray("findings", [&] {
      for (const Finding &F : Found)
        J.object([&] {
          Field("severity", F.IsWarning ? "warning" : "error");
          Field("rule", F.Rule);
          Field("identifier", getIdentifier(F.Kind));
          Field("function", F.Where.Function);
          Field("entry", F.Where.Entry);
          Field("instruction", F.Instruction);
          Field("record", F.Record);
          Field("message", F.Cause);
        });
    });
  });
  return Text;
}
