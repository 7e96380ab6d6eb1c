// Runs the families of rules in their order, around one walk over the code.

#include "Module/Internal.h"
#include "Support/Locale.h"
#include "Verifier.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static void findFunctions(Verifier &V) {
  for (const Function &F : V.M)
    if (!F.isDeclaration())
      V.Functions[&F];
  for (const EntryPoint &Entry : V.Info.Entries) {
    V.Functions[Entry.Function].Entries.push_back(&Entry);
    if (!Entry.Hull || Entry.Hull->PatchConstantFunction == Entry.Function)
      continue;
    FunctionFacts &Patch = V.Functions[Entry.Hull->PatchConstantFunction];
    Patch.Entries.push_back(&Entry);
    Patch.IsPatchFunction = true;
  }
}

static void walk(Verifier &V, const Function &F, FunctionFacts &Facts) {
  for (const Instruction &I : instructions(F)) {
    if (I.hasMetadataOtherThanDebugLoc())
      checkAttachments(V, I);
    auto *Call = dyn_cast<CallInst>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && !Callee->isDeclaration())
      Facts.CallsOfBodies.push_back(Call);
    if (Callee && Callee->isDeclaration() && isOpFunction(*Callee))
      checkOperation(V, *Call, Facts);
    else
      checkInstruction(V, I);
  }
  checkControlFlow(V, F);
  checkOrder(V, F, Facts);
}

Findings dxilgen::verifyShader(const Module &M, const ModuleInfo &Info,
                               const OperationTable &Table,
                               VerifyOptions Options) {
  Verifier V(M, Info, Table, Options);
  findFunctions(V);
  checkMetadata(V);
  checkResources(V);
  for (const EntryPoint &Entry : Info.Entries) {
    checkStage(V, Entry);
    checkSignatures(V, Entry);
  }
  checkDeclarations(V);
  readMatrixTypes(V);
  for (auto &[F, Facts] : V.Functions)
    walk(V, *F, Facts);
  checkRecursion(V);
  checkReach(V);
  for (const EntryPoint &Entry : Info.Entries)
    checkOutputsAreWritten(V, Entry);
  // After any other fault, the flags are likely to differ by that alone.
  Findings Found = V.take();
  if (!Options.IsLowered && isValid(Found))
    checkFlags(V);
  if (Options.ChecksRootSignature)
    checkRootSignatures(V);
  append_range(Found, V.take());
  return Found;
}

/// LLVM 22 is stricter about alias hints and module flags than DXIL's LLVM.
static Error checkIR(const Module &M) {
  bool BrokenDebugInfo = false;
  std::string Text;
  raw_string_ostream OS(Text);
  if (!verifyModule(M, &OS, &BrokenDebugInfo))
    return Error::success();
  auto IsHint = [](const Instruction &I) { return bool(I.getAAMetadata()); };
  if (M.getModuleFlagsMetadata() || any_of(M, [&](const Function &F) {
        return any_of(instructions(F), IsHint);
      })) {
    std::unique_ptr<Module> Copy = CloneModule(M);
    for (Function &F : *Copy)
      for (Instruction &I : instructions(F))
        I.setAAMetadata(AAMDNodes());
    if (NamedMDNode *Flags = Copy->getModuleFlagsMetadata())
      Flags->eraseFromParent();
    return checkIR(*Copy);
  }
  auto [Cause, Rest] = StringRef(Text).split('\n');
  StringRef Subject = Rest.split('\n').first.trim();
  return diagnose(DiagID::InvalidIR, "not valid LLVM IR: " + Cause +
                                         (Subject.empty() ? "" : " At: ") +
                                         Subject);
}

Findings dxilgen::verifyShader(const Module &M, const OperationTable &Table,
                               VerifyOptions Options,
                               std::optional<ModuleInfo> &Info) {
  Report Early(M, Options);
  if (Early.note("Bitcode.Valid", "", checkIR(M)))
    return Early.take();
  checkRawMetadata(Early);
  std::string Skipped;
  if (Error E = readInfoToVerify(M, Skipped).moveInto(Info)) {
    if (Early.countFaults())
      consumeError(std::move(E));
    else
      Early.note("Meta.WellFormed", "", std::move(E));
    return Early.take();
  }
  if (M.getTargetTriple().str() != FinishedTriple)
    return Early.take();
  if (!Skipped.empty())
    Early.fail(Early.getUnknownTagRule(), "",
               "some metadata cannot be read: {0}", Skipped);
  Findings Found = Early.take();
  append_range(Found, verifyShader(M, *Info, Table, Options));
  return Found;
}

Findings dxilgen::verifyShader(const Module &M, const OperationTable &Table) {
  ClassicLocale Locale;
  std::optional<ModuleInfo> Info;
  return verifyShader(M, Table, {}, Info);
}
