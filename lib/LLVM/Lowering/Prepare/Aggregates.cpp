// Takes handles and pointers out of aggregates, so that each can be traced.

#include "Lowering/Common/Lanes.h"
#include "Lowering/Memory/Chunks.h"
#include "Prepare.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

static void splitAccess(BitEmitter &E, Lanes &L, Instruction &I) {
  MemoryShape Shape(E, getLoadStoreType(&I));
  if (!E.grow(2 * Shape.chunks().size(), "copying handles and pointers"))
    return;
  bool IsLoad = isa<LoadInst>(I);
  Values Contents = IsLoad ? Values() : Shape.toChunks(L.get(I.getOperand(0)));
  for (auto [Number, C] : enumerate(Shape.chunks())) {
    Value *Place =
        E.CreatePtrAdd(getLoadStorePointerOperand(&I), E.getInt32(C.Offset));
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I), C.Offset);
    if (IsLoad)
      Contents.push_back(E.CreateAlignedLoad(C.Ty, Place, Alignment));
    else
      E.CreateAlignedStore(Contents[Number], Place, Alignment);
  }
  L.replace(I, IsLoad ? Shape.toLanes(Contents) : Values());
}

bool dxilgen::splitAggregates(BitEmitter &E, Function &F) {
  auto IsHolder = [&](Instruction &I) {
    Type *Ty =
        isa<ExtractValueInst>(I) ? I.getOperand(0)->getType() : getMovedType(I);
    return isCompound(Ty) &&
           (E.Facts.holdsHandle(Ty) || E.Facts.holdsPointer(Ty));
  };
  if (none_of(instructions(F), IsHolder))
    return false;

  expandConstantExpressions(F);
  Lanes L(E);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_early_inc_range(*Block)) {
      E.moveTo(&I);
      if (!L.payFor(I) || E.failed())
        return false;
      if (isa<LoadInst, StoreInst>(I) && IsHolder(I))
        splitAccess(E, L, I);
      else
        L.split(I);
    }
  L.finish();
  return !E.failed();
}
