// Groups chunks into buffer operations of up to four scalars.

#include "BufferAccess.h"
#include "dxilgen/Core/Module/ModuleInfo.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceKind;

/// Reaches what is narrower than any overload through the word around it.
class BufferAccess::RawWords : public WordMemory {
public:
  /// \p IsAtomic is for words whose other bytes another thread may be writing.
  RawWords(BufferAccess &Access, bool IsAtomic)
      : WordMemory(Access.E, Access.E.getIntNTy(
                                 Access.E.Native16Bit && !IsAtomic ? 16 : 32)),
        Access(Access), IsAtomic(IsAtomic) {}

private:
  Offset toBytes(const Offset &Index) const {
    Offset At;
    At.add(Index, getByteSize(Word));
    return At;
  }

  Value *readWord(const Offset &Index) override {
    Values Result;
    Access.loadRun(toBytes(Index), Word, 1, Result);
    return Result[0];
  }

  void writeWord(const Offset &Index, Value *V) override {
    Access.Open.Writes = {Access.storeRun(toBytes(Index), V)};
  }

  void writeBits(const Offset &Index, Value *Keep, Value *Bits) override {
    OpenStore &Open = Access.Open;
    Offset At = toBytes(Index);
    if (!Open.Contents.empty() && Open.Contents[0]->getType() != Word)
      Open.close();
    if (Access.reopen(At)) {
      Bits = E.CreateOr(E.CreateAnd(Open.Contents[1], Keep), Bits);
      Keep = E.CreateAnd(Open.Contents[0], Keep);
    }
    Open.Contents = {Keep, Bits};
    if (Keep == Constant::getNullValue(Word))
      writeWord(Index, Bits);
    else if (IsAtomic)
      Open.Writes = {Access.callAtomic(enums::AtomicBinOpCode::And, At, Keep),
                     Access.callAtomic(enums::AtomicBinOpCode::Or, At, Bits)};
    else
      WordMemory::writeBits(Index, Keep, Bits);
  }

  BufferAccess &Access;
  bool IsAtomic;
};

bool dxilgen::canTake(const OpCodeProperty &Op, const ResourceType &T) {
  return Op.Operands[0].ResourceClasses >> unsigned(T.Class) & 1 &&
         Op.Operands[0].ResourceKinds >> unsigned(T.Kind) & 1;
}

BufferAccess::BufferAccess(OpEmitter &E, OpenStore &Open, ResourceRef R,
                           ArrayRef<Value *> Where, Offset Start, Align Claimed)
    : E(E), Open(Open), R(R), Bytes(std::move(Start)) {
  auto Coordinate = [&](unsigned I) {
    return I >= Where.size()           ? E.undefInt32()
           : isa<UndefValue>(Where[I]) ? E.getInt32(0)
                                       : Where[I];
  };
  Element = Coordinate(0), Row = Coordinate(1), Slice = Coordinate(2);
  uint64_t Stride = R.Type->Stride;
  OpCode Load = isTexture() ? OpCode::TextureLoad : OpCode::BufferLoad;
  unsigned Wanted = isTexture() ? getShape(R.Type->Kind).Coordinates : 1;
  if (!canTake(*E.Ops.getTable().find(Load), *R.Type))
    fail(DiagID::ResourceAccess,
         "a " + getKindName(R.Type->Kind) + " has no elements to point at");
  else if (Where.size() != Wanted)
    fail(DiagID::ResourceAccess,
         "a " + getKindName(R.Type->Kind) + " takes " + Twine(Wanted) +
             (Wanted == 1 ? " coordinate" : " coordinates") + ", not " +
             Twine(Where.size()));
  if (R.Type->Kind == ResourceKind::RawBuffer)
    Bytes.add(Element, 1);
  Alignment = MinAlign(getAlignment(Bytes, Claimed, E.DL), Stride);
  // Hardware needs the offset to lie within the element, but such a pointer may
  // have stepped to another.
  if (Stride && !Bytes.isConstant() &&
      (Bytes.getStep(E.DL) % Stride == 0 || Bytes.mayWrap(E.DL))) {
    Bytes.add(Element, Stride);
    Element = Bytes.quotient(E, Stride).emit(E);
    Bytes = Bytes.remainder(E, Stride);
  }
}

uint64_t BufferAccess::getElementSize() const {
  return isTyped() ? E.DL.getTypeStoreSize(R.Type->Element) : R.Type->Stride;
}

