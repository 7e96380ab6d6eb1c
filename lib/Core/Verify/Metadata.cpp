// Rules for what the metadata says of the whole module: its versions, entry
// points, subobjects, flags and root signatures.

#include "Verifier.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Module/Dependencies.h"
#include "dxilgen/Core/Module/Requirements.h"
#include "dxilgen/Core/Module/RootBindings.h"
#include "dxilgen/Core/Module/Signatures.h"
#include <bit>

namespace dxilgen::code::verify {

void checkMetadataNames(Report &R) {
  for (const NamedMetadata &Named : R.M.Named)
    if (classifyMetadata(Named.Name) == MetadataUse::Unknown)
      R.fail(RuleID::MetaKnown, {Named.Name}, "DXIL has no !{0}; remove it",
             Named.Name);
}

static void checkValidatorVersion(Verifier &V) {
  DXILVersion Given = V.Info.Validator.value_or(DXILVersion());
  // A shader model in preview brings a version of its own.
  DXILVersion Last{
      spec::kDxilMajor,
      std::max<uint8_t>(V.isOffline() ? 0 : V.Info.Target.Model.Minor,
                        spec::kDxilMinor)};
  if (Given.empty() && !V.Options.IsLowered && !V.isOffline())
    V.fail(OwnRuleID::RuntimeUnvalidated, spec::kDxilValidatorVersionMDName,
           "!dx.valver is 0.0, so Microsoft's validator will not judge or sign "
           "this shader");
  if (!Given.empty() && (Given.Major != Last.Major || Last < Given))
    V.fail(RuleID::MetaVersionSupported, spec::kDxilValidatorVersionMDName,
           "!dx.valver is {0}, but must be from 1.0 to {1}", Given.str(),
           Last.str());
}

static void checkDependencies(Verifier &V) {
  const EntryPoint &Entry = V.Info.Entries[0];
  if (V.Options.IsLowered || checkSignatureShapes(Entry))
    return;
  DependencyTables Tables = createDependencyTables(
      Entry, V.Info.hasFlag(spec::ShaderFlagBit::ViewID));
  if (overrunsTables(V.Info.Dependencies, Tables))
    V.fail(RuleID::ContainerContentMatches, spec::kDxilViewIdStateMDName,
           "!dx.viewIdState counts more inputs or outputs than it has masks "
           "for; dxil-pack computes it again");
  else if (!decodeDependencies(V.Info.Dependencies, Tables))
    V.fail(
        OwnRuleID::StrictMetadata, spec::kDxilViewIdStateMDName,
        "!dx.viewIdState is for other signatures; dxil-pack computes it again");
}

void checkSubobjects(Report &R, const ModuleInfo &Info) {
  std::set<std::string_view> Names;
  for (const Subobject &S : Info.Subobjects)
    if (S.Name.empty() || !Names.insert(S.Name).second)
      R.fail(RuleID::ContainerPartMatches, spec::kDxilSubobjectsMDName,
             S.Name.empty() ? "a subobject needs a name"
                            : "two subobjects are named '{0}'; rename one",
             S.Name);
}

static void checkPayloads(Verifier &V) {
  for (const PayloadAnnotation &Payload : V.Info.Payloads)
    for (auto [Access] : Payload.Fields)
      if (Access & ~spec::PayloadAccessQualifierValidMask)
        V.fail(RuleID::MetaWellFormed, spec::kDxilDxrPayloadAnnotationsMDName,
               "the access of a payload's field must be within the mask {0:x}",
               spec::PayloadAccessQualifierValidMask);
}

void checkMetadata(Verifier &V) {
  const ModuleInfo &Info = V.Info;
  const Place Entries = spec::kDxilEntryPointsMDName;
  V.note(spec::kDxilVersionMDName, checkVersion(Info));
  checkValidatorVersion(V);
  V.note(OwnRuleID::StrictMetadata, Entries, checkResourceList(Info));
  if (!V.note(Entries, checkEntryList(Info)) && !Info.isLibrary())
    checkDependencies(V);
  for (const EntryPoint &Entry : Info.Entries)
    if (Info.isLibrary() && Entry.Stage == ShaderStage::Library)
      V.fail(enforcedIf(
                 V.M.signatureOf(V.M.Functions[Entry.Function]).size() > 1,
                 RuleID::FlowFunctionCall, OwnRuleID::MetaNoEntryPropsForEntry),
             Entry, "an entry point of a library needs a shader kind (tag 8)");
  checkSubobjects(V, Info);
  checkPayloads(V);
}

static std::string listFlags(uint64_t Flags) {
  std::vector<std::string> Names;
  for (; Flags; Flags &= Flags - 1)
    Names.push_back(spell(spec::ShaderFlagBit(std::countr_zero(Flags))));
  return join(Names, ", ");
}

void checkFlags(Verifier &V) {
  const ModuleInfo &Info = V.Info;
  uint64_t Wanted = 0;
  if (V.note(OwnRuleID::StrictMetadata, spec::kDxilResourcesMDName,
             recomputeShaderFlags(V.S).moveInto(Wanted)))
    return;
  uint64_t Missing = Wanted & ~Info.Flags, Extra = Info.Flags & ~Wanted;
  if (Missing || Extra)
    V.fail(RuleID::MetaFlagsUsage, spec::kDxilEntryPointsMDName,
           "the shader flags are {0}, but the code calls for {1}{2}{3}",
           Info.Flags, Wanted, Missing ? "; set " + listFlags(Missing) : "",
           Extra ? "; clear " + listFlags(Extra) : "");
}

void checkRootSignatures(Report &R, const ModuleInfo &Info, const Place &At) {
  if (!R.note(RuleID::ContainerRootSignatureIncompatible, At,
              checkRootBindings(Info)))
    R.note(OwnRuleID::RuntimeRootSignature, At, checkRuntimeDemands(Info));
}

void checkRootSignatures(Verifier &V) {
  const Place At = spec::kDxilRootSignatureMDName;
  if (V.Info.RootSignatures.empty() || V.Info.isLibrary())
    return checkRootSignatures(V, V.Info, At);
  ModuleInfo Info = V.Info;
  if (!V.note(RuleID::ContainerRootSignatureIncompatible, At,
              serializeRootSignatures(V.M, Info)))
    checkRootSignatures(V, Info, At);
}

} // namespace dxilgen::code::verify
