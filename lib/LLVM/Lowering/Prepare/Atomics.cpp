// Rewrites the atomic operations that DXIL lacks.

#include "Lowering/Common/Address.h"
#include "Prepare.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace dxilgen;

static SmallVector<Instruction *> findAtomics(Function &F) {
  SmallVector<Instruction *> Found;
  for (Instruction &I : instructions(F))
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      Found.push_back(&I);
  return Found;
}

/// True if \p Atomic is gone.
static bool expandIfPrivate(Instruction *Atomic) {
  Value *Root = getRoot(Atomic->getOperand(0));
  if (!isa<AllocaInst, GlobalVariable>(Root) ||
      Root->getType()->getPointerAddressSpace())
    return false;
  if (auto *Change = dyn_cast<AtomicRMWInst>(Atomic))
    return lowerAtomicRMWInst(Change);
  return lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(Atomic));
}

void dxilgen::expandPrivateAtomics(Function &F) {
  for_each(findAtomics(F), expandIfPrivate);
}

static bool isInDXIL(Instruction &Atomic) {
  auto *Change = dyn_cast<AtomicRMWInst>(&Atomic);
  return !Change || (Change->getOperation() <= AtomicRMWInst::UMin &&
                     Change->getOperation() != AtomicRMWInst::Nand);
}

/// Guesses the word around the operand, and exchanges until the guess is right.
static void expandAsLoop(Emitter &E, Instruction &Atomic, unsigned WordBytes) {
  Value *Pointer = Atomic.getOperand(0), *Operand = Atomic.getOperand(1);
  Type *Ty = Operand->getType(), *Word = E.getIntNTy(8 * WordBytes);
  unsigned Width = E.DL.getTypeSizeInBits(Ty);
  Value *Shift = nullptr;
  if (Width != 8 * WordBytes) {
    Value *Inside = getOffsetInObject(getAddress(Pointer, E.DL), E.DL)
                        .remainder(E, WordBytes)
                        .emit(E);
    Pointer = E.CreatePtrAdd(Pointer, E.CreateNeg(Inside));
    Shift = E.CreateZExt(E.CreateShl(Inside, 3), Word);
  }

  BasicBlock *Head = Atomic.getParent(), *Tail = Head->splitBasicBlock(&Atomic);
  auto *Body = BasicBlock::Create(E.getContext(), "", Head->getParent(), Tail);
  Head->getTerminator()->setSuccessor(0, Body);
  E.SetInsertPoint(Body);
  PHINode *Guess = E.CreatePHI(Word, 2);
  Value *OldBits =
      Shift ? E.CreateTrunc(E.CreateLShr(Guess, Shift), E.getIntNTy(Width))
            : Guess;
  Value *Old = E.CreateBitCast(OldBits, Ty), *Result = Old, *New;
  if (auto *Change = dyn_cast<AtomicRMWInst>(&Atomic)) {
    New = buildAtomicRMWValue(Change->getOperation(), E, Old, Operand);
  } else {
    Value *Matches = E.CreateICmpEQ(Old, Operand);
    New = E.CreateSelect(Matches, Atomic.getOperand(2), Old);
    Result = E.CreateInsertValue(PoisonValue::get(Atomic.getType()), Old, 0);
    Result = E.CreateInsertValue(Result, Matches, 1);
  }
  New = E.CreateBitCast(New, OldBits->getType());
  if (Shift) {
    Value *Flipped = E.CreateZExt(E.CreateXor(OldBits, New), Word);
    New = E.CreateXor(Guess, E.CreateShl(Flipped, Shift));
  }
  constexpr auto Order = AtomicOrdering::SequentiallyConsistent;
  Value *Seen = E.CreateExtractValue(E.CreateAtomicCmpXchg(Pointer, Guess, New,
                                                           Align(WordBytes),
                                                           Order, Order),
                                     0);
  E.CreateCondBr(E.CreateICmpEQ(Seen, Guess), Tail, Body);
  Guess->addIncoming(Constant::getNullValue(Word), Head);
  Guess->addIncoming(Seen, Body);
  Atomic.replaceAllUsesWith(Result);
  Atomic.eraseFromParent();
}

void dxilgen::expandAtomics(Emitter &E, ArrayRef<Body> Bodies) {
  auto GetSize = [&](Instruction *Atomic) -> unsigned {
    return E.DL.getTypeStoreSize(Atomic->getOperand(1)->getType());
  };
  SmallVector<Instruction *> Shared;
  // A shared variable becomes an array of words that suit its widest operation.
  DenseMap<Value *, unsigned> Widest;
  for (const Body &B : Bodies)
    for (Instruction *Atomic : findAtomics(*B.F)) {
      Type *Ty = Atomic->getOperand(1)->getType();
      E.moveTo(Atomic);
      if (!E.Facts.isPlain(Ty) || GetSize(Atomic) > 8)
        return E.fail(DiagID::Atomic,
                      "an atomic operation takes a number of at most 64 bits, "
                      "not " +
                          toText(Ty));
      E.ClearInsertionPoint();
      Value *Root = getRoot(Atomic->getOperand(0));
      if (expandIfPrivate(Atomic))
        continue;
      Shared.push_back(Atomic);
      if (isa<GlobalVariable>(Root))
        Widest[Root] = std::max(Widest[Root], GetSize(Atomic));
    }

  // Last first, so that splitting a block moves each instruction once.
  for (Instruction *Atomic : reverse(Shared)) {
    E.moveTo(Atomic);
    unsigned WordBytes = std::max(
        {4u, GetSize(Atomic), Widest.lookup(getRoot(Atomic->getOperand(0)))});
    auto *Change = dyn_cast<AtomicRMWInst>(Atomic);
    if (WordBytes != GetSize(Atomic) || !isInDXIL(*Atomic)) {
      expandAsLoop(E, *Atomic, WordBytes);
    } else if (Change && Change->getOperation() == AtomicRMWInst::Sub) {
      Change->setOperation(AtomicRMWInst::Add);
      Change->setOperand(1, E.CreateNeg(Change->getValOperand()));
    }
  }
}
