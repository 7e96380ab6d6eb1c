// Chooses each variable's word, and reads and writes it in words.

#include "Variables.h"
#include "Initializers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;

Value *FlatVariable::getPointer(const Offset &Index) {
  Type *Ty = getDeclaredType(Storage);
  if (Index.isConstant() &&
      uint64_t(Index.getFixedPart()) >= divideCeil(Size, getByteSize(Word))) {
    E.failIfAlwaysReached(
        DiagID::OutOfBounds,
        "byte " + Twine(Index.getFixedPart() * getByteSize(Word)) +
            " is outside " +
            (Storage->hasName() ? "'" + Storage->getName() + "'"
                                : Twine("a variable")) +
            ", which has " + Twine(Size));
    return nullptr;
  }
  if (!Ty->isArrayTy())
    return Storage;
  // Folding would drop the indices of element 0, and with them the pointer's
  // type.
  return E.Insert(
      GetElementPtrInst::Create(Ty, Storage, {E.getInt32(0), Index.emit(E)}));
}

Value *FlatVariable::readWord(const Offset &Index) {
  auto *Table = dyn_cast<GlobalVariable>(Storage);
  if (Table && Table->isConstant() && Index.isConstant()) {
    Constant *All = Table->getInitializer();
    if (!All->getType()->isArrayTy() && !Index.getFixedPart())
      return All;
    if (All->getType()->isArrayTy())
      if (Constant *Known = All->getAggregateElement(Index.getFixedPart()))
        return Known;
  }
  if (Value *Pointer = getPointer(Index))
    return E.CreateLoad(Word, Pointer);
  return Constant::getNullValue(Word);
}

void FlatVariable::writeWord(const Offset &Index, Value *V) {
  if (Value *Pointer = isa<UndefValue>(V) ? nullptr : getPointer(Index))
    E.CreateStore(V, Pointer);
}

/// Another thread may be writing the rest of a shared word.
void FlatVariable::writeBits(const Offset &Index, Value *Keep, Value *Bits) {
  if (!isShared() || getByteSize(Word) < 4)
    return WordMemory::writeBits(Index, Keep, Bits);
  Value *Pointer = getPointer(Index);
  if (!Pointer)
    return;
  for (auto [Op, V] :
       {std::pair(AtomicRMWInst::And, Keep), {AtomicRMWInst::Or, Bits}})
    E.CreateAtomicRMW(Op, Pointer, V, {},
                      AtomicOrdering::SequentiallyConsistent);
}

Values FlatVariable::load(const Offset &Bytes, LoadInst &Load) {
  MemoryShape Shape(E, Load.getType(),
                    getAlignment(Bytes, Load.getAlign(), E.DL));
  Values Contents;
  for (const Chunk &C : Shape.chunks())
    Contents.push_back(WordMemory::load(Bytes + C.Offset, C.Ty));
  return Shape.toLanes(Contents);
}

void FlatVariable::store(const Offset &Bytes, StoreInst &Store,
                         ArrayRef<Value *> Lanes) {
  if (!Storage)
    return;
  if (auto *Global = dyn_cast<GlobalVariable>(Storage);
      Global && Global->isConstant())
    return E.fail(DiagID::ReadOnly,
                  "'" + Global->getName() +
                      "' is constant, but the shader writes to it");
  MemoryShape Shape(E, getLoadStoreType(&Store),
                    getAlignment(Bytes, Store.getAlign(), E.DL));
  for (auto [C, V] : zip(Shape.chunks(), Shape.toChunks(Lanes)))
    WordMemory::store(Bytes + C.Offset, V);
}

Values FlatVariable::update(const Offset &Bytes, Instruction &Atomic) {
  Value *Operand = Atomic.getOperand(1);
  Type *Ty = Operand->getType();
  if (getByteSize(Ty) != getByteSize(Word) ||
      getAlignment(Bytes, Align(8), E.DL) < getByteSize(Ty))
    E.fail(DiagID::Atomic, "an atomic operation is misaligned");
  else if (getByteSize(Ty) == 8 && !S.hasModel(6))
    E.fail(DiagID::Atomic,
           "64-bit atomic operations on shared memory need shader model 6.6");
  if (E.failed())
    return {};

  constexpr auto Order = AtomicOrdering::SequentiallyConsistent;
  Value *Pointer = getPointer(Bytes.quotient(E, getByteSize(Word)));
  Value *Old = Constant::getNullValue(Word);
  if (auto *Change = dyn_cast<AtomicRMWInst>(&Atomic)) {
    if (Pointer)
      Old = E.CreateAtomicRMW(Change->getOperation(), Pointer,
                              E.CreateBitCast(Operand, Word), {}, Order);
    return {E.CreateBitCast(Old, Ty)};
  }
  if (Pointer)
    Old = E.CreateExtractValue(E.CreateAtomicCmpXchg(Pointer, Operand,
                                                     Atomic.getOperand(2), {},
                                                     Order, Order),
                               0);
  return {Old, E.CreateICmpEQ(Old, Operand)};
}

namespace {

/// How a variable is used.
struct Survey {
  bool MustKeep = false, IsRead = false;
  unsigned AtomicBytes = 0;
  SmallSetVector<Type *, 2> ChunkTypes;
  SmallDenseSet<std::pair<Type *, unsigned>> Accessed;

  Survey(BitEmitter &E, Value *Root) {
    // Each pointer goes with the alignment that its offsets alone prove.
    SmallVector<std::pair<Value *, unsigned>> Worklist{{Root, 8}};
    while (!Worklist.empty()) {
      auto [Pointer, Alignment] = Worklist.pop_back_val();
      for (Use &U : Pointer->uses()) {
        User *Next = U.getUser();
        Offset Step;
        if (auto *GEP = dyn_cast<GEPOperator>(Next))
          Step.add(*GEP, E.DL);
        if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(Next))
          Worklist.push_back(
              {Next, std::min(Alignment, Step.getAlignment(E.DL))});
        else
          note(E, U, Alignment);
      }
    }
  }

