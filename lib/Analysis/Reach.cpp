// Spreads entry points along calls, and groups the calls of operations.

#include "Reach.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

SmallVector<const Function *>
dxilgen::findReachedFunctions(const EntryPoint &Entry) {
  SmallSetVector<const Function *, 4> Reached;
  Reached.insert(Entry.Function);
  if (Entry.Hull)
    Reached.insert(Entry.Hull->PatchConstantFunction);
  for (size_t I = 0; I != Reached.size(); ++I)
    for (const Instruction &Code : instructions(Reached[I]))
      if (auto *Call = dyn_cast<CallInst>(&Code))
        if (const Function *F = Call->getCalledFunction();
            F && !F->isDeclaration())
          Reached.insert(F);
  return to_vector(Reached);
}

FunctionReach::FunctionReach(const Module &M, const ModuleInfo &Info) {
  DenseMap<const Function *, SmallVector<const Function *, 2>> Callees;
  for (const Function &F : M)
    if (!F.isDeclaration())
      for (const User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && Call->getCalledFunction() == &F)
          Callees[Call->getFunction()].push_back(&F);

  for (const EntryPoint &Entry : Info.Entries) {
    if (Entry.Stage == ShaderStage::Library)
      continue;
    SmallVector<const Function *> Pending{Entry.Function};
    if (Entry.Hull)
      Pending.push_back(Entry.Hull->PatchConstantFunction);
    while (!Pending.empty()) {
      const Function *F = Pending.pop_back_val();
      SmallVectorImpl<const EntryPoint *> &Known = Reached[F];
      if (any_of(Known,
                 [&](auto *Other) { return Other->Stage == Entry.Stage; }))
        continue;
      Known.push_back(&Entry);
      if (auto Found = Callees.find(F); Found != Callees.end())
        Pending.append(Found->second);
    }
  }
}

ArrayRef<const EntryPoint *>
FunctionReach::getEntries(const Function &F) const {
  auto Found = Reached.find(&F);
  return Found == Reached.end() ? ArrayRef<const EntryPoint *>()
                                : ArrayRef(Found->second);
}

OperationReach::OperationReach(
    const Module &M, const ModuleInfo &Info, const OperationTable &Table,
    function_ref<void(const CallInst &, const CallGroup *)> Visit)
    : Stage(Info.Target.Stage), Functions(M, Info) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee)
        continue;
      std::optional<OpCode> Code = getOpCode(*Call);
      if (!Code) {
        if (isOpFunction(*Callee))
          Visit(*Call, nullptr);
        continue;
      }
      CallGroup &Group = Groups[{Callee, uint32_t(*Code)}];
      if (!Group.Count++)
        Group.Op = Table.find(*Code);
      if (Group.Calls.empty() || Group.Calls.back()->getFunction() != &F)
        Group.Calls.push_back(Call);
      Visit(*Call, &Group);
    }
}

void OperationReach::forEachStage(
    const CallGroup &Group,
    function_ref<void(const CallInst &, ShaderStage, const EntryPoint *)> Visit)
    const {
  if (Stage != ShaderStage::Library)
    return Visit(*Group.Calls[0], Stage, nullptr);
  uint64_t Seen = 0;
  for (const CallInst *Call : Group.Calls)
    for (const EntryPoint *Entry : Functions.getEntries(*Call->getFunction())) {
      uint64_t Bit = spec::maskOf(Entry->Stage);
      if (!(std::exchange(Seen, Seen | Bit) & Bit))
        Visit(*Call, Entry->Stage, Entry);
    }
}
