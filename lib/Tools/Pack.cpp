// Brings a finished module's description up to date, verifies it and writes it.

#include "Analysis/HandleOrigins.h"
#include "Analysis/Needs.h"
#include "Analysis/SignatureUse.h"
#include "Container/Format.h"
#include "Container/PartKinds.h"
#include "Module/Dependencies.h"
#include "Module/Internal.h"
#include "Open.h"
#include "Support/Locale.h"
#include "Verify/Internal.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Tools/Tools.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;
using namespace dxilgen;

static Error recompute(const Module &M, ModuleInfo &Info,
                       const OperationTable &Table) {
  if (Error E = recomputeShaderFlags(M, Info, Table).moveInto(Info.Flags))
    return E;
  for (ResourceRecord &R : Info.Resources.all())
    R.Has64BitAtomics = false;
  markAtomic64Uses(M, Info.Resources, Table);
  computeSignatureUse(Info, Table);
  Info.Counters.clear();
  return Error::success();
}

static bool dependenciesFit(const ModuleInfo &Info) {
  DependencyTables Tables = createDependencyTables(
      Info.Entries[0], Info.hasFlag(spec::ShaderFlagBit::ViewID));
  return decodeDependencies(Info.Dependencies, Tables);
}

/// The validator refuses them, and passes leave them behind.
static void removeUnusedDeclarations(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty() &&
        (!F.isUsedByMetadata() || isOpFunction(F)))
      F.eraseFromParent();
}

Expected<ToolOutput> dxilgen::pack(Module &M, const PackOptions &Options) {
  ClassicLocale Locale;
  if (M.getTargetTriple().str() != FinishedTriple)
    return diagnose(DiagID::Target,
                    "a container needs a finished module, whose target triple "
                    "is dxil-ms-dx; dxil-lower makes one");
  if (Error E = checkIsValidIR(M))
    return E;
  removeUnusedDeclarations(M);
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (!Info)
    return Info.takeError();
  if (Error E = checkDescribesContainer(*Info))
    return E;

  ToolOutput Result;
  if (Options.Recompute) {
    if (Error E = recompute(M, *Info, Options.Operations))
      return E;
  } else if (!Info->isLibrary() && !dependenciesFit(*Info)) {
    Result.Warnings.emplace_back(
        "!dx.viewIdState is for other signatures, so it is computed again");
    Info->Dependencies = computeDependencies(
        Info->Entries[0], Info->hasFlag(spec::ShaderFlagBit::ViewID),
        Options.Operations);
  }
  writeModuleInfo(M, *Info);
  if (Options.Verify) {
    std::optional<ModuleInfo> Written;
    VerifyOptions How;
    How.ChecksRootSignature = Options.Container.CheckRootSignature &&
                              !Options.Container.StripRootSignature;
    Findings Found = verifyShader(M, Options.Operations, How, Written);
    if (Error E = toError(Found))
      return E;
    for (const Finding &Warning : Found)
      Result.Warnings.push_back(toString(Warning.toError()));
    for (const OpaquePart &Part : Info->OpaqueParts)
      if (!container::isAllowedOpaquePart(Part.Name))
        Result.Warnings.push_back("the " + container::printable(Part.Name) +
                                  " part is kept, though the validator refuses "
                                  "a container that has it");
  }
  if (StripDebugInfo(M))
    Result.Warnings.emplace_back("debug information is dropped");

  ContainerOptions Wanted = Options.Container;
  Wanted.ComputeHash = Wanted.ComputeHash.value_or(Options.Verify);
  Wanted.CheckRootSignature = false;
  SmallString<0> Bytes;
  if (Error E = writeContainer(M, std::move(*Info), Bytes, Wanted,
                               Options.Operations))
    return E;
  Result.Bytes = Bytes.str();
  return Result;
}

Expected<ToolOutput> dxilgen::pack(StringRef Input,
                                   const PackOptions &Options) {
  LLVMContext Context;
  Expected<OpenShader> Shader = openShader(Input, Context, Options.Operations);
  if (!Shader)
    return Shader.takeError();
  Expected<ToolOutput> Result = pack(*Shader->M, Options);
  if (Result) {
    append_range(Result->Warnings, Shader->Disagreements);
    append_range(Result->Warnings, Shader->Losses);
  }
  return Result;
}
