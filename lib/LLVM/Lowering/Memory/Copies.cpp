// Turns memcpy, memmove and memset into loads and stores.

#include "Copies.h"
#include "Chunks.h"
#include "Lowering/Common/Limits.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// Longer operations on variables become loops.
constexpr uint64_t MaxUnrolledBytes = 256;
/// So do those above ShortBytes between variables that stay in memory anyway,
/// if a function has more than CrowdedBytes of them.
constexpr uint64_t ShortBytes = 16, CrowdedBytes = 65536;

/// Covers a range of bytes with scalars. Any cover would copy the same bytes,
/// but that of the declared type keeps handles handles and floats floats.
class Tiling {
public:
  Tiling(BitEmitter &E, Value *Pointer, uint64_t Size) : E(E) {
    Address A = getAddress(Pointer, E.DL);
    Position = std::max<int64_t>(A.Bytes.getFixedPart(), 0);
    End = Position + Size;
    if (Type *Declared = getDeclaredType(A.Root);
        Declared && Declared->isSized())
      walk(Declared, 0);
    fillTo(End);
  }

  StructType *getType() const {
    return StructType::get(E.getContext(), Tiles, /*isPacked=*/true);
  }

private:
  void walk(Type *Ty, uint64_t Start) {
    uint64_t Size = E.DL.getTypeAllocSize(Ty);
    if (!Size || Start + Size <= Position || Start >= End)
      return;
    if (auto *Struct = dyn_cast<StructType>(Ty); Struct && isCompound(Ty)) {
      const StructLayout *Layout = E.DL.getStructLayout(Struct);
      for (auto [Field, At] :
           zip(Struct->elements(), Layout->getMemberOffsets()))
        walk(Field, Start + At);
    } else if (Ty->isArrayTy() ||
               (Ty->isVectorTy() && isTile(getElement(Ty, 0)))) {
      Type *Element = getElement(Ty, 0);
      uint64_t Stride = E.DL.getTypeAllocSize(Element);
      for (uint64_t I = Start < Position ? (Position - Start) / Stride : 0;
           I < countElements(Ty) && Start + I * Stride < End; ++I)
        walk(Element, Start + I * Stride);
    } else if (isTile(Ty) && Start >= Position && Start + Size <= End) {
      fillTo(Start);
      Tiles.push_back(Ty);
      Position += Size;
    }
  }

  static bool isTile(Type *Ty) {
    return isHandle(Ty) || Ty->isPointerTy() ||
           is_contained({16u, 32u, 64u},
                        Ty->isVectorTy() ? 0 : Ty->getScalarSizeInBits());
  }

  void fillTo(uint64_t Limit) {
    while (Position < Limit) {
      uint64_t Bytes =
          bit_floor(std::min(MinAlign(Position, 4), Limit - Position));
      Tiles.push_back(E.getIntNTy(8 * Bytes));
      Position += Bytes;
    }
  }

  BitEmitter &E;
  uint64_t Position, End;
  SmallVector<Type *> Tiles;
};

bool holdsHandles(BitEmitter &E, Value *Pointer) {
  Type *Declared = getDeclaredType(getRoot(Pointer));
  return Declared && E.Facts.holdsHandle(Declared);
}

/// Of the two ends of a copy, the one whose declared type says more.
Value *chooseGuide(BitEmitter &E, Value *To, Value *From) {
  if (!From || holdsHandles(E, To))
    return To;
  return holdsHandles(E, From) || !getDeclaredType(getRoot(To)) ? From : To;
}

Value *repeatByte(BitEmitter &E, Value *Byte, Type *Ty) {
  if (Ty->isStructTy()) {
    auto *Known = dyn_cast<Constant>(Byte);
    if (Known && Known->isNullValue() && !E.Facts.holdsHandle(Ty))
      return Constant::getNullValue(Ty);
    Value *Result = PoisonValue::get(Ty);
    for (auto [Index, Field] : enumerate(Ty->subtypes()))
      Result = E.CreateInsertValue(Result, repeatByte(E, Byte, Field), Index);
    return Result;
  }
  if (Ty->isPointerTy())
    return E.CreateIntToPtr(repeatByte(E, Byte, E.DL.getIntPtrType(Ty)), Ty);
  return getByteSize(Ty) ? E.recast(Values(getByteSize(Ty), Byte), Ty)[0]
                         : PoisonValue::get(Ty);
}

