// Runs the steps of lowering in order.

#include "dxilgen/Lowering/Lowering.h"
#include "Interface/Linked.h"
#include "Steps.h"
#include "Support/Interface/Locale.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace dxilgen;

std::vector<StringRef> dxilgen::getLoweringSteps() {
  std::vector<StringRef> Names;
  for (const Step &S : getSteps())
    Names.push_back(S.Name);
  return Names;
}

Expected<LoweringResult> dxilgen::lowerToDXIL(Module &M,
                                              const LoweringOptions &Options) {
  return lowerToDXIL(M, Options, {});
}

Expected<LoweringResult> dxilgen::lowerToDXIL(Module &M,
                                              const LoweringOptions &Options,
                                              const FrontEndInfo &FrontEnd) {
  ClassicLocale Locale;
  LoweringState W(M, Options, FrontEnd);
  for (const Step &S : getSteps()) {
    if (Error E = S.Run(W))
      return E;
    if (Options.AfterStep && !Options.AfterStep(S.Name, M))
      break;
  }
  return std::move(W.Result);
}

Expected<code::Shader> dxilgen::lowerLinked(Module &M) {
  ClassicLocale Locale;
  M.setDataLayout(DefaultDataLayout);
  const LoweringOptions Options;
  const FrontEndInfo FrontEnd;
  LoweringState W(M, Options, FrontEnd);
  if (Error E = readModuleInfo(M).moveInto(W.Info))
    return E;
  W.IsLinked = W.Native64Bit = true;
  W.Info.ResourcesMayAlias =
      !W.Info.hasFlag(spec::ShaderFlagBit::ResMayNotAlias);
  W.Info.Flags &= ~maskOf(spec::ShaderFlagBit::ResMayNotAlias);
  for (const Step &S : getLinkSteps(W.Info.Target))
    if (Error E = S.Run(W))
      return E;
  return std::move(W.Result.Finished);
}

/// What follows in a pipeline must not see a half-lowered module.
static void empty(Module &M) {
  M.dropAllReferences();
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    M.eraseNamedMetadata(&Named);
  for (GlobalValue *G : to_vector(make_pointer_range(M.global_values()))) {
    G->removeDeadConstantUsers();
    G->eraseFromParent();
  }
}

PreservedAnalyses LowerPass::run(Module &M, ModuleAnalysisManager &) {
  auto Lower = [&]() -> Expected<LoweringResult> {
    if (!M.getTargetTriple().isSPIRV())
      return lowerToDXIL(M, Options);
    if (Error E = lowerSPIRVConstantBuffers(M, Options.TrustOffsets))
      return E;
    return LoweringResult();
  };
  if (Expected<LoweringResult> Result = Lower()) {
    for (const std::string &Warning : Result->Warnings)
      M.getContext().diagnose(DiagnosticInfoGeneric(Warning, DS_Warning));
  } else {
    empty(M);
    handleAllErrors(locate(Result.takeError(), {}), [&](const Diagnostic &D) {
      M.getContext().emitError(D.getMessage() + " [" +
                               getIdentifier(D.getKind()) + "]");
    });
  }
  return PreservedAnalyses::none();
}
