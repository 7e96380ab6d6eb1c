// Turns variables that are only loaded and stored whole into values.

#include "Lowering/Common/Limits.h"
#include "Prepare.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

static Error giveOneElement(AllocaInst &Local, TypeFacts &Facts) {
  auto *Count = dyn_cast<ConstantInt>(Local.getArraySize());
  Type *Element = Local.getAllocatedType();
  if (!Count)
    return diagnose(Local, DiagID::Variable,
                    "an alloca of run-time size has no DXIL form");
  if (SaturatingMultiply<uint64_t>(
          Count->getLimitedValue(),
          std::max<uint64_t>(Facts.countLanes(Element), 1)) > limits::TypeParts)
    return diagnose(Local, DiagID::Limit,
                    "an alloca has too many elements; the limit is " +
                        Twine(limits::TypeParts));
  Local.setAllocatedType(ArrayType::get(Element, Count->getLimitedValue()));
  Local.setOperand(0,
                   ConstantInt::get(Type::getInt32Ty(Local.getContext()), 1));
  return Error::success();
}

static bool isWholeVariable(AllocaInst &Local) {
  Type *Ty = Local.getAllocatedType();
  return !Ty->isAggregateType() && all_of(Local.users(), [&](User *U) {
    return getLoadStorePointerOperand(U) == &Local &&
           getLoadStoreType(U) == Ty &&
           !(isa<StoreInst>(U) && U->getOperand(0) == &Local);
  });
}

/// Whether the address of \p Local may still be held when it runs again.
static bool outlivesTurn(TypeFacts &Facts, AllocaInst &Local,
                         const DominatorTree &Tree) {
  SmallSetVector<Value *, 8> Holders;
  Holders.insert(&Local);
  for (size_t I = 0; I != Holders.size(); ++I)
    for (Use &U : Holders[I]->uses()) {
      auto *Next = cast<Instruction>(U.getUser());
      if (isa<PtrToIntInst>(Next) ||
          (isa<StoreInst>(Next) && !U.getOperandNo()) ||
          (isa<PHINode>(Next) &&
           Tree.dominates(Next->getParent(), Local.getParent())))
        return true;
      if (!isa<LoadInst>(Next) && Facts.holdsPointer(Next->getType()))
        Holders.insert(Next);
    }
  return false;
}

/// An alloca in a loop makes a new variable in each turn. One can stand for all
/// only if no turn sees that of another.
static Error moveToEntry(TypeFacts &Facts, Function &F,
                         ArrayRef<AllocaInst *> Late) {
  CycleInfo Cycles;
  Cycles.compute(F);
  DominatorTree Tree(F);
  for (AllocaInst *Local : Late) {
    if (Cycles.getCycle(Local->getParent()) &&
        outlivesTurn(Facts, *Local, Tree))
      return diagnose(
          *Local, DiagID::Variable,
          "the address of an alloca in a loop is kept beyond its "
          "turn, but DXIL has no stack; move the alloca to the entry "
          "block");
    Local->moveBefore(F.front().begin());
  }
  return Error::success();
}

Expected<bool> dxilgen::promoteVariables(Function &F, TypeFacts &Facts) {
  SmallVector<AllocaInst *> Rest;
  for (Instruction &I : instructions(F))
    if (auto *Local = dyn_cast<AllocaInst>(&I)) {
      if (Local->isArrayAllocation())
        if (Error E = giveOneElement(*Local, Facts))
          return E;
      Rest.push_back(Local);
    }

  // Promoting a pointer variable can free what it pointed to.
  unsigned Round = 0;
  for (; Round != limits::Nesting; ++Round) {
    SmallVector<AllocaInst *> Ready, Others;
    for (AllocaInst *Local : Rest)
      (isWholeVariable(*Local) ? Ready : Others).push_back(Local);
    if (Ready.empty())
      break;
    promoteToValues(F, Ready);
    Rest = std::move(Others);
  }
  erase_if(Rest,
           [&](AllocaInst *Local) { return Local->getParent() == &F.front(); });
  if (Error E = Rest.empty() ? Error::success() : moveToEntry(Facts, F, Rest))
    return E;
  return Round != 0;
}