void moveUnit(BitEmitter &E, MemIntrinsic &Call, Type *Ty, Value *At,
              uint64_t Step) {
  auto Aligned = [&](MaybeAlign A) {
    return commonAlignment(A.valueOrOne(), Step);
  };
  Value *Contents;
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Contents = E.CreateAlignedLoad(
        Ty, E.CreateInBoundsPtrAdd(Copy->getRawSource(), At),
        Aligned(Copy->getSourceAlign()));
  else
    Contents = repeatByte(E, Call.getArgOperand(1), Ty);
  E.CreateAlignedStore(Contents, E.CreateInBoundsPtrAdd(Call.getRawDest(), At),
                       Aligned(Call.getDestAlign()));
}

bool mayOverlap(Value *A, Value *B) {
  A = getRoot(A), B = getRoot(B);
  CallInst *InA = asResourcePointer(A), *InB = asResourcePointer(B);
  if (InA && InB)
    return InA->getCalledFunction() == InB->getCalledFunction();
  auto IsVariable = IsaPred<AllocaInst, GlobalVariable>;
  return A == B || !(InA || IsVariable(A)) || !(InB || IsVariable(B));
}

void expandAsLoop(BitEmitter &E, MemIntrinsic &Call, Value *Guide) {
  Value *Length = E.CreateZExtOrTrunc(Call.getLength(), E.getInt32Ty());
  unsigned Step = Offset(Length).getAlignment(E.DL);
  Type *Unit = Tiling(E, Guide, 8).getType()->getElementType(0);
  if (!getByteSize(Unit) || getByteSize(Unit) > Step)
    Unit = E.getIntNTy(8 * std::min(Step, 4u));
  Step = getByteSize(Unit);
  Value *Count = E.CreateLShr(Length, Log2_32(Step));
  Value *Backwards = nullptr;
  if (auto *Move = dyn_cast<MemMoveInst>(&Call);
      Move && mayOverlap(Move->getRawDest(), Move->getRawSource())) {
    Value *To = Move->getRawDest();
    Backwards = E.CreateICmpUGT(
        To, E.CreateAddrSpaceCast(Move->getRawSource(), To->getType()));
  }
  Value *IsEmpty = E.CreateICmpEQ(Count, E.getInt32(0));

  // This way round, many copies in one block move each instruction once.
  BasicBlock *Tail = Call.getParent(),
             *Head = Tail->splitBasicBlockBefore(&Call);
  auto *Body = BasicBlock::Create(E.getContext(), "", Head->getParent(), Tail);
  Head->getTerminator()->eraseFromParent();
  if (IsEmpty != E.getFalse()) {
    BranchInst::Create(Tail, Body, IsEmpty, Head)
        ->setDebugLoc(E.getCurrentDebugLocation());
  } else if (BasicBlock *Before = Head->getSinglePredecessor();
             Head->empty() && Before &&
             is_contained(successors(Before), Before)) {
    // Loops in a row need no block between them.
    Before->getTerminator()->replaceSuccessorWith(Head, Body);
    // It has no instruction, but may have debug records.
    Tail->splice(Tail->begin(), Head);
    std::exchange(Head, Before)->eraseFromParent();
  } else {
    BranchInst::Create(Body, Head)->setDebugLoc(E.getCurrentDebugLocation());
  }
  E.SetInsertPoint(Body);
  PHINode *Done = E.CreatePHI(E.getInt32Ty(), 2);
  Value *Next = E.CreateAdd(Done, E.getInt32(1)), *Which = Done;
  if (Backwards)
    Which = E.CreateSelect(Backwards, E.CreateSub(Count, Next), Done);
  moveUnit(E, Call, Unit, E.CreateNSWMul(Which, E.getInt32(Step)), Step);
  E.CreateCondBr(E.CreateICmpULT(Next, Count), Body, Tail);
  Done->addIncoming(E.getInt32(0), Head);
  Done->addIncoming(Next, Body);
}

