// The core's verifier and statistics, for an LLVM module.

#include "dxilgen/Verify/Verify.h"
#include "Interface/Bridged.h"
#include "Support/Interface/Locale.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Verify/Findings.h"

using namespace llvm;
using namespace dxilgen;

Findings dxilgen::verifyShader(const Module &M, const OperationSet &Operations,
                               const code::VerifyOptions &Options,
                               code::ModuleInfo *Info) {
  auto Alone = [](const code::Failure &Reason) {
    return Findings{
        {spec::getRuleName(Reason.Rule.value_or(spec::RuleID::BitcodeValid)),
         Reason.Message, Reason.Kind, Reason.Where}};
  };
  if (code::Fault Invalid = toFault(checkIsValidIR(M)))
    return Alone(*Invalid);
  Bridged Whole(M, Fidelity::Faithful);
  if (Whole.Loss)
    return Alone(*Whole.Loss);
  Findings Found = code::verifyShader(Whole.Code, Operations, Options, Info);
  Whole.locate(Found);
  return Found;
}

Findings dxilgen::verifyShader(const Module &M, const OperationTable &Table) {
  ClassicLocale Locale;
  return verifyShader(M, Table, {});
}

/// The first few, and the number of the others.
static Error joinFailures(ArrayRef<code::Failure> Failures) {
  constexpr unsigned Limit = 20;
  Error All = Error::success();
  for (const code::Failure &Each : Failures.take_front(Limit))
    All = joinErrors(std::move(All), toError(Each));
  if (Failures.size() <= Limit)
    return All;
  return joinErrors(
      std::move(All),
      diagnose(DiagID::Limit,
               "and " + Twine(Failures.size() - Limit) + " more"));
}

Error dxilgen::toError(const Findings &Found) {
  std::vector<code::Failure> Failures;
  for (const Finding &F : Found)
    if (!F.IsWarning)
      Failures.push_back(F.toFailure());
  return joinFailures(Failures);
}

/// It takes a module that is not finished too.
static Expected<code::Shader> toShaderOfAnyTriple(const Module &M,
                                                  Bridged &Whole) {
  std::optional<ShaderTarget> Target;
  if (M.getTargetTriple().str() != FinishedTriple)
    if (Error E = getModuleTarget(M).moveInto(Target))
      return E;
  return toShader(Whole, Target);
}

Error dxilgen::verifyOperations(const Module &M, const OperationTable &Table) {
  Bridged Whole(M, Fidelity::Faithful);
  Expected<code::Shader> S = toShaderOfAnyTriple(M, Whole);
  if (!S)
    return S.takeError();
  Findings Found = code::verifyShader({S->Code, S->Info, Table},
                                      {/*IsLowered=*/true, /*OnlyCalls=*/true});
  Whole.locate(Found);
  std::vector<code::Failure> Failures;
  for (const Finding &F : Found)
    Failures.push_back({F.Kind, F.Cause, F.Where});
  return joinFailures(Failures);
}

Expected<std::vector<OperationUse>>
dxilgen::getOperationUses(const Module &M, const OperationTable &Table) {
  Bridged Whole(M, Fidelity::Faithful);
  Expected<code::Shader> S = toShaderOfAnyTriple(M, Whole);
  if (!S)
    return S.takeError();
  std::vector<code::Failure> Problems;
  std::vector<OperationUse> Uses;
  for (const code::OperationUse &Use :
       code::listOperationUses({S->Code, S->Info, Table}, Problems))
    Uses.push_back({Use.Op, M.getFunction(S->Code.Functions[Use.Callee].Name),
                    Use.NumCalls, Use.Since});
  if (Error E = joinFailures(Problems))
    return E;
  return Uses;
}
