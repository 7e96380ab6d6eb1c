// Makes the debug information true to the finished code.

#include "Bridge/Interface/DebugInfo.h"
#include "Finish.h"
#include "Lowering/Common/DebugRecords.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace dxilgen;

/// clang's entry point is a wrapper with no subprogram. It gets that of the
/// function which it wrapped, or else a new one.
static void giveSubprogram(Function &F, DenseSet<DISubprogram *> &Taken) {
  DISubprogram *First = nullptr;
  for (Instruction &I : instructions(F)) {
    const DILocation *At = I.getDebugLoc();
    DISubprogram *Own = At ? At->getInlinedAtScope()->getSubprogram() : nullptr;
    if (Own && Own->getName() == F.getName() && Taken.insert(Own).second)
      return F.setSubprogram(Own);
    if (Own && (!First || !First->getLine()))
      First = Own;
  }
  if (!First)
    return;
  F.setSubprogram(DISubprogram::getDistinct(
      F.getContext(), First->getFile(), F.getName(), "", First->getFile(),
      First->getLine(), First->getType(), First->getScopeLine(), nullptr, 0, 0,
      DINode::FlagArtificial, DISubprogram::SPFlagDefinition,
      First->getUnit()));
}

/// Code that the front end made up has line 0, but its call may have a line.
static DILocation *findLine(const Instruction &I) {
  DILocation *At = I.getDebugLoc();
  while (At && !At->getLine())
    At = At->getInlinedAt();
  return At;
}

/// What has no line of its own, such as a handle or a system value, gets that
/// of its first user.
static void completeLines(Function &F) {
  DenseMap<Value *, DILocation *> FirstUses;
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : reverse(Block)) {
      DILocation *At = findLine(I);
      if (!At)
        At = FirstUses.lookup(&I);
      if (!At)
        continue;
      if (!isa<PHINode, AllocaInst>(I))
        I.setDebugLoc(At);
      for (Value *Operand : I.operands())
        if (auto *Used = dyn_cast<Instruction>(Operand);
            Used && !findLine(*Used))
          FirstUses[Used] = At;
    }
}

static bool isAvailable(const DbgVariableRecord &Own, Instruction &Before,
                        const DominatorTree &Tree) {
  Value *V = Own.isKillLocation() ? nullptr : Own.getVariableLocationOp(0);
  if (auto *Source = dyn_cast_if_present<Instruction>(V))
    return (Own.isDbgDeclare() && isa<AllocaInst>(Source)) ||
           Tree.dominates(Source, &Before);
  return V && !V->getType()->isTargetExtTy();
}

/// A variable with no value anywhere keeps one record, which says so.
static void markLostValues(Function &F) {
  const DominatorTree Tree(F);
  MapVector<DebugVariableAggregate, SmallVector<DbgVariableRecord *, 1>> Lost;
  DenseSet<DebugVariableAggregate> Known;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Own : filterDbgVars(I.getDbgRecordRange()))
      if (isAvailable(Own, I, Tree))
        Known.insert(DebugVariableAggregate(&Own));
      else
        Lost[DebugVariableAggregate(&Own)].push_back(&Own);
  for (auto &[Variable, Records] : Lost) {
    const bool HasValue = Known.contains(Variable);
    for (DbgVariableRecord *Own : Records) {
      if (!HasValue && Own == Records.front())
        DbgVariableRecord::createDbgVariableRecord(
            PoisonValue::get(Type::getInt32Ty(F.getContext())),
            Own->getVariable(), DIExpression::get(F.getContext(), {}),
            Own->getDebugLoc(), *Own);
      if (HasValue && !Own->isDbgDeclare())
        markAsGone(*Own);
      else
        Own->eraseFromParent();
    }
  }
}

/// A phi that was put before the first instruction has taken its records.
static void moveRecordsPastPhis(BasicBlock &Block) {
  SmallVector<DbgRecord *> Early;
  for (PHINode &Phi : Block.phis())
    append_range(Early, make_pointer_range(Phi.getDbgRecordRange()));
  for (DbgRecord *Each : reverse(Early)) {
    Each->removeFromParent();
    Block.insertDbgRecordBefore(Each, Block.getFirstInsertionPt());
  }
}

void dxilgen::finishDebugInfo(Module &M) {
  DenseSet<DISubprogram *> Taken;
  for (Function &F : M)
    Taken.insert(F.getSubprogram());
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (!F.getSubprogram())
      giveSubprogram(F, Taken);
    if (F.getSubprogram())
      adoptLocations(F);
    completeLines(F);
    for_each(F, moveRecordsPastPhis);
    markLostValues(F);
    for (BasicBlock &Block : F)
      RemoveRedundantDbgInstrs(&Block);
  }
}
