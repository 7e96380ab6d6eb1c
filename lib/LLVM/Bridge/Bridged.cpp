// Takes a module over the bridge, and what the core finds back.

#include "Translator.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace dxilgen;

Bridged::Bridged(const Module &M, Fidelity Wanted) : How(Wanted) {
  bridge::TypeTranslator Types(Code.Types);
  translateModule(M, *this, Types);
}

void Bridged::locate(Findings &Found) const {
  std::optional<ModuleSlotTracker> Slots;
  for (Finding &F : Found) {
    const Instruction *I = F.At && Origins[F.At.In].contains(F.At.Id)
                               ? Origins[F.At.In][F.At.Id]
                               : nullptr;
    if (!I)
      continue;
    Site Where(*I);
    Where.Entry = F.Where.Entry;
    F.Where = Where;
    if (How != Fidelity::Faithful)
      continue;
    if (!Slots)
      Slots.emplace(I->getModule());
    std::string Text;
    raw_string_ostream OS(Text);
    I->print(OS, *Slots);
    F.Instruction = StringRef(Text).ltrim();
  }
}

Expected<code::Module> dxilgen::toCode(const Module &M, bool Native16Bit) {
  Bridged Whole(M, Fidelity::Finished);
  if (Whole.Loss)
    return toError(Whole.Loss);
  Whole.Code.Triple = FinishedTriple;
  Whole.Code.DataLayout =
      Native16Bit ? spec::kNewLayoutString : spec::kLegacyLayoutString;
  code::prepareForBitcode(Whole.Code);
  return std::move(Whole.Code);
}

Expected<code::Shader> dxilgen::toShader(Bridged &From,
                                         std::optional<ShaderTarget> Target) {
  code::Shader Whole{std::move(From.Code)};
  if (Error E = toError(
          code::readModuleInfo(Whole.Code, {Target}).moveInto(Whole.Info)))
    return E;
  if (From.Loss && From.How == Fidelity::Finished)
    return toError(From.Loss);
  return Whole;
}

void dxilgen::copyComputed(const code::ModuleInfo &From, code::ModuleInfo &To) {
  To.Flags = From.Flags;
  To.Dependencies = From.Dependencies;
  for (auto [Theirs, Ours] : zip(From.Resources[spec::ResourceClass::UAV],
                                 To.Resources[spec::ResourceClass::UAV]))
    Ours.Has64BitAtomics = Theirs.Has64BitAtomics;
  for (auto [Theirs, Ours] : zip(From.Entries, To.Entries))
    for (spec::SignatureKind Kind : SignatureKinds)
      for (auto [A, B] : zip(Theirs[Kind], Ours[Kind]))
        std::tie(B.UsageMask, B.DynamicMask) =
            std::pair(A.UsageMask, A.DynamicMask);
}

Error dxilgen::checkIsValidIR(const Module &M) {
  bool BrokenDebugInfo = false;
  std::string Text;
  raw_string_ostream OS(Text);
  if (!verifyModule(M, &OS, &BrokenDebugInfo))
    return Error::success();
  // LLVM 22 is stricter about alias hints and module flags than DXIL's LLVM.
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
    return checkIsValidIR(*Copy);
  }
  auto [Cause, Rest] = StringRef(Text).split('\n');
  StringRef Subject = Rest.split('\n').first.trim();
  return diagnose(DiagID::InvalidIR, "not valid LLVM IR: " + Cause +
                                         (Subject.empty() ? "" : " At: ") +
                                         Subject);
}
