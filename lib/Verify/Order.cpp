// Rules for how often, and in what order, mesh shaders and nodes make calls.

#include "Verifier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

using Calls = SmallVector<const CallInst *, 2>;

static Calls findCalls(const FunctionFacts &Facts, ArrayRef<OpCode> Codes) {
  Calls Found;
  for (const CallInst *Call : Facts.Ordered)
    if (is_contained(Codes, *getOpCode(*Call)))
      Found.push_back(Call);
  return Found;
}

static void checkPayload(Verifier &V, const CallInst &Call, uint32_t Declared,
                         const char *BeyondDeclared, const char *BeyondLimit) {
  Type *Payload = V.getKind(Call).Pointee;
  uint32_t Size = Payload ? V.Sizes.getSize(Payload) : 0;
  if (Size > spec::kMaxMSASPayloadBytes)
    V.fail(BeyondLimit, Call, "the payload takes {0} bytes, but may take {1}",
           Size, spec::kMaxMSASPayloadBytes);
  else if (Size > Declared)
    V.fail(BeyondDeclared, Call,
           "the payload takes {0} bytes, but the entry point declares {1}",
           Size, Declared);
}

static void checkMesh(Verifier &V, const EntryPoint &Entry,
                      const FunctionFacts &Facts) {
  Calls Payloads = findCalls(Facts, OpCode::GetMeshPayload);
  if (Payloads.size() > 1)
    V.fail("Instr.MultipleGetMeshPayload", *Payloads[1],
           "GetMeshPayload may be called only once; keep the first result");
  if (!Payloads.empty())
    checkPayload(V, *Payloads[0], Entry.Mesh->PayloadSize,
                 "Sm.MeshShaderPayloadSizeDeclared",
                 "Sm.MeshShaderPayloadSize");

  Calls Counts = findCalls(Facts, OpCode::SetMeshOutputCounts);
  Calls Stores =
      findCalls(Facts, {OpCode::StoreVertexOutput, OpCode::StorePrimitiveOutput,
                        OpCode::EmitIndices});
  if (Counts.size() > 1)
    return V.fail("Instr.MultipleSetMeshOutputCounts", *Counts[1],
                  "SetMeshOutputCounts may be called only once");
  if (Stores.empty())
    return;
  if (Counts.empty())
    return V.fail("Instr.MissingSetMeshOutputCounts", *Stores[0],
                  "call SetMeshOutputCounts before writing the mesh");
  DominatorTree Tree(*Entry.Function);
  for (const CallInst *Store : Stores)
    if (!Tree.dominates(Counts[0], Store))
      // The validator compares only blocks.
      V.fail(Store->getParent() == Counts[0]->getParent()
                 ? ""
                 : "Instr.NonDominatingSetMeshOutputCounts",
             *Store,
             "SetMeshOutputCounts must be on every path that writes the mesh");
}

static void checkAmplification(Verifier &V, const EntryPoint &Entry,
                               const FunctionFacts &Facts) {
  Calls Dispatches = findCalls(Facts, OpCode::DispatchMesh);
  if (Dispatches.size() != 1)
    return V.fail(
        "Instr.NotOnceDispatchMesh", Entry,
        "an amplification shader needs one call of DispatchMesh, not {0}",
        Dispatches.size());
  const CallInst &Call = *Dispatches[0];
  if (!PostDominatorTree(*Entry.Function)
           .dominates(Call.getParent(), &Entry.Function->getEntryBlock()))
    V.fail("Instr.NonDominatingDispatchMesh", Call,
           "DispatchMesh must be on every path through the shader");
  // The validator takes the size of the pointer for that of the payload.
  uint32_t Declared = Entry.Amplification->PayloadSize;
  checkPayload(V, Call, Declared,
               Declared < 4 ? "Sm.AmplificationShaderPayloadSizeDeclared" : "",
               "Sm.AmplificationShaderPayloadSize");
}

/// Finds a use of the handle on a path from its completion that does not make
/// the handle anew.
static const Instruction *findLaterUse(const CallInst &Complete) {
  auto *Handle = dyn_cast<Instruction>(Complete.getArgOperand(1));
  if (!Handle)
    return nullptr;
  SmallDenseMap<const BasicBlock *, const Instruction *> Uses;
  for (const User *U : Handle->users()) {
    auto *Use = cast<Instruction>(U);
    if (Use->getParent() == Complete.getParent() && Complete.comesBefore(Use))
      return Use;
    if (Use->getParent() != Handle->getParent())
      Uses[Use->getParent()] = Use;
  }
  SmallPtrSet<const BasicBlock *, 16> Seen{Handle->getParent()};
  SmallVector<const BasicBlock *> Pending{Complete.getParent()};
  while (!Uses.empty() && !Pending.empty())
    for (const BasicBlock *Next : successors(Pending.pop_back_val())) {
      if (const Instruction *Use = Uses.lookup(Next))
        return Use;
      if (Seen.insert(Next).second)
        Pending.push_back(Next);
    }
  return nullptr;
}

void verify::checkOrder(Verifier &V, const Function &F,
                        const FunctionFacts &Facts) {
  for (const EntryPoint *Entry : ArrayRef(Facts.Entries).take_front())
    if (Entry->Mesh && Entry->Function == &F)
      checkMesh(V, *Entry, Facts);
    else if (Entry->Amplification && Entry->Function == &F)
      checkAmplification(V, *Entry, Facts);
  for (const CallInst *Complete : findCalls(Facts, OpCode::OutputComplete))
    if (const Instruction *Use = findLaterUse(*Complete))
      V.fail("Instr.NodeRecordHandleUseAfterComplete", *Use,
             "the records are used after OutputComplete, which must come last");
}
