// Chooses each variable's word, and reads and writes it in words.

#include "Variables.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace dxilgen;

Value *FlatVariable::getPointer(const Offset &Index) {
  Type *Ty = getDeclaredType(Storage);
  if (Index.isConstant() &&
      uint64_t(Index.getFixedPart()) >= divideCeil(Size, getByteSize(Word)))
    E.fail("byte " + Twine(Index.getFixedPart() * getByteSize(Word)) +
           " is outside " +
           (Storage->hasName() ? "'" + Storage->getName() + "'"
                               : Twine("a variable")) +
           ", which has " + Twine(Size));
  if (!Ty->isArrayTy())
    return Storage;
  // Folding would drop the indices of element 0, and with them the pointer's
  // type.
  return E.Insert(
      GetElementPtrInst::Create(Ty, Storage, {E.getInt32(0), Index.emit(E)}));
}

Value *FlatVariable::readWord(const Offset &Index) {
  return E.CreateLoad(Word, getPointer(Index));
}

void FlatVariable::writeWord(const Offset &Index, Value *V) {
  if (!isa<UndefValue>(V))
    E.CreateStore(V, getPointer(Index));
}

/// Another thread may be writing the rest of a shared word.
void FlatVariable::writeBits(const Offset &Index, Value *Keep, Value *Bits) {
  if (!isShared() || getByteSize(Word) < 4)
    return WordMemory::writeBits(Index, Keep, Bits);
  Value *Pointer = getPointer(Index);
  for (auto [Op, V] :
       {std::pair(AtomicRMWInst::And, Keep), {AtomicRMWInst::Or, Bits}})
    E.CreateAtomicRMW(Op, Pointer, V, {},
                      AtomicOrdering::SequentiallyConsistent);
}

Values FlatVariable::load(const Offset &Bytes, LoadInst &Load) {
  MemoryShape Shape(E, Load.getType(),
                    getAlignment(Bytes, Load.getAlign(), E.DL));
  Values Contents;
  for (const Cell &C : Shape.cells())
    Contents.push_back(WordMemory::load(Bytes + C.Offset, C.Ty));
  return Shape.toLanes(Contents);
}

void FlatVariable::store(const Offset &Bytes, StoreInst &Store,
                         ArrayRef<Value *> Lanes) {
  if (!Storage)
    return;
  if (auto *Global = dyn_cast<GlobalVariable>(Storage);
      Global && Global->isConstant())
    return E.fail("'" + Global->getName() +
                  "' is constant, but the shader writes to it");
  MemoryShape Shape(E, getLoadStoreType(&Store),
                    getAlignment(Bytes, Store.getAlign(), E.DL));
  for (auto [C, V] : zip(Shape.cells(), Shape.toCells(Lanes)))
    WordMemory::store(Bytes + C.Offset, V);
}

Values FlatVariable::updatePrivate(const Offset &Bytes, Instruction &Atomic) {
  Value *Operand = Atomic.getOperand(1);
  Value *Old = WordMemory::load(Bytes, Operand->getType());
  if (auto *Change = dyn_cast<AtomicRMWInst>(&Atomic)) {
    AtomicRMWInst::BinOp Op = Change->getOperation();
    WordMemory::store(Bytes, buildAtomicRMWValue(Op, E, Old, Operand));
    return {Old};
  }
  Value *Matches = E.CreateICmpEQ(Old, Operand);
  WordMemory::store(Bytes, E.CreateSelect(Matches, Atomic.getOperand(2), Old));
  return {Old, Matches};
}

Values FlatVariable::update(const Offset &Bytes, Instruction &Atomic) {
  Value *Operand = Atomic.getOperand(1);
  Type *Ty = Operand->getType();
  auto *Change = dyn_cast<AtomicRMWInst>(&Atomic);
  if (Ty->isVectorTy() || getByteSize(Ty) < 4 ||
      getByteSize(Ty) != getByteSize(Word) ||
      getAlignment(Bytes, Align(8), E.DL) < getByteSize(Ty))
    E.fail("the atomic operations on a variable must be aligned, and all on "
           "32-bit or all on 64-bit scalars");
  else if (isShared() && getByteSize(Ty) == 8 && !S.hasModel(6))
    E.fail("64-bit atomic operations on shared memory need shader model 6.6");
  else if (Change && Change->getOperation() > AtomicRMWInst::UMin)
    E.fail("DXIL has no atomic '" +
           AtomicRMWInst::getOperationName(Change->getOperation()) + "'");
  if (E.failed())
    return {};
  if (!isShared())
    return updatePrivate(Bytes, Atomic);

  constexpr auto Order = AtomicOrdering::SequentiallyConsistent;
  Value *Pointer = getPointer(Bytes.quotient(E, getByteSize(Word)));
  if (Change)
    return {E.CreateBitCast(E.CreateAtomicRMW(Change->getOperation(), Pointer,
                                              E.CreateBitCast(Operand, Word),
                                              {}, Order),
                            Ty)};
  Value *Pair = E.CreateAtomicCmpXchg(Pointer, Operand, Atomic.getOperand(2),
                                      {}, Order, Order);
  return {E.CreateExtractValue(Pair, 0), E.CreateExtractValue(Pair, 1)};
}

namespace {

/// How a variable is used.
struct Survey {
  bool MustKeep = false, IsRead = false;
  unsigned AtomicBytes = 0;
  SmallSetVector<Type *, 2> CellTypes;

