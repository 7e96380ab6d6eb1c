// Turns variables that are only loaded and stored whole into values.
//
// LLVM's PromoteMemToReg walks the dominator tree below each variable's stores,
// which after inlining is most of the shader. This looks only where it is live.

#include "Limits.h"
#include "Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace dxilgen;

namespace {

struct Accesses {
  /// The last store of each block that has one.
  SmallVector<StoreInst *, 2> Stores;
  /// The loads that no store precedes in their block, by their number.
  SmallVector<unsigned, 2> Exposed;
};

} // namespace

void dxilgen::promoteToValues(Function &F, ArrayRef<AllocaInst *> Variables) {
  DenseMap<Value *, unsigned> Numbers;
  for (AllocaInst *Variable : Variables)
    Numbers.try_emplace(Variable, Numbers.size());
  std::vector<Accesses> All(Variables.size());
  // What a load gives may be another load, which is replaced in its turn.
  std::vector<std::pair<LoadInst *, WeakTrackingVH>> Loads;
  SmallVector<Instruction *> Dead(Variables);

  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      auto Found = Numbers.find(getLoadStorePointerOperand(&I));
      if (Found == Numbers.end())
        continue;
      auto &[Stores, Exposed] = All[Found->second];
      bool IsStoredHere =
          !Stores.empty() && Stores.back()->getParent() == Block;
      Dead.push_back(&I);
      if (auto *Store = dyn_cast<StoreInst>(&I)) {
        (IsStoredHere ? Stores.back() : Stores.emplace_back()) = Store;
      } else if (IsStoredHere) {
        I.replaceAllUsesWith(Stores.back()->getValueOperand());
      } else {
        Exposed.push_back(Loads.size());
        Loads.emplace_back(cast<LoadInst>(&I), nullptr);
      }
    }

  DominatorTree Tree(F);
  for (auto [Variable, Own] : zip(Variables, All)) {
    SSAUpdater Updater;
    Updater.Initialize(Variable->getAllocatedType(), "");
    for (StoreInst *Store : Own.Stores)
      Updater.AddAvailableValue(Store->getParent(), Store->getValueOperand());
    for (unsigned Number : Own.Exposed) {
      auto &[Load, Result] = Loads[Number];
      if (Own.Stores.empty())
        Result = PoisonValue::get(Load->getType());
      else if (Own.Stores.size() == 1 &&
               Tree.properlyDominates(Own.Stores[0]->getParent(),
                                      Load->getParent()))
        Result = Own.Stores[0]->getValueOperand();
      else
        Result = Updater.GetValueInMiddleOfBlock(Load->getParent());
    }
  }
  for (auto &[Load, Result] : Loads)
    if (Result != Load)
      Load->replaceAllUsesWith(Result);
  eraseAll(Dead);
}

/// Gives every alloca one element and a place in the entry block.
static void gatherVariables(Emitter &E, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local)
      continue;
    if (Local->isArrayAllocation()) {
      E.moveTo(Local);
      auto *Count = dyn_cast<ConstantInt>(Local->getArraySize());
      Type *Element = Local->getAllocatedType();
      if (!Count)
        return E.fail("an alloca of run-time size has no DXIL form");
      if (SaturatingMultiply<uint64_t>(Count->getLimitedValue(),
                                       E.DL.getTypeAllocSize(Element)) >
          limits::TypeParts * 4)
        return E.fail("an alloca has too many elements; the limit is " +
                      Twine(limits::TypeParts));
      Local->setAllocatedType(
          ArrayType::get(Element, Count->getLimitedValue()));
      Local->setOperand(0, E.getInt32(1));
    }
    if (Local->getParent() != &F.front())
      Local->moveBefore(F.front().begin());
  }
}

static bool isWholeVariable(AllocaInst &Local) {
  Type *Ty = Local.getAllocatedType();
  return !Ty->isAggregateType() && all_of(Local.users(), [&](User *U) {
    return getLoadStorePointerOperand(U) == &Local &&
           getLoadStoreType(U) == Ty &&
           !(isa<StoreInst>(U) && U->getOperand(0) == &Local);
  });
}

bool dxilgen::promoteVariables(Emitter &E, Function &F) {
  gatherVariables(E, F);
  // Promoting a pointer variable can free what it pointed to.
  for (unsigned Round = 0;; ++Round) {
    SmallVector<AllocaInst *> Ready;
    for (Instruction &I : F.front())
      if (auto *Local = dyn_cast<AllocaInst>(&I);
          Local && isWholeVariable(*Local))
        Ready.push_back(Local);
    if (Ready.empty() || E.failed() || Round == limits::Nesting)
      return Round;
    promoteToValues(F, Ready);
  }
}