bool BufferAccess::checkRange(uint64_t Size) {
  if (E.failed() || !R.Type->Element)
    return !E.failed();
  uint64_t Limit = getElementSize();
  int64_t Start = Bytes.isConstant() ? Bytes.getFixedPart() : 0;
  if (Start >= 0 && Start + Size <= Limit)
    return true;
  E.failIfAlwaysReached(DiagID::OutOfBounds,
                        R.describe() + ": an access of " + Twine(Size) +
                            " bytes at offset " + Twine(Start) +
                            " does not fit its element of " + Twine(Limit) +
                            " bytes");
  return false;
}

bool BufferAccess::checkWritable() {
  if (R.Type->Class != spec::ResourceClass::UAV)
    fail(DiagID::ReadOnly, "it is read-only, but the shader writes to it");
  return !E.failed();
}

/// Makes the word or element at \p At the open one. If it was already, takes
/// back what was written to it and returns true.
bool BufferAccess::reopen(const Offset &At) {
  auto [First, Second, Third] = getCoordinates(At);
  std::array Place{R.Handle, First, Second, Third};
  if (std::exchange(Open.Place, Place) != Place || E.failed())
    return false;
  for (CallInst *Write : Open.Writes)
    Write->eraseFromParent();
  return true;
}

/// The optimiser copies small structs as wide integers, whatever they hold.
unsigned BufferAccess::getChunkLimit() {
  unsigned Widest = R.Type->Element ? E.Facts.getWidest(R.Type->Element) : 64;
  unsigned Limit = Widest == 16 && E.Native16Bit        ? 2
                   : Widest == 64 && E.Info.hasModel(3) ? 8
                                                        : 4;
  return std::min(Alignment, isTyped() ? 8 : Limit);
}

bool BufferAccess::hasOverload(Type *Scalar) const {
  return getByteSize(Scalar) >= (E.Info.Target.Native16Bit ? 2 : 4);
}

std::array<Value *, 3> BufferAccess::getCoordinates(const Offset &At) {
  if (R.Type->Kind == ResourceKind::RawBuffer)
    return {At.emit(E), Row, Slice};
  return {Element, isTyped() ? Row : At.emit(E), Slice};
}

void BufferAccess::noteStatus(CallInst *Load) {
  if (!Status || !Load)
    return;
  Value *Mapped = E.call(E.getInt1Ty(), OpCode::CheckAccessFullyMapped,
                         E.getInt32Ty(), E.CreateExtractValue(Load, 4));
  Status = Status == E.getTrue() ? Mapped : E.CreateAnd(Status, Mapped);
}

SmallVector<Type *, 4> BufferAccess::getComponentTypes() {
  Type *Scalar = R.Type->Element->getScalarType();
  if (getByteSize(Scalar) == 8)
    return SmallVector<Type *, 4>(2 * R.Type->ComponentCount, E.getInt32Ty());
  return SmallVector<Type *, 4>(R.Type->ComponentCount, Scalar);
}

Values BufferAccess::loadTyped() {
  SmallVector<Type *, 4> Types = getComponentTypes();
  Value *None = E.undefInt32();
  // The first level or sample. A writable texture is a view of one level.
  Value *Level = R.Type->Class == spec::ResourceClass::UAV &&
                         getShape(R.Type->Kind).HasMips
                     ? None
                     : E.getInt32(0);
  CallInst *Load =
      isTexture()
          ? E.call(OpCode::TextureLoad, Types[0],
                   {R.Handle, Level, Element, Row, Slice, None, None, None})
          : E.call(OpCode::BufferLoad, Types[0], {R.Handle, Element, None});
  Values Components;
  E.appendFields(Load, Types[0], Types.size(), Components);
  noteStatus(Load);
  return Components;
}

/// A typed store writes the whole element, so a partial one reads it first.
void BufferAccess::storeTyped(ArrayRef<Chunk> Chunks,
                              ArrayRef<Value *> Contents) {
  SmallVector<Type *, 4> Types = getComponentTypes();
  uint64_t Written = 0;
  for (const Chunk &C : Chunks)
    Written += getByteSize(C.Ty);
  bool WasOpen = reopen(Bytes);
  Values New;
  if (Written == Types.size() * getByteSize(Types[0])) {
    New = E.recast(Contents, Types);
  } else {
    ComponentMemory Whole(E, WasOpen ? Open.Contents : loadTyped());
    for (auto [C, V] : zip(Chunks, Contents))
      Whole.store(Bytes + C.Offset, V);
    New = Whole.Components;
  }
  // The validator wants all four values defined.
  for (Value *&V : New)
    if (isa<UndefValue>(V))
      V = Constant::getNullValue(Types[0]);
  Open.Contents = New;
  New.resize(4, New[0]);
  Values Operands{R.Handle, Element, Row};
  if (isTexture())
    Operands.push_back(Slice);
  Operands.append(New);
  Operands.push_back(E.getInt8(15));
  OpCode Store = isTexture() ? OpCode::TextureStore : OpCode::BufferStore;
  if (getShape(R.Type->Kind).HasSamples) {
    Store = OpCode::TextureStoreSample;
    Operands.push_back(E.getInt32(0));
  }
  Open.Writes = {E.call(Store, Types[0], Operands)};
}

