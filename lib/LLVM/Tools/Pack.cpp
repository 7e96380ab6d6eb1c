// Brings a finished module's description up to date, verifies it and writes it.

#include "Bridge/Interface/Bridged.h"
#include "Bridge/Interface/DebugInfo.h"
#include "Open.h"
#include "Support/Interface/Locale.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Module/Dependencies.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Verify/Findings.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;
using namespace dxilgen;

static bool dependenciesFit(const ModuleInfo &Info) {
  DependencyTables Tables = createDependencyTables(
      Info.Entries[0], Info.hasFlag(spec::ShaderFlagBit::ViewID));
  return decodeDependencies(Info.Dependencies, Tables);
}

static Error recompute(const Module &M, ModuleInfo &Info,
                       const PackOptions &Options) {
  Bridged Whole(M, Fidelity::Faithful);
  Expected<code::Shader> Shader = toShader(Whole);
  if (!Shader)
    return Shader.takeError();
  code::ModuleInfo &Own = Shader->Info;
  const code::ShaderView S(Shader->Code, Own, Options.Operations);
  if (Options.Recompute) {
    if (Error E = toError(code::recomputeShaderFlags(S).moveInto(Own.Flags)))
      return E;
    for (ResourceRecord &R : Own.Resources.all())
      R.Has64BitAtomics = false;
    code::markAtomic64Uses(S, Own.Resources);
    for (EntryPoint &Entry : Own.Entries)
      code::computeMasks(S, Entry);
    Info.Counters.clear();
  }
  Own.Dependencies = code::computeDependencies(S);
  copyComputed(Own, Info);
  return Error::success();
}

/// The validator refuses these, and passes leave them behind.
static void removeLeftovers(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty() &&
        (!F.isUsedByMetadata() || isOpFunction(F)))
      F.eraseFromParent();
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (!code::isForBitcode(Named.getName()) &&
        code::classifyMetadata(Named.getName()) == code::MetadataUse::Unknown)
      M.eraseNamedMetadata(&Named);
}

static Error verify(const Module &M, const PackOptions &Options,
                    std::vector<std::string> &Warnings) {
  if (!Options.Verify)
    return Error::success();
  code::VerifyOptions How;
  How.ChecksRootSignature = Options.Container.CheckRootSignature &&
                            !Options.Container.StripRootSignature;
  code::ModuleInfo Info;
  Findings Found = verifyShader(M, Options.Operations, How, &Info);
  for (const Finding &Warning : Found)
    Warnings.push_back(Warning.toFailure().str());
  for (const OpaquePart &Part : Info.OpaqueParts)
    if (!code::isAllowedOpaquePart(Part.Name))
      Warnings.push_back(code::explainUnknownPart(Part.Name));
  return toError(Found);
}

static Expected<ToolOutput> packRootSignature(const Module &M,
                                              const PackOptions &Options) {
  ToolOutput Result;
  Expected<ModuleInfo> Info = readModuleInfo(M, ShaderTarget());
  if (Error E = Info ? verify(M, Options, Result.Warnings) : Info.takeError())
    return E;
  if (Options.Container.StripRootSignature)
    return diagnose(DiagID::RootSignature,
                    "without its root signature, nothing is left of this file");
  if (Error E = toError(code::writeRootSignatureContainer(Info->RootSignature)
                            .moveInto(Result.Bytes)))
    return E;
  return Result;
}

Expected<ToolOutput> dxilgen::pack(Module &M, const PackOptions &Options) {
  ClassicLocale Locale;
  if (M.getTargetTriple().str() != FinishedTriple)
    return diagnose(DiagID::Target,
                    "a container needs a finished module, whose target triple "
                    "is dxil-ms-dx; dxil-lower makes one");
  if (Error E = checkIsValidIR(M))
    return E;
  ToolOutput Result;
  if (hasDebugInfo(M))
    dropInvalidDebugInfo(M, Result.Warnings);
  else
    StripDebugInfo(M);
  removeLeftovers(M);
  if (M.empty() &&
      code::holdsRootSignatureAlone(Bridged(M, Fidelity::Outline).Code))
    return packRootSignature(M, Options);
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (Error E =
          Info ? toError(code::checkDescribesContainer(Info->outline(), *Info))
               : Info.takeError())
    return E;

  bool IsStale =
      !Options.Recompute && !Info->isLibrary() && !dependenciesFit(*Info);
  if (IsStale)
    Result.Warnings.emplace_back(
        "!dx.viewIdState is for other signatures, so it is computed again");
  if (IsStale || Options.Recompute)
    if (Error E = recompute(M, *Info, Options))
      return E;
  writeModuleInfo(M, *Info);
  if (Error E = verify(M, Options, Result.Warnings))
    return E;

  ContainerOptions Wanted = Options.Container;
  Wanted.ComputeHash = Wanted.ComputeHash.value_or(Options.Verify);
  Wanted.CheckRootSignature = false;
  SmallString<0> Bytes;
  if (Error E = writeContainer(M, Bytes, Wanted, Options.Operations))
    return E;
  Result.Bytes = Bytes.str();
  return Result;
}

Expected<ToolOutput> dxilgen::pack(StringRef Input,
                                   const PackOptions &Options) {
  LLVMContext Context;
  Expected<OpenModule> Opened = openModule(Input, Context, Options.Operations);
  if (!Opened)
    return Opened.takeError();
  const code::OpenShader &Shader = Opened->Shader;
  if (Shader.Holds == code::OpenShader::Contents::Reflection)
    return diagnose(DiagID::FileKind, "this file holds only reflection, and a "
                                      "container needs the shader's code");
  // A new digest must not vouch for damage.
  if (Shader.View && Shader.View->StaleHash)
    return toError(Shader.View->StaleHash);
  Expected<ToolOutput> Result = pack(*Opened->M, Options);
  if (Result)
    append_range(Result->Warnings,
                 concat<const std::string>(Shader.Warnings, Opened->Losses));
  return Result;
}