void expand(BitEmitter &E, MemIntrinsic &Call, uint64_t MaxUnrolled) {
  auto *Copy = dyn_cast<MemTransferInst>(&Call);
  Value *Guide =
      chooseGuide(E, Call.getRawDest(), Copy ? Copy->getRawSource() : nullptr);
  auto *Length = dyn_cast<ConstantInt>(Call.getLength());
  uint64_t Size = Length ? Length->getLimitedValue() : UINT64_MAX;
  bool HasHandles = holdsHandles(E, Guide);
  if (Length && Size > 8 * limits::TypeParts)
    return E.fail(DiagID::OutOfBounds,
                  "a copy of " + Twine(Size) +
                      " bytes is longer than any variable");
  for (Value *End : {Call.getRawDest(), Copy ? Copy->getRawSource() : Guide})
    if (Type *Element = getDeclaredType(getRoot(End));
        Element && asResourcePointer(getRoot(End)) && Length &&
        Size > MaxUnrolledBytes && Size > E.DL.getTypeAllocSize(Element))
      return E.fail(DiagID::OutOfBounds,
                    "a copy of " + Twine(Size) +
                        " bytes is longer than the element of its buffer");
  if (HasHandles && Size > limits::ValueScalars)
    return E.fail(DiagID::Limit,
                  "a copy of handles needs a constant length of at most " +
                      Twine(limits::ValueScalars) + " bytes");
  if (Size > MaxUnrolled && !HasHandles)
    expandAsLoop(E, Call, Guide);
  else if (Size)
    moveUnit(E, Call, Tiling(E, Guide, Size).getType(), E.getInt32(0), 0);
  Call.eraseFromParent();
}

/// The copies among variables with run-time indices, if there are many.
DenseSet<MemIntrinsic *> findCrowd(ArrayRef<MemIntrinsic *> Calls,
                                   ArrayRef<GetElementPtrInst *> Indexings) {
  DenseSet<Value *> Indexed;
  for (Value *Root : map_range(Indexings, getRoot))
    if (isa<AllocaInst, GlobalVariable>(Root))
      Indexed.insert(Root);
  DenseSet<MemIntrinsic *> Crowd;
  uint64_t Bytes = 0;
  for (MemIntrinsic *Call : Calls)
    if (auto *Length = dyn_cast<ConstantInt>(Call->getLength());
        Length && all_of(Call->args(), [&](Value *V) {
          return !V->getType()->isPointerTy() || Indexed.contains(getRoot(V));
        })) {
      Crowd.insert(Call);
      Bytes += Length->getLimitedValue(MaxUnrolledBytes);
    }
  if (Bytes <= CrowdedBytes)
    Crowd.clear();
  return Crowd;
}

/// The optimiser turns a short memcpy into an integer load and store, whatever
/// the bytes hold.
void retypeHandleCopy(BitEmitter &E, StoreInst &Store) {
  auto *Load = dyn_cast<LoadInst>(Store.getValueOperand());
  if (!Load || !Load->getType()->isIntegerTy())
    return;
  Value *To = Store.getPointerOperand(), *From = Load->getPointerOperand();
  if (!holdsHandles(E, To) && !holdsHandles(E, From))
    return;
  Type *Ty = Tiling(E, chooseGuide(E, To, From),
                    E.DL.getTypeStoreSize(Load->getType()))
                 .getType();
  if (!E.Facts.holdsHandle(Ty))
    return;
  E.moveTo(Load);
  Store.setOperand(0, E.CreateAlignedLoad(Ty, From, Load->getAlign()));
}

} // namespace

void dxilgen::expandMemoryIntrinsics(
    BitEmitter &E, Function &F, function_ref<bool(MemIntrinsic &)> Wanted) {
  SmallVector<MemIntrinsic *> Calls;
  SmallVector<GetElementPtrInst *> Indexings;
  for (Instruction &I : instructions(F)) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      retypeHandleCopy(E, *Store);
    else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
             GEP && !GEP->hasAllConstantIndices())
      Indexings.push_back(GEP);
    else if (auto *Call = dyn_cast<MemIntrinsic>(&I))
      if (!Wanted || Wanted(*Call))
        Calls.push_back(Call);
  }
  if (Calls.empty())
    return;
  DenseSet<MemIntrinsic *> Crowd = findCrowd(Calls, Indexings);
  for (MemIntrinsic *Call : Calls) {
    E.moveTo(Call);
    if (!E.failed())
      expand(E, *Call, Crowd.contains(Call) ? ShortBytes : MaxUnrolledBytes);
  }
}
