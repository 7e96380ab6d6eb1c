// Removes the globals that nothing uses, and counts shared memory.

#include "Finish.h"

using namespace llvm;
using namespace dxilgen;

static void removeUnused(Module &M, const ModuleInfo &Info) {
  if (NamedMDNode *Members = M.getNamedMetadata("hlsl.cbs"))
    M.eraseNamedMetadata(Members);
  // These are used by their records alone.
  SmallPtrSet<Value *, 16> Symbols;
  for (const ResourceRecord &R : Info.Resources.all())
    Symbols.insert(Info.getSymbol(R));
  for (GlobalVariable &G : make_early_inc_range(M.globals())) {
    G.removeDeadConstantUsers();
    bool HasConstructors = G.getName() == code::ConstructorsName &&
                           countElements(G.getValueType());
    if (G.use_empty() && !Symbols.contains(&G) && !HasConstructors)
      G.eraseFromParent();
  }
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

static Error checkSharedMemory(Module &M, const ModuleInfo &Info) {
  const EntryPoint &Entry = Info.Entries[0];
  uint64_t Bytes = 0;
  for (GlobalVariable &G : M.globals())
    if (G.getAddressSpace() == GroupSharedSpace && G.getValueType()->isSized())
      Bytes += M.getDataLayout().getTypeAllocSize(G.getValueType());
  uint32_t Limit = spec::findStageRule(Entry.Stage)->MaxGroupSharedBytes;
  if (Bytes <= Limit)
    return Error::success();
  if (!Limit)
    return diagnose(*Info.get(Entry.Function), DiagID::Variable,
                    Twine("a ") + getStageName(Entry.Stage) +
                        " shader has no shared memory");
  return diagnose(*Info.get(Entry.Function), DiagID::Limit,
                  "it uses " + Twine(Bytes) +
                      " bytes of shared memory; the limit is " + Twine(Limit));
}

Error dxilgen::sweepGlobals(Module &M, const ModuleInfo &Info) {
  removeUnused(M, Info);
  for (const EntryPoint &Entry : Info.Entries) {
    Info.get(Entry.Function)->setLinkage(GlobalValue::ExternalLinkage);
    if (Entry.Hull)
      Info.get(Entry.Hull->PatchConstantFunction)
          ->setLinkage(GlobalValue::ExternalLinkage);
  }
  return Info.isLibrary() ? Error::success() : checkSharedMemory(M, Info);
}
