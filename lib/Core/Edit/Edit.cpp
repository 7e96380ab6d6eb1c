// Makes the edits in their order.

#include "Edits.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::code {

using namespace editing;

/// Stripping comes first, so that no work is done on a part that goes.
static Fault applyEdits(Draft &D, const EditOptions &Options,
                        bool KeepsBranches) {
  if (Fault E = Options.StripsDebug ? stripDebugInfo(D) : Fault())
    return E;
  if (Options.StripsReflection)
    stripNames(D);
  if (Options.StripsPrivate)
    D.removePart(spec::PrivateDataPart);
  for (ModulePart &Each : D.Modules) {
    if (Each.Problem)
      return Each.Problem;
    Each.IsChanged |= Options.Reencodes;
  }
  if (Options.StripsRootSignature)
    stripRootSignatures(D);
  if (Options.RootSignature)
    if (Fault E = setRootSignature(D, *Options.RootSignature))
      return E;
  if (!Options.Specializations.empty())
    if (Fault E = specialize(D, Options.Specializations, KeepsBranches))
      return E;
  if (!Options.Rebindings.empty())
    if (Fault E = rebind(D, Options.Rebindings))
      return E;
  if (Options.RemovesUnused)
    return removeUnusedResources(D);
  if (!Options.Specializations.empty())
    for (ModulePart &Each : D.Modules)
      keepResourcesInUse(Each);
  return {};
}

/// Says whether the fault was there before.
static Failure explainInvalid(Failure Found, const Original &Source) {
  Result<Findings> Before = check(Source.Bytes);
  bool WasThere = Before && anyOf(*Before, [&](const Finding &F) {
                    return F.toFailure().Message == Found.Message;
                  });
  return std::move(Found).after(WasThere ? "the input is not valid: "
                                         : "the result would not be valid: ");
}

Result<ShaderEditor> ShaderEditor::open(std::string_view Input,
                                        bool TakesStaleHashes) {
  auto Source = std::make_shared<Original>();
  if (Fault E = Source->read(Input, TakesStaleHashes))
    return E;
  ShaderEditor Opened;
  Opened.Source = std::move(Source);
  return Opened;
}

Result<ToolOutput> ShaderEditor::edit(const EditOptions &Options) const {
  if (Options.Signs)
    if (Fault E = checkCanBeSigned(*Source))
      return E;
  Fault First;
  // The validator may need code that a constant has made dead, such as the only
  // store to an output.
  for (bool KeepsBranches : {false, true}) {
    Draft D(*Source);
    if (Fault E = applyEdits(D, Options, KeepsBranches)) {
      if (First)
        break;
      return E;
    }
    Result<ToolOutput> Out = D.finish(/*KeepsUnknownParts=*/!Options.Signs);
    if (Out)
      return Out;
    if (!First)
      First = Out.takeFault();
    if (Options.Specializations.empty())
      break;
  }
  return explainInvalid(std::move(*First), *Source);
}

bool EditOptions::changesShader() const {
  return !Rebindings.empty() || !Specializations.empty() || RemovesUnused ||
         StripsDebug || StripsReflection || StripsRootSignature ||
         StripsPrivate || RootSignature || Signs;
}

Result<ToolOutput> edit(std::string_view Input, const EditOptions &Options) {
  if (Options.changesShader()) {
    Result<ShaderEditor> Opened = ShaderEditor::open(Input, Options.Signs);
    return Opened ? Opened->edit(Options) : Opened.failure();
  }
  ToolOutput Out{std::string(Input)};
  std::vector<Part> Parts;
  if (Fault E = Options.Reencodes  ? reencode(Input).moveInto(Out.Bytes)
                : isBitcode(Input) ? Fault()
                                   : splitUndamaged(Input, Parts).takeFault())
    return E;
  return Out;
}

Result<std::string> extractPart(std::string_view Input, std::string_view Name) {
  if (isBitcode(Input))
    return refuse(DiagID::FileKind, "this is bare bitcode, which has no parts");
  Result<std::vector<Part>> Parts = identifyFile(Input) == FileKind::Container
                                        ? splitContainer(trimContainer(Input))
                                        : refuseAsShader(Input);
  if (!Parts)
    return Parts.failure();
  for (const std::string &Spelling : {std::string(Name), toUpper(Name)})
    if (std::optional<std::string_view> Data = findPart(*Parts, Spelling))
      return std::string(*Data);
  std::vector<std::string> Names;
  for (Part Each : *Parts)
    Names.push_back(escape(Each.Name));
  return refuse(DiagID::Argument,
                "this container has no part '{0}'; it has {1}", escape(Name),
                listNames(Names));
}

} // namespace dxilgen::code
