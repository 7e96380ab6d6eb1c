// Rules for what the metadata says of the whole module: its versions, entry
// points, flags and root signatures.

#include "Analysis/Needs.h"
#include "Analysis/RootBindings.h"
#include "Module/Dependencies.h"
#include "Module/RootSignature.h"
#include "Module/Signatures.h"
#include "Verifier.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static void checkVersions(Verifier &V) {
  const ModuleInfo &Info = V.Info;
  // A shader model in preview brings a version of its own.
  unsigned Minor = V.isOffline() ? spec::kDxilMinor : Info.Target.Model.Minor;
  VersionTuple Needed(spec::kDxilMajor, Minor);
  VersionTuple Last(spec::kDxilMajor, std::max(Minor, spec::kDxilMinor));
  if (Info.Version != Needed && !V.isOffline())
    V.fail("Sm.DxilVersion", spec::kDxilVersionMDName,
           "!dx.version must be {0} for this shader model, not {1}",
           Needed.getAsString(), Info.Version.getAsString());
  if (!Info.Validator)
    return;
  if (Info.Validator->getMajor() != spec::kDxilMajor || *Info.Validator > Last)
    V.fail("Meta.VersionSupported", spec::kDxilValidatorVersionMDName,
           "!dx.valver is {0}, but must be from 1.0 to {1}",
           Info.Validator->getAsString(), Last.getAsString());
}

static void checkDependencies(Verifier &V) {
  const EntryPoint &Entry = V.Info.Entries[0];
  if (V.Options.IsLowered || errorToBool(checkSignatureShapes(Entry)))
    return;
  DependencyTables Tables = createDependencyTables(
      Entry, V.Info.hasFlag(spec::ShaderFlagBit::ViewID));
  if (overrunsTables(V.Info.Dependencies, Tables))
    V.fail("Container.ContentMatches", spec::kDxilViewIdStateMDName,
           "!dx.viewIdState counts more inputs or outputs than it or the "
           "signatures have; dxil-pack computes it again");
  else if (!decodeDependencies(V.Info.Dependencies, Tables))
    V.warn(
        spec::kDxilViewIdStateMDName,
        "!dx.viewIdState is for other signatures; dxil-pack computes it again");
}

void verify::checkMetadata(Verifier &V) {
  const ModuleInfo &Info = V.Info;
  checkVersions(V);
  if (!Info.EntryNamesResources)
    V.warn(spec::kDxilEntryPointsMDName,
           "the entry point's resources are not those of !dx.resources");
  if (Info.isLibrary()) {
    for (const EntryPoint &Entry : Info.Entries)
      if (Entry.Stage == ShaderStage::Library)
        V.warn(Entry,
               "an entry point of a library needs a shader kind (tag 8)");
  } else if (Info.Entries.size() != 1 ||
             Info.Entries[0].Stage != Info.Target.Stage) {
    V.fail("Meta.EntryFunction", spec::kDxilEntryPointsMDName,
           "!dx.entryPoints of a {0} shader needs one record, with a function "
           "of that stage",
           getStageName(Info.Target.Stage));
  } else {
    checkDependencies(V);
  }
}

static std::string listFlags(uint64_t Flags) {
  std::string Names;
  for (; Flags; Flags &= Flags - 1)
    Names += (Names.empty() ? "" : ", ") +
             spell(spec::ShaderFlagBit(countr_zero(Flags)));
  return Names;
}

void verify::checkFlags(Verifier &V) {
  const ModuleInfo &Info = V.Info;
  uint64_t Wanted = 0;
  if (V.note("", spec::kDxilResourcesMDName,
             recomputeShaderFlags(V.M, Info, V.Table).moveInto(Wanted)))
    return;
  uint64_t Missing = Wanted & ~Info.Flags, Extra = Info.Flags & ~Wanted;
  if (Missing || Extra)
    V.fail("Meta.FlagsUsage", spec::kDxilEntryPointsMDName,
           "the shader flags are {0}, but the code calls for {1}{2}{3}",
           Info.Flags, Wanted, Missing ? "; set " + listFlags(Missing) : "",
           Extra ? "; clear " + listFlags(Extra) : "");
}

void verify::checkRootSignatures(Verifier &V) {
  const char *Name = spec::kDxilRootSignatureMDName;
  if (V.Info.isLibrary()) {
    V.note("", Name, checkRuntimeDemands(V.Info));
    return;
  }
  if (V.Info.RootSignatures.empty() && V.Info.RootSignature.empty())
    return;
  ModuleInfo Info = V.Info;
  Error Failure = serializeRootSignatures(Info);
  if (!V.note("Container.RootSignatureIncompatible", Name,
              Failure ? std::move(Failure) : checkRootBindings(Info)))
    V.note("", Name, checkRuntimeDemands(Info));
}
