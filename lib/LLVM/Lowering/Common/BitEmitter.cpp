// Chooses among scalars, and reads their bits as other scalars.

#include "BitEmitter.h"

using namespace llvm;
using namespace dxilgen;

Value *BitEmitter::pick(ArrayRef<Value *> Options, Value *Index) {
  if (auto *Known = dyn_cast<ConstantInt>(Index))
    return Known->getValue().ult(Options.size())
               ? Options[Known->getZExtValue()]
               : PoisonValue::get(Options[0]->getType());
  Value *Result = Options[0];
  for (unsigned I = 1; I != Options.size(); ++I)
    Result = CreateSelect(CreateICmpEQ(Index, getInt32(I)), Options[I], Result);
  return Result;
}

Value *BitEmitter::joinDouble(Value *Low, Value *High) {
  Value *Pair = PoisonValue::get(FixedVectorType::get(getInt32Ty(), 2));
  Pair = CreateInsertElement(Pair, Low, getInt32(0));
  Pair = CreateInsertElement(Pair, High, getInt32(1));
  return CreateBitCast(Pair, getDoubleTy());
}

std::pair<Value *, Value *> BitEmitter::splitDouble(Value *V) {
  Value *Pair = CreateBitCast(V, FixedVectorType::get(getInt32Ty(), 2));
  Value *Low = CreateExtractElement(Pair, getInt32(0));
  return {Low, CreateExtractElement(Pair, getInt32(1))};
}

namespace {

/// Hands out the bits of a list of scalars.
class BitReader {
public:
  BitReader(Emitter &E, ArrayRef<Value *> Source, uint64_t Position)
      : E(E), Source(Source), Position(Position) {}

  Value *read(Type *Ty) {
    unsigned Width = Ty->getScalarSizeInBits();
    Type *Bits = E.getIntNTy(Width);
    Value *Result = nullptr;
    bool Undefined = true;
    for (unsigned Have = 0; Have < Width;) {
      while (!Source.empty() && Position >= widthOf(Source[0])) {
        Position -= widthOf(Source.consume_front());
        Integer = nullptr;
      }
      if (Source.empty())
        break;
      Value *Next = Source[0];
      if (!Have && !Position && widthOf(Next) == Width) {
        Position = Width;
        return E.CreateBitCast(Next, Ty);
      }
      Undefined &= isa<UndefValue>(Next);
      if (!isa<UndefValue>(Next) &&
          Next != Constant::getNullValue(Next->getType())) {
        // No mask: what lies above the piece is zero or is shifted out.
        if (!Integer)
          Integer = E.CreateBitCast(Next, E.getIntNTy(widthOf(Next)));
        Value *Piece = Position ? E.CreateLShr(Integer, Position) : Integer;
        Piece = E.CreateZExtOrTrunc(Piece, Bits);
        Piece = Have ? E.CreateShl(Piece, Have) : Piece;
        Result = Result ? E.CreateOr(Result, Piece) : Piece;
      }
      unsigned Taken =
          std::min<uint64_t>(Width - Have, widthOf(Next) - Position);
      Have += Taken;
      Position += Taken;
    }
    if (Result)
      return E.CreateBitCast(Result, Ty);
    return Undefined && !Source.empty() ? UndefValue::get(Ty)
                                        : Constant::getNullValue(Ty);
  }

private:
  static unsigned widthOf(Value *V) {
    return V->getType()->getScalarSizeInBits();
  }

  Emitter &E;
  ArrayRef<Value *> Source;
  uint64_t Position;
  /// Source[0] as an integer, once it has been needed.
  Value *Integer = nullptr;
};

} // namespace

Values BitEmitter::recast(ArrayRef<Value *> From, ArrayRef<Type *> To,
                          uint64_t SkipBits) {
  Values Source;
  bool ToNarrow = To[0]->getScalarSizeInBits() < 64;
  for (Value *V : From) {
    if (ToNarrow && V->getType()->isDoubleTy() && !isa<Constant>(V)) {
      auto [Low, High] = splitDouble(V);
      Source.append({Low, High});
    } else {
      Source.push_back(V);
    }
  }

  Values Result;
  BitReader Reader(*this, Source, SkipBits);
  bool FromNarrow = From[0]->getType()->getScalarSizeInBits() < 64;
  for (Type *Ty : To) {
    if (FromNarrow && Ty->isDoubleTy()) {
      Value *Low = Reader.read(getInt32Ty());
      Result.push_back(joinDouble(Low, Reader.read(getInt32Ty())));
    } else {
      Result.push_back(Reader.read(Ty));
    }
  }
  return Result;
}