void BufferAccess::loadRun(const Offset &At, Type *Ty, unsigned Count,
                           Values &Out) {
  auto [First, Second, Third] = getCoordinates(At);
  CallInst *Load =
      E.Info.hasModel(2)
          ? E.call(OpCode::RawBufferLoad, Ty,
                   {R.Handle, First, Second, E.getInt8((1 << Count) - 1),
                    E.getInt32(getByteSize(Ty))})
          : E.call(OpCode::BufferLoad, Ty, {R.Handle, First, Second});
  E.appendFields(Load, Ty, Count, Out);
  noteStatus(Load);
}

CallInst *BufferAccess::storeRun(const Offset &At, ArrayRef<Value *> Contents) {
  Type *Ty = Contents[0]->getType();
  auto [First, Second, Third] = getCoordinates(At);
  SmallVector<Value *, 9> Operands{R.Handle, First, Second};
  append_range(Operands, Contents);
  Operands.resize(7, UndefValue::get(Ty));
  Operands.push_back(E.getInt8((1 << Contents.size()) - 1));
  if (E.Info.hasModel(2))
    Operands.push_back(E.getInt32(getByteSize(Ty)));
  return E.call(E.Info.hasModel(2) ? OpCode::RawBufferStore
                                   : OpCode::BufferStore,
                Ty, Operands);
}

/// How many of \p Chunks, from the first, one operation can move.
static unsigned countRun(ArrayRef<Chunk> Chunks) {
  unsigned Count = 1;
  while (Count < 4 && Count < Chunks.size() &&
         Chunks[Count].Ty == Chunks[0].Ty &&
         Chunks[Count].Offset ==
             Chunks[0].Offset + Count * getByteSize(Chunks[0].Ty))
    ++Count;
  return Count;
}

static uint64_t getExtent(ArrayRef<Chunk> Chunks) {
  return Chunks.empty() ? 0
                        : Chunks.back().Offset + getByteSize(Chunks.back().Ty);
}

Values BufferAccess::load(Type *Ty, bool WithStatus) {
  MemoryShape Shape(E, Ty, getChunkLimit());
  ArrayRef<Chunk> Chunks = Shape.chunks();
  // clang tells the optimiser that an element of three components has room for
  // four, so loads get widened over a fourth that nothing uses.
  if (Type *Held = R.Type->Element;
      Held && Held->isVectorTy() && countElements(Held) == 3 &&
      Bytes.isConstant() &&
      Bytes.getFixedPart() + getExtent(Chunks) <=
          PowerOf2Ceil(E.DL.getTypeStoreSize(Held)))
    while (Chunks.size() > 1 &&
           Bytes.getFixedPart() + getExtent(Chunks) > getElementSize())
      Chunks = Chunks.drop_back();
  if (!checkRange(getExtent(Chunks)))
    Chunks = {};
  if (R.Type->Class == spec::ResourceClass::UAV)
    Open.close();
  Status = WithStatus ? E.getTrue() : nullptr;
  Values Contents;
  if (isTyped() && !Chunks.empty()) {
    ComponentMemory Whole(E, loadTyped());
    for (const Chunk &C : Chunks)
      Contents.push_back(Whole.load(Bytes + C.Offset, C.Ty));
  }
  while (Contents.size() != Chunks.size()) {
    ArrayRef<Chunk> Rest = Chunks.drop_front(Contents.size());
    Offset At = Bytes + Rest[0].Offset;
    if (hasOverload(Rest[0].Ty))
      loadRun(At, Rest[0].Ty, countRun(Rest), Contents);
    else
      Contents.push_back(RawWords(*this, false).load(At, Rest[0].Ty));
  }
  for (const Chunk &Unread : Shape.chunks().drop_front(Chunks.size()))
    Contents.push_back(UndefValue::get(Unread.Ty));
  Values Result = Shape.toLanes(Contents);
  if (Status)
    Result.push_back(Status);
  return Result;
}

