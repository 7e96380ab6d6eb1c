// Regroups lanes into chunks, and chunks into words.

#include "Chunks.h"

using namespace llvm;
using namespace dxilgen;

MemoryShape::MemoryShape(BitEmitter &E, Type *Ty, unsigned MaxBytes) : E(E) {
  add(Ty, 0, std::min(MaxBytes, 8u), /*IsField=*/false);
}

void MemoryShape::add(Type *Ty, uint64_t Start, unsigned MaxBytes,
                      bool IsField) {
  if (isCompound(Ty) && !Ty->isVectorTy()) {
    if (!E.Facts.countLanes(Ty))
      return;
    auto *Struct = dyn_cast<StructType>(Ty);
    for (uint64_t I = 0, N = countElements(Ty); I != N; ++I) {
      Type *Element = getElement(Ty, I);
      uint64_t Inner = Struct
                           ? E.DL.getStructLayout(Struct)->getElementOffset(I)
                           : I * E.DL.getTypeAllocSize(Element);
      add(Element, Start + Inner, MaxBytes, /*IsField=*/true);
    }
    return;
  }

  Type *Lane = Ty->getScalarType();
  unsigned Count = Ty->isVectorTy() ? countElements(Ty) : 1;
  unsigned Bits = Lane->getScalarSizeInBits();
  unsigned Limit = MinAlign(Start, MaxBytes);
  size_t First = Chunks.size();
  bool IsWord = Bits == 64 ? E.Native64Bit || Lane->isDoubleTy()
                           : Bits == 32 || (Bits == 16 && E.Native16Bit);
  bool IsLoneNarrow = Count == 1 && (Bits == 8 || Bits == 16);
  if (!Bits || ((IsWord || IsLoneNarrow) && Bits / 8 <= Limit)) {
    uint64_t Size = Bits ? Bits / 8 : E.DL.getTypeAllocSize(Lane);
    for (unsigned I = 0; I != Count; ++I)
      Chunks.push_back({uint32_t(Start + I * Size), Lane});
  } else {
    // An i1 is one byte, but storing an aggregate may overwrite its padding.
    uint64_t Size = Ty->isIntegerTy(1) && IsField ? E.DL.getTypeAllocSize(Ty)
                                                  : E.DL.getTypeStoreSize(Ty);
    for (uint64_t Done = 0; Done != Size;) {
      unsigned Bytes = bit_floor(std::min<uint64_t>({Size - Done, Limit, 4}));
      Chunks.push_back({uint32_t(Start + Done), E.getIntNTy(8 * Bytes)});
      Done += Bytes;
    }
  }
  Runs.push_back({Lane, Count, unsigned(Chunks.size() - First)});
}

Values MemoryShape::toLanes(ArrayRef<Value *> ChunkValues) const {
  Values Result;
  for (const Run &R : Runs) {
    ArrayRef<Value *> Part = ChunkValues.take_front(R.ChunkCount);
    ChunkValues = ChunkValues.drop_front(R.ChunkCount);
    if (Part[0]->getType() == R.Lane && R.ChunkCount == R.LaneCount)
      append_range(Result, Part);
    else
      Result.append(E.recast(Part, SmallVector<Type *>(R.LaneCount, R.Lane)));
  }
  return Result;
}

Values MemoryShape::toChunks(ArrayRef<Value *> LaneValues) const {
  Values Result;
  for (const Run &R : Runs) {
    ArrayRef<Value *> Part = LaneValues.take_front(R.LaneCount);
    LaneValues = LaneValues.drop_front(R.LaneCount);
    ArrayRef<Chunk> Own = chunks().slice(Result.size(), R.ChunkCount);
    if (Own[0].Ty == R.Lane && R.ChunkCount == R.LaneCount) {
      append_range(Result, Part);
      continue;
    }
    SmallVector<Type *> Types;
    for (const Chunk &C : Own)
      Types.push_back(C.Ty);
    Result.append(E.recast(Part, Types));
  }
  return Result;
}

unsigned dxilgen::getAlignment(const Offset &Bytes, Align Claimed,
                               const DataLayout &DL) {
  unsigned OfStep = MinAlign(Bytes.getStep(DL), 16);
  unsigned Proven = MinAlign(OfStep, Bytes.getFixedPart());
  // The claim helps only with what the run-time part leaves open.
  if (Bytes.isConstant() || OfStep > Proven)
    return Proven;
  return std::max<uint64_t>(Proven, std::min<uint64_t>(Claimed.value(), 16));
}

Value *WordMemory::getShift(const Offset &Bytes) {
  Offset Bits;
  Bits.add(Bytes.remainder(E, getByteSize(Word)), 8);
  return E.CreateZExtOrTrunc(Bits.emit(E),
                             E.getIntNTy(Word->getScalarSizeInBits()));
}

Value *WordMemory::load(const Offset &Bytes, Type *Ty) {
  unsigned WordBytes = getByteSize(Word), Size = getByteSize(Ty);
  Offset Index = Bytes.quotient(E, WordBytes);
  if (Size >= WordBytes) {
    Values Words;
    for (unsigned I = 0; I != Size / WordBytes; ++I)
      Words.push_back(readWord(Index + I));
    return Ty == Word ? Words[0] : E.recast(Words, Ty)[0];
  }
  Value *Whole = readWord(Index), *Shift = getShift(Bytes);
  if (auto *Known = dyn_cast<ConstantInt>(Shift))
    return E.recast(Whole, Ty, Known->getZExtValue())[0];
  Whole = E.CreateBitCast(Whole, Shift->getType());
  return E.recast(E.CreateLShr(Whole, Shift), Ty)[0];
}

void WordMemory::store(const Offset &Bytes, Value *V) {
  unsigned WordBytes = getByteSize(Word), Size = getByteSize(V->getType());
  Offset Index = Bytes.quotient(E, WordBytes);
  if (Size >= WordBytes) {
    Values Words = E.recast(V, SmallVector<Type *>(Size / WordBytes, Word));
    for (unsigned I = 0; I != Words.size(); ++I)
      writeWord(Index + I, Words[I]);
    return;
  }
  Value *Shift = getShift(Bytes);
  Type *Bits = Shift->getType();
  Value *Mask = ConstantInt::get(Bits, maskTrailingOnes<uint64_t>(8 * Size));
  Value *Keep = E.CreateNot(E.CreateShl(Mask, Shift));
  writeBits(Index, Keep, E.CreateShl(E.recast(V, Bits)[0], Shift));
}

void WordMemory::writeBits(const Offset &Index, Value *Keep, Value *Bits) {
  Value *Old = E.CreateBitCast(readWord(Index), Bits->getType());
  Value *New = E.CreateOr(E.CreateAnd(Old, Keep), Bits);
  writeWord(Index, E.CreateBitCast(New, Word));
}

Value *ComponentMemory::readWord(const Offset &Index) {
  return E.pick(Components, Index.emit(E));
}

void ComponentMemory::writeWord(const Offset &Index, Value *V) {
  Value *Which = Index.emit(E);
  for (unsigned I = 0; I != Components.size(); ++I) {
    if (!isa<Constant>(Which))
      Components[I] = E.CreateSelect(E.CreateICmpEQ(Which, E.getInt32(I)), V,
                                     Components[I]);
    else if (Which == E.getInt32(I))
      Components[I] = V;
  }
}
