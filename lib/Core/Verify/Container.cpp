// Rules for a container's parts, and the way from a file to its findings.

#include "Verifier.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Files.h"

namespace dxilgen::code {

using namespace verify;

static void failPart(Report &R, Rule Broken, std::string_view Part,
                     Fault Found) {
  R.note(Broken, {escape(Part), "{0} part"}, std::move(Found));
}

static void checkPartList(Report &R, const ContainerView &View,
                          const ModuleInfo &Info) {
  std::vector<std::string_view> Needed,
      Allowed{spec::DXILPart, spec::ShaderStatisticsPart,
              spec::ShaderDebugInfoDXILPart, spec::ShaderHashPart};
  (Info.isLibrary() && !getFeatureBits(Info.Flags) ? Allowed : Needed)
      .emplace_back(spec::FeatureInfoPart);
  if (Info.isLibrary()) {
    Needed.emplace_back(spec::RuntimeDataPart);
    Allowed.emplace_back(spec::CompilerVersionPart);
  } else {
    Needed.insert(Needed.end(),
                  {spec::InputSignaturePart, spec::OutputSignaturePart,
                   spec::PipelineStateValidationPart});
    Allowed.emplace_back(spec::RootSignaturePart);
    (Info.Entries[0].PatchConstants.empty() ? Allowed : Needed)
        .emplace_back(spec::PatchConstantSignaturePart);
  }
  for (std::string_view Name : Needed)
    if (!View.find(Name))
      failPart(
          R, RuleID::ContainerPartMissing, Name,
          refuse(DiagID::Damaged,
                 "the container lacks the {0} part, which its module needs",
                 Name));
  for (auto [Name, Data] : View.Parts)
    if (!contains(Needed, Name) && !contains(Allowed, Name) &&
        !isAllowedOpaquePart(Name))
      failPart(
          R, RuleID::ContainerPartInvalid, Name,
          refuse(DiagID::Damaged,
                 "this shader's container cannot have a {0} part; remove it",
                 escape(Name)));
}

static void checkParts(Report &R, const ContainerView &View, Module &M,
                       ModuleInfo &Info, const OperationSet &Operations) {
  checkPartList(R, View, Info);
  if (View.find(spec::ShaderDebugInfoDXILPart))
    failPart(R, RuleID::ContainerContentInvalid, spec::ShaderDebugInfoDXILPart,
             readModuleIn(View, spec::ShaderDebugInfoDXILPart).takeFault());
  if (R.note(RuleID::ContainerContentInvalid, {},
             restoreFromParts(View, M, Info)))
    return;
  for (const PartMismatch &Each : compareParts(View, {M, Info, Operations}))
    failPart(R, RuleID::ContainerPartMatches, Each.Part, Each.Cause);
  checkSubobjects(R, Info);
  checkRootSignatures(R, Info, {spec::RootSignaturePart, "{0} part"});
}

static void checkFraming(Report &R, const ContainerView &View) {
  for (const Fault &Found : {View.TrailingBytes, View.StaleHash,
                             checkIsDense(View.Bytes, View.Parts)})
    R.note(RuleID::ContainerContentInvalid, {}, Found);
  if (View.Digest == DigestKind::Unsigned && !View.StaleHash &&
      View.Main.Model.Minor != spec::kOfflineMinor)
    R.fail(OwnRuleID::RuntimeDigest, {},
           "the digest is zero, so Direct3D will not load this container; "
           "dxil-pack writes the hash");
}

/// For a container with no DXIL part.
static void checkRootSignatureAlone(Report &R, const ContainerView &View) {
  std::optional<std::string_view> Part = View.find(spec::RootSignaturePart);
  if (!Part || View.Parts.size() != 1)
    return failPart(R, RuleID::ContainerPartMissing, spec::DXILPart,
                    refuse(DiagID::Damaged,
                           View.MainPart.empty()
                               ? "the container lacks the DXIL part"
                               : "the container lacks the DXIL part; its {0} "
                                 "part only describes a shader",
                           View.MainPart));
  ModuleInfo Info;
  Info.RootSignature.assign(Part->begin(), Part->end());
  checkRootSignatures(R, Info, {spec::RootSignaturePart, "{0} part"});
}

/// With no code, its records need only be readable.
static void checkReflectionAlone(Report &R, std::string_view Bytes) {
  Result<OpenShader> Opened = openShader(Bytes);
  R.note({}, Opened ? Opened->Problem : Opened.takeFault());
}

static void locateByDebugPart(const ContainerView &View, const Module &M,
                              Findings &Found) {
  if (!View.find(spec::ShaderDebugInfoDXILPart) ||
      !anyOf(Found, [](const Finding &F) { return bool(F.At); }))
    return;
  Result<Module> Debug = readModuleIn(View, spec::ShaderDebugInfoDXILPart);
  Pool<InstId, MetadataId> Locations;
  FunctionId Located;
  for (Finding &F : Found) {
    if (!Debug || !F.At)
      continue;
    if (std::exchange(Located, F.At.In) != F.At.In)
      Locations = findLocations(*Debug, M, Located);
    findInSource(*Debug, Locations[F.At.Id], F.Where);
  }
}

static Findings checkModule(Report &R, Module &M, const ContainerView *View,
                            const OperationSet &Operations,
                            const Pipeline &Around) {
  ModuleInfo Info;
  VerifyOptions Options;
  Options.LosesUnknownTags = !View && hasDebugInfo(M);
  Findings Found = verifyShader(M, Operations, Options, &Info);
  // Parts cannot be made from a module that is not valid.
  if (isValid(Found)) {
    if (View)
      checkParts(R, *View, M, Info, Operations);
    append(Found, verifyInPipeline(Info, Around));
  }
  append(Found, R.take());
  if (View)
    locateByDebugPart(*View, M, Found);
  return Found;
}

Result<Findings> check(std::string_view Bytes, const OperationSet &Operations,
                       const Pipeline &Around) {
  const FileKind Kind = identifyFile(Bytes);
  if (Kind != FileKind::Container && Kind != FileKind::Bitcode)
    return refuseAsShader(Bytes);
  Module M;
  Report R(M, {});
  std::optional<ContainerView> View;
  if (Fault E = Kind == FileKind::Container
                    ? readContainer(Bytes).moveInto(View)
                    : Fault()) {
    if (E->Kind != DiagID::Damaged)
      return E;
    R.note(RuleID::ContainerContentInvalid, {}, E);
  } else if (View) {
    if (isBareParts(Bytes)) {
      checkReflectionAlone(R, Bytes);
      return R.take();
    }
    checkFraming(R, *View);
    if (View->MainPart != spec::DXILPart) {
      checkRootSignatureAlone(R, *View);
      return R.take();
    }
  }
  if (R.hasErrors() || R.note({}, (View ? readModuleIn(*View, spec::DXILPart)
                                        : readModuleIn(Bytes, {}, Bytes))
                                      .moveInto(M)))
    return R.take();
  if (Fault E = checkIsDXIL(M))
    return E;
  return checkModule(R, M, View ? &*View : nullptr, Operations, Around);
}

Findings checkUnjoined(const ContainerView &View, Module &M) {
  Report R(M, {});
  return checkModule(R, M, &View, {}, {});
}

} // namespace dxilgen::code