  Survey(Emitter &E, Value *Root) {
    SmallPtrSet<Type *, 4> Accessed;
    for (SmallVector<Value *> Work{Root}; !Work.empty();)
      for (Use &U : Work.pop_back_val()->uses()) {
        User *Next = U.getUser();
        if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(Next)) {
          Work.push_back(Next);
          continue;
        }
        Type *Ty = getAccessedType(U);
        if (!Ty || !E.Facts.isPlain(Ty)) {
          // Comparisons fold, and no intrinsic outlives lowering.
          MustKeep |= !isa<ICmpInst, IntrinsicInst>(Next) &&
                      (!isa<Constant>(Next) || !Next->use_empty());
          continue;
        }
        IsRead |= !isa<StoreInst>(Next);
        if (!isa<LoadInst, StoreInst>(Next))
          AtomicBytes = std::max(AtomicBytes, getByteSize(Ty));
        if (!Accessed.insert(Ty).second)
          continue;
        MemoryShape Shape(E, Ty);
        for (const Cell &C : Shape.cells())
          CellTypes.insert(C.Ty);
      }
  }

  static Type *getAccessedType(Use &U) {
    User *I = U.getUser();
    if (isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo() == 1))
      return getLoadStoreType(I);
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) && U.getOperandNo() == 0)
      return I->getOperand(1)->getType();
    return nullptr;
  }

  Type *chooseWord(Emitter &E, bool Native16Bit) const {
    if (AtomicBytes)
      return E.getIntNTy(AtomicBytes == 8 ? 64 : 32);
    unsigned Least = Native16Bit ? 2 : 4, Bytes = 8;
    if (CellTypes.size() == 1 &&
        (getByteSize(CellTypes[0]) >= Least || CellTypes[0]->isHalfTy()))
      return CellTypes[0];
    for (Type *Ty : CellTypes)
      Bytes = std::min(Bytes, getByteSize(Ty));
    return E.getIntNTy(Bytes < Least || CellTypes.empty() ? 32 : 8 * Bytes);
  }
};

} // namespace

Value *Variables::createGlobal(GlobalVariable &Old, Type *Ty) {
  Constant *Given = Old.hasInitializer() ? Old.getInitializer() : nullptr;
  bool IsShared = Old.getAddressSpace() == GroupSharedSpace;
  Constant *Initial = UndefValue::get(Ty);
  if (Given && Given->isNullValue()) {
    // clang gives shared memory a zero initialiser that HLSL does not promise.
    Initial = IsShared ? Initial : Constant::getNullValue(Ty);
  } else if (Given && !isa<UndefValue>(Given)) {
    if (IsShared)
      E.fail("shared variable '" + Old.getName() +
             "' cannot have an initialiser");
    Type *Word = Ty->isArrayTy() ? getElement(Ty, 0) : Ty;
    uint64_t Count = std::max<uint64_t>(countElements(Ty), 1);
    SmallVector<Constant *> Words;
    for (uint64_t I = 0; I != Count && E.grow(1, "flattening an initialiser");
         ++I) {
      Constant *C = ConstantFoldLoadFromConst(
          Given, Word, APInt(32, I * getByteSize(Word)), E.DL);
      if (C && !isa<ConstantData>(C))
        E.fail("the initialiser of '" + Old.getName() +
               "' is not made of numbers");
      Words.push_back(C && !isa<UndefValue>(C) ? C
                                               : Constant::getNullValue(Word));
    }
    if (!E.failed())
      Initial = Ty->isArrayTy() ? ConstantArray::get(cast<ArrayType>(Ty), Words)
                                : Words[0];
  }
  auto *New = new GlobalVariable(
      E.M, Ty, Old.isConstant() && !IsShared,
      IsShared ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage,
      Initial, "", &Old, GlobalValue::NotThreadLocal, Old.getAddressSpace());
  New->setAlignment(E.DL.getABITypeAlign(Ty));
  New->takeName(&Old);
  return New;
}

std::unique_ptr<FlatVariable> Variables::create(Value *Root) {
  auto *Global = dyn_cast<GlobalVariable>(Root);
  if (!Global && !isa<AllocaInst>(Root))
    return nullptr;
  if (Global && Global->getAddressSpace() != GroupSharedSpace &&
      (Global->getAddressSpace() || !Global->hasInitializer())) {
    if (Global->getAddressSpace() == 2)
      E.fail("'" + Global->getName() +
             "' is in the constant address space, but !hlsl.cbs names it in no "
             "constant buffer");
    else if (!S.isLibrary())
      E.fail("'" + Global->getName() +
             "' is neither a static variable with an initialiser nor shared "
             "memory");
    return nullptr;
  }
  Survey Uses(E, Root);
  if (Uses.MustKeep || !getDeclaredType(Root)->isSized())
    return nullptr;

  Type *Word = Uses.chooseWord(E, S.Target.Native16Bit);
  uint64_t Size = E.DL.getTypeAllocSize(getDeclaredType(Root));
  uint64_t Count = divideCeil(Size, getByteSize(Word));
  Type *Ty = Count > 1 ? ArrayType::get(Word, Count) : Word;
  Value *Storage = nullptr;
  if (Global && (Uses.IsRead || S.isLibrary() || Global->isConstant()))
    Storage = createGlobal(*Global, Ty);
  else if (Uses.IsRead)
    Storage = new AllocaInst(Ty, 0, "", cast<AllocaInst>(Root)->getIterator());
  return std::make_unique<FlatVariable>(E, S, Word, Storage, Size);
}

FlatVariable *Variables::flatten(Value *Root) {
  auto [Entry, IsNew] = Known.try_emplace(Root);
  if (IsNew)
    Entry->second = create(Root);
  return E.failed() ? nullptr : Entry->second.get();
}