  void note(BitEmitter &E, Use &U, unsigned Alignment) {
    User *Access = U.getUser();
    Type *Ty = getAccessedType(U);
    if (!Ty || !E.Facts.isPlain(Ty)) {
      // No intrinsic outlives lowering, and folding leaves dead constants.
      auto *C = dyn_cast<Constant>(Access);
      MustKeep |=
          C ? C->isConstantUsed() : !isa<ICmpInst, IntrinsicInst>(Access);
      return;
    }
    IsRead |= !isa<StoreInst>(Access);
    if (!isa<LoadInst, StoreInst>(Access)) {
      AtomicBytes = std::max(AtomicBytes, getByteSize(Ty));
      return;
    }
    Alignment = std::clamp<uint64_t>(getLoadStoreAlignment(Access).value(),
                                     Alignment, 8);
    if (!Accessed.insert({Ty, Alignment}).second)
      return;
    MemoryShape Shape(E, Ty, Alignment);
    for (const Chunk &C : Shape.chunks())
      ChunkTypes.insert(C.Ty);
  }

  static Type *getAccessedType(Use &U) {
    User *I = U.getUser();
    if (isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo() == 1))
      return getLoadStoreType(I);
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) && U.getOperandNo() == 0)
      return I->getOperand(1)->getType();
    return nullptr;
  }

  Type *chooseWord(BitEmitter &E) const {
    if (AtomicBytes)
      return E.getIntNTy(AtomicBytes == 8 ? 64 : 32);
    unsigned Least = E.Native16Bit ? 2 : 4, Bytes = 8;
    if (ChunkTypes.size() == 1 &&
        getByteSize(ChunkTypes[0]) >= (E.KeepsMinPrecision ? 2 : Least))
      return ChunkTypes[0];
    for (Type *Ty : ChunkTypes)
      Bytes = std::min(Bytes, getByteSize(Ty));
    bool IsWord =
        Bytes == 8 ? E.Native64Bit && !ChunkTypes.empty() : Bytes >= Least;
    return E.getIntNTy(IsWord ? 8 * Bytes : 32);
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
      E.fail(DiagID::Variable, "shared variable '" + Old.getName() +
                                   "' cannot have an initialiser");
    Type *Word = Ty->isArrayTy() ? getElement(Ty, 0) : Ty;
    uint64_t Count = std::max<uint64_t>(countElements(Ty), 1);
    std::string Bytes = getInitialBytes(E, Old);
    Bytes.resize(Count * getByteSize(Word));
    Initial = ConstantDataArray::getRaw(Bytes, Count, Word);
    if (!Ty->isArrayTy())
      Initial = Initial->getAggregateElement(0u);
  }
  auto *New = new GlobalVariable(
      E.M, Ty, Old.isConstant() && !IsShared,
      IsShared ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage,
      Initial, "", &Old, GlobalValue::NotThreadLocal, Old.getAddressSpace());
  New->setAlignment(E.DL.getABITypeAlign(Ty));
  New->takeName(&Old);
  SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
  Old.getDebugInfo(Descriptions);
  for (DIGlobalVariableExpression *Each : Descriptions)
    New->addDebugInfo(Each);
  return New;
}

std::unique_ptr<FlatVariable> Variables::create(Value *Root) {
  auto *Global = dyn_cast<GlobalVariable>(Root);
  if (!Global && !isa<AllocaInst>(Root))
    return nullptr;
  if (Global && Global->getAddressSpace() != GroupSharedSpace &&
      (Global->getAddressSpace() || !Global->hasInitializer())) {
    if (Global->getAddressSpace() == 2)
      E.fail(DiagID::Variable, "'" + Global->getName() +
                                   "' is in the constant address space, but "
                                   "!hlsl.cbs names it in no "
                                   "constant buffer");
    else if (!S.isLibrary())
      E.fail(
          DiagID::Variable,
          "'" + Global->getName() +
              "' is neither a static variable with an initialiser nor shared "
              "memory");
    return nullptr;
  }
  // Its loads keep a driver from folding a branch, so they must stay.
  if (Root->getName() == spec::kDxBreakCondName && Global &&
      Global->isConstant())
    return nullptr;
  Survey Uses(E, Root);
  if (Uses.MustKeep || !getDeclaredType(Root)->isSized())
    return nullptr;

  Type *Word = Uses.chooseWord(E);
  uint64_t Size = E.DL.getTypeAllocSize(getDeclaredType(Root));
  uint64_t Count = divideCeil(Size, getByteSize(Word));
  Type *Ty = Count > 1 ? ArrayType::get(Word, Count) : Word;
  Value *Storage = nullptr;
  if (Global && (Uses.IsRead || S.isLibrary() || Global->isConstant()))
    Storage = createGlobal(*Global, Ty);
  else if (Uses.IsRead)
    Storage = new AllocaInst(Ty, 0, "", cast<AllocaInst>(Root)->getIterator());
  if (!Global && Storage && Root->isUsedByMetadata())
    ValueAsMetadata::handleRAUW(Root, Storage);
  return std::make_unique<FlatVariable>(E, S, Word, Storage, Size);
}

FlatVariable *Variables::flatten(Value *Root) {
  auto [Entry, IsNew] = Known.try_emplace(Root);
  if (IsNew)
    Entry->second = create(Root);
  return E.failed() ? nullptr : Entry->second.get();
}