/// Whether \p Ty is an i1 that the element declares here, with its padding.
bool BufferAccess::isBool(Type *Ty) const {
  Type *Declared = R.Type->Element;
  if (!Ty->isIntegerTy(1) || !Declared)
    return false;
  APInt Rest(32, Bytes.getFixedPart(), /*isSigned=*/true);
  E.DL.getGEPIndicesForOffset(Declared, Rest);
  while (Declared->isAggregateType() && countElements(Declared))
    Declared = getElement(Declared, 0);
  return Declared == Ty && Rest.isZero() && Bytes.isConstant();
}

void BufferAccess::store(Type *Ty, ArrayRef<Value *> Lanes) {
  // A program on the host reads all four bytes of a bool.
  MemoryShape Shape(E, isBool(Ty) ? ArrayType::get(Ty, 1) : Ty,
                    getChunkLimit());
  ArrayRef<Chunk> Chunks = Shape.chunks();
  if (!checkWritable() || !checkRange(getExtent(Chunks)) || Chunks.empty())
    return;
  Values Contents = Shape.toChunks(Lanes);
  if (isTyped())
    return storeTyped(Chunks, Contents);

  // A narrow field is a bit-field, which DXC reads, changes and writes back.
  // Other bytes can each belong to another thread.
  bool IsField = R.Type->Stride && (Bytes.isConstant() || R.Type->Stride % 4);
  // The validator refuses undefined values, so those chunks keep what they
  // hold.
  for (size_t I = 0; I != Chunks.size();) {
    ArrayRef<Value *> Run = ArrayRef(Contents)
                                .slice(I, countRun(Chunks.drop_front(I)))
                                .take_until(IsaPred<UndefValue>);
    if (!Run.empty() && hasOverload(Chunks[I].Ty)) {
      Open.close();
      storeRun(Bytes + Chunks[I].Offset, Run);
      I += Run.size();
      continue;
    }
    if (!Run.empty())
      RawWords(*this, !IsField).store(Bytes + Chunks[I].Offset, Run[0]);
    ++I;
  }
}

CallInst *BufferAccess::callAtomic(enums::AtomicBinOpCode Code,
                                   const Offset &At, Value *Operand) {
  auto [First, Second, Third] = getCoordinates(At);
  return E.call(
      OpCode::AtomicBinOp, Operand->getType(),
      {R.Handle, E.getInt32(uint32_t(Code)), First, Second, Third, Operand});
}

/// For the operations that expandAtomics leaves.
static enums::AtomicBinOpCode getAtomicCode(AtomicRMWInst::BinOp Op) {
  using Code = enums::AtomicBinOpCode;
  switch (Op) {
  case AtomicRMWInst::Add:
    return Code::Add;
  case AtomicRMWInst::And:
    return Code::And;
  case AtomicRMWInst::Or:
    return Code::Or;
  case AtomicRMWInst::Xor:
    return Code::Xor;
  case AtomicRMWInst::Min:
    return Code::IMin;
  case AtomicRMWInst::Max:
    return Code::IMax;
  case AtomicRMWInst::UMin:
    return Code::UMin;
  case AtomicRMWInst::UMax:
    return Code::UMax;
  default:
    return Code::Exchange;
  }
}

Values BufferAccess::update(Instruction &Atomic) {
  Value *Operand = Atomic.getOperand(1);
  Type *Ty = Operand->getType();
  unsigned Size = getByteSize(Ty);
  if (Alignment < Size)
    fail(DiagID::Atomic, "an atomic operation is misaligned");
  else if (isTyped() && (R.Type->ComponentCount != 1 ||
                         getByteSize(R.Type->Element) != Size))
    fail(DiagID::Atomic, Twine("an atomic operation on a ") +
                             (isTexture() ? "texture" : "typed buffer") +
                             " needs a scalar element of its size");
  Open.close();
  bool IsInside = checkWritable() && checkRange(Size);

  Type *Bits = E.getIntNTy(8 * Size);
  auto *Change = dyn_cast<AtomicRMWInst>(&Atomic);
  Value *Old = nullptr;
  if (IsInside && Change) {
    Old = callAtomic(getAtomicCode(Change->getOperation()), Bytes,
                     E.CreateBitCast(Operand, Bits));
  } else if (IsInside) {
    auto [First, Second, Third] = getCoordinates(Bytes);
    Old =
        E.call(OpCode::AtomicCompareExchange, Bits,
               {R.Handle, First, Second, Third, Operand, Atomic.getOperand(2)});
  }
  if (!Old)
    Old = Constant::getNullValue(Bits);
  if (Change)
    return {E.CreateBitCast(Old, Ty)};
  return {Old, E.CreateICmpEQ(Old, Operand)};
}
