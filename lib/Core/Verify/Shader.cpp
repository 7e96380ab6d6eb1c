// Runs the families of rules in their order, around one walk over the code.

#include "Verifier.h"

namespace dxilgen::code {

using namespace verify;

Verifier::Verifier(const ShaderView &S, VerifyOptions Options)
    : Report(S.M, Options), S(S), Info(S.Info), Types(M.Types),
      Typing(Types, Info.Target.Native16Bit),
      Sizes(Types, Info.Target.Native16Bit), Handles(S),
      CheckedNodes(M.Metadata.size()) {
  Functions.resize(M.Functions.size());
  for (const EntryPoint &Entry : Info.Entries) {
    Functions[Entry.Function].Entries.push_back(&Entry);
    if (!Entry.Hull || Entry.Hull->PatchConstantFunction == Entry.Function)
      continue;
    FunctionFacts &Patch = Functions[Entry.Hull->PatchConstantFunction];
    Patch.Entries.push_back(&Entry);
    Patch.IsPatchFunction = true;
  }
  for (const MatrixAnnotation &Matrix : Info.Matrices)
    Matrices[Matrix.Type] = &Matrix;
}

static void walk(Verifier &V) {
  const bool ChecksAll = !V.Options.OnlyCalls;
  for (FunctionId F : V.M.Functions.ids()) {
    V.Current = F;
    V.code().forEachInstruction([&](InstId I) {
      FunctionId Callee = findCallee(V.code(), I);
      if (ChecksAll && !isDebugMarker(V.M, V.code(), I))
        checkAttachments(V, I);
      if (Callee && !V.M.Functions[Callee].IsDefined &&
          isOpFunction(V.M.Functions[Callee]))
        checkOperation(V, I);
      else if (ChecksAll)
        checkInstruction(V, I);
    });
    if (ChecksAll && !V.code().empty()) {
      checkControlFlow(V);
      checkOrder(V);
    }
  }
  checkStagesHaveOperations(V);
}

/// The module is well formed, unless only its calls are checked.
static Findings verifyRules(const ShaderView &S, const VerifyOptions &Options) {
  Verifier V(S, Options);
  if (Options.OnlyCalls) {
    checkDeclarations(V);
    walk(V);
    return V.take();
  }
  checkMetadata(V);
  checkResources(V);
  for (const EntryPoint &Entry : S.Info.Entries) {
    checkStage(V, Entry);
    checkSignatures(V, Entry);
  }
  checkDeclarations(V);
  walk(V);
  checkRecursion(V);
  checkReach(V);
  for (const EntryPoint &Entry : S.Info.Entries)
    checkOutputsAreWritten(V, Entry);
  // After any other fault, the flags are likely to differ by that alone. They
  // depend on the validator's version, and 0.0 names none.
  if (!Options.IsLowered && !V.hasErrors() &&
      S.Info.Validator != DXILVersion{0, 0})
    checkFlags(V);
  if (Options.ChecksRootSignature)
    checkRootSignatures(V);
  return V.take();
}

Findings verifyStructure(const Module &M) {
  Report R(M, {});
  checkStructure(R);
  return R.take();
}

Findings verifyShader(const ShaderView &S, const VerifyOptions &Options) {
  Findings Found = Options.OnlyCalls || Options.IsWellFormed
                       ? Findings()
                       : verifyStructure(S.M);
  return Found.empty() ? verifyRules(S, Options) : Found;
}

Findings verifyShader(const Module &M, const OperationSet &Operations,
                      const VerifyOptions &Options, ModuleInfo *Info) {
  Report Early(M, Options);
  checkStructure(Early);
  if (!Early.hasErrors() && M.Triple != FinishedTriple)
    Early.fail(RuleID::MetaTarget, {},
               "the target triple is '{0}', but must be '{1}'", M.Triple,
               FinishedTriple);
  if (Early.hasErrors())
    return Early.take();
  checkMetadataNames(Early);
  std::vector<Failure> Objections;
  const bool IsAlone = holdsRootSignatureAlone(M);
  Result<ModuleInfo> Read =
      readModuleInfo(M, {IsAlone ? std::optional(ShaderTarget()) : std::nullopt,
                         /*NeedsBodies=*/true, &Objections});
  for (const Failure &Each : Objections)
    Early.note(Early.getUnknownTagRule(), {}, Each);
  if (!Read)
    Early.note({}, Read.takeFault());
  if (Read && IsAlone)
    checkRootSignatures(Early, *Read, spec::kDxilRootSignatureMDName);
  Findings Found = Early.take();
  if (!Read || IsAlone)
    return Found;
  append(Found, verifyRules({M, *Read, Operations}, Options));
  if (Info)
    *Info = std::move(*Read);
  return Found;
}

} // namespace dxilgen::code
