// Makes static variables local, and splits local ones.

#include "Variables.h"
#include "Lowering/Common/Address.h"
#include "Lowering/Common/Analyses.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;
using namespace dxilgen;

/// The entry point that holds every use of \p G, if nothing calls it.
static Function *findOnlyUser(GlobalVariable &G) {
  Function *Only = nullptr;
  for (SmallVector<Value *> Worklist{&G}; !Worklist.empty();)
    for (User *U : Worklist.pop_back_val()->users()) {
      if (isa<ConstantExpr>(U)) {
        Worklist.push_back(U);
        continue;
      }
      auto *I = dyn_cast<Instruction>(U);
      if (!I || (Only && Only != I->getFunction()))
        return nullptr;
      Only = I->getFunction();
    }
  return Only && Only->use_empty() && Only->hasFnAttribute("hlsl.shader")
             ? Only
             : nullptr;
}

void spirv::localize(GlobalVariable &G) {
  Function *F =
      G.hasLocalLinkage() && !G.isUsedByMetadata() ? findOnlyUser(G) : nullptr;
  if (!F)
    return;
  convertUsersOfConstantsToInstructions(&G);
  IRBuilder<> B(&F->front(), F->front().begin());
  Value *Local = B.CreateAlloca(G.getValueType());
  if (!isa<UndefValue>(G.getInitializer()))
    B.CreateStore(G.getInitializer(), Local);
  G.replaceAllUsesWith(B.CreateAddrSpaceCast(Local, G.getType()));
  G.eraseFromParent();
}

void spirv::localizeResources(Emitter &E) {
  for (GlobalVariable &G : make_early_inc_range(E.M.globals()))
    if (!G.getAddressSpace() && !E.Facts.isPlain(G.getValueType()))
      localize(G);
}

spirv::Globals spirv::findCopies(Module &M, unsigned AddressSpace) {
  Globals Found;
  auto Add = [&](Value *Pointer) {
    auto *G = dyn_cast<GlobalVariable>(getRoot(Pointer));
    if (G && G->getAddressSpace() == AddressSpace &&
        G->getValueType()->isAggregateType())
      Found.insert(G);
  };
  auto IsInVariable = [](Value *Pointer) {
    return isa<AllocaInst, GlobalVariable>(getRoot(Pointer));
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Load =
          isa<StoreInst>(I) ? dyn_cast<LoadInst>(I.getOperand(0)) : nullptr;
      if (Load && isUniformPointer(Load->getPointerOperandType()))
        Add(I.getOperand(1));
      if (auto *Copy = dyn_cast<MemTransferInst>(&I);
          Copy && IsInVariable(Copy->getDest()) &&
          IsInVariable(Copy->getSource())) {
        Add(Copy->getDest());
        Add(Copy->getSource());
      }
    }
  return Found;
}

/// SROA takes long over the others, and leaves them as they are.
static bool isSplittable(Instruction &I) {
  if (!isa<AllocaInst>(I))
    return false;
  for (SmallVector<Value *> Worklist{&I}; !Worklist.empty();)
    for (User *U : Worklist.pop_back_val()->users())
      if (auto *GEP = dyn_cast<GetElementPtrInst>(U)) {
        if (!GEP->hasAllConstantIndices())
          return false;
        Worklist.push_back(GEP);
      }
  return true;
}

bool spirv::splitLocals(Function &F) {
  if (none_of(F.front(), isSplittable))
    return false;
  FunctionAnalysisManager Analyses = manageAnalyses(
      AssumptionAnalysis(), DominatorTreeAnalysis(), TargetIRAnalysis());
  SROAPass(SROAOptions::PreserveCFG).run(F, Analyses);
  return true;
}
