// Unrolls the loops that stand between an operand and the constant that it must
// be, such as a texel offset that is a loop's counter.

#include "Lowering/Common/Address.h"
#include "Lowering/Common/Analyses.h"
#include "Lowering/Common/Callees.h"
#include "Prepare.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace dxilgen;

using Instructions = SetVector<Instruction *>;

/// Adds the arguments of \p Call that must be constants, and are not.
static void addVaryingArguments(const CallInst &Call,
                                const OperationTable &Table, ShaderModel Model,
                                Instructions &Found) {
  const OpCodeProperty *Op = findCalledOperation(Call, Table);
  if (!Op)
    return;
  const spec::AccessDemand *Access =
      spec::findAccessDemand(spec::OpCode(Op->Code));
  bool FixesOffsets =
      Access && Access->LimitsOffsets && Model < Access->RunTimeOffsetsSince;
  auto Add = [&](Value *Argument) {
    if (auto *I = dyn_cast_if_present<Instruction>(Argument))
      Found.insert(I);
  };
  if (auto *Form = findTextureForm(*Call.getCalledFunction())) {
    Add(FixesOffsets ? findArgument(*Form, Call, OperandRole::Offset)
                     : nullptr);
    return Add(findArgument(*Form, Call, OperandRole::Channel));
  }
  // Only a dx.op function takes the opcode.
  unsigned Skipped = getOperationName(*Call.getCalledFunction()).empty();
  for (auto [Operand, Argument] :
       zip(Op->Operands, drop_begin(Call.args(), Skipped)))
    if (Operand.IsConstant ||
        (FixesOffsets && Operand.Role == OperandRole::Offset))
      Add(Argument);
}

/// Adds all that \p Found are computed from, through local variables too.
static void addSources(Instructions &Found) {
  for (size_t Next = 0; Next != Found.size(); ++Next) {
    Instruction *I = Found[Next];
    for (Value *Operand : I->operands())
      if (auto *Source = dyn_cast<Instruction>(Operand))
        Found.insert(Source);
    if (isa<AllocaInst, GetElementPtrInst>(I) && isa<AllocaInst>(getRoot(I)))
      for (User *U : I->users())
        if (isa<StoreInst, GetElementPtrInst>(U))
          Found.insert(cast<Instruction>(U));
  }
}

/// True if any of \p Sources read a constant table at a constant place.
static bool foldTableReads(const Instructions &Sources, const DataLayout &DL) {
  bool Changed = false;
  for (Instruction *I : Sources)
    if (auto *Load = dyn_cast<LoadInst>(I);
        Load && isa<Constant>(Load->getPointerOperand()))
      if (Constant *Known = ConstantFoldLoadFromConstPtr(
              cast<Constant>(Load->getPointerOperand()), Load->getType(), DL)) {
        Load->replaceAllUsesWith(Known);
        Load->eraseFromParent();
        Changed = true;
      }
  return Changed;
}

/// Unrolls the outermost loops that hold a phi or store among \p Sources and
/// have a constant bound. True if there were any.
static bool unrollLoops(Emitter &E, Function &F, const Instructions &Sources) {
  FunctionAnalysisManager Analyses = manageAnalyses(
      AssumptionAnalysis(), DominatorTreeAnalysis(), LoopAnalysis(),
      ScalarEvolutionAnalysis(), TargetIRAnalysis(), TargetLibraryAnalysis());
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  DenseSet<Loop *> Wanted;
  for (Instruction *I : Sources)
    if (isa<PHINode, StoreInst>(I))
      Wanted.insert(Loops.getLoopFor(I->getParent()));
  // Tidying a loop can add loops, but takes none away.
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Dominators, &Loops, &Evolution, &Assumptions, nullptr,
                 /*PreserveLCSSA=*/false);
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Dominators, &Loops, &Evolution);

  bool Changed = false;
  for (SmallVector<Loop *> Worklist(Loops.begin(), Loops.end());
       !Worklist.empty();) {
    Loop *L = Worklist.pop_back_val();
    unsigned Turns =
        Wanted.contains(L) ? Evolution.getSmallConstantMaxTripCount(L) : 0;
    if (!Turns || Turns > limits::UnrolledTurns) {
      append_range(Worklist, *L);
      continue;
    }
    uint64_t Size = 0;
    for (BasicBlock *Block : L->blocks())
      Size += Block->size();
    E.moveTo(L->getHeader()->getTerminator());
    if (!E.grow(Size * Turns, "unrolling a loop"))
      return false;
    UnrollLoopOptions Options = {};
    Options.Count = Turns;
    Changed |=
        UnrollLoop(L, Options, &Loops, &Evolution, &Dominators, &Assumptions,
                   &Analyses.getResult<TargetIRAnalysis>(F), nullptr,
                   /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
  }
  return Changed;
}

SmallVector<Function *> dxilgen::unrollForConstants(BitEmitter &E,
                                                    ShaderModel Model) {
  // Most functions have no such argument, and this way are never walked.
  MapVector<Function *, Instructions> Varying;
  for (Function &Callee : E.M)
    if (Callee.isDeclaration() && !Callee.getIntrinsicID())
      for (User *U : Callee.users())
        if (auto *Call = dyn_cast<CallInst>(U))
          addVaryingArguments(*Call, E.Table, Model,
                              Varying[Call->getFunction()]);

  Varying.remove_if([](const auto &Each) { return Each.second.empty(); });

  for (auto &[F, Sources] : Varying)
    // Unoptimised code may need folding alone, so the first round always
    // counts.
    for (bool IsFirst = true; !Sources.empty() && !E.failed();
         IsFirst = false) {
      addSources(Sources);
      if (!foldTableReads(Sources, E.DL) && !unrollLoops(E, *F, Sources) &&
          !IsFirst)
        break;
      simplify(*F);
      if (splitVariables(E, *F))
        simplify(*F);
      Sources.clear();
      for (Instruction &I : instructions(*F))
        if (auto *Call = dyn_cast<CallInst>(&I))
          addVaryingArguments(*Call, E.Table, Model, Sources);
    }
  return to_vector(make_first_range(Varying));
}
