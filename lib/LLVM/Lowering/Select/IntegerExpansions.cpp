// Integer intrinsics that no one operation computes, at any width.

#include "Intrinsics.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class IntegerExpander {
public:
  IntegerExpander(OpEmitter &E, Type *Ty)
      : E(E), Ty(Ty), Bits(Ty->getIntegerBitWidth()),
        Word(E.hasInteger(Ty)                          ? Ty
             : Bits > 32 && Bits < 64 && E.Native64Bit ? E.getInt64Ty()
                                                       : E.getInt32Ty()),
        WordBits(Word->getIntegerBitWidth()) {}
  Values expand(Intrinsic::ID ID, ArrayRef<Value *> Args, Type *ResultTy);

private:
  Value *number(uint64_t V) { return E.getInt(APInt(64, V).zextOrTrunc(Bits)); }

  /// \p X in a type that operations take, lowest first and filled with zeros.
  Values toWords(Value *X) {
    return E.recast(X, SmallVector<Type *>(divideCeil(Bits, WordBits), Word));
  }
  unsigned getSlack() const { return alignTo(Bits, WordBits) - Bits; }
  Value *countBits(OpCode Op, Value *X) {
    return E.call(E.getInt32Ty(), Op, Word, X);
  }

  Value *choose(Value *A, Value *B, bool Greatest, bool Signed);
  Value *countOnes(Value *X);
  Value *countZeros(Value *X, bool Leading);
  Value *reverseBits(Value *X);
  Value *shiftSaturating(Value *X, Value *By, bool Signed);
  Value *getBound(Value *X);
  Value *funnelShift(Value *High, Value *Low, Value *By, bool Left);
  Value *swapBytes(Value *X);
  Values addWithOverflow(Value *A, Value *B, bool Subtract, bool Signed);
  Values multiplyWithOverflow(Value *A, Value *B, bool Signed);
  Value *saturate(Value *A, Value *B, bool Subtract, bool Signed);
  Value *compare(Value *A, Value *B, bool Signed, Type *ResultTy);

  OpEmitter &E;
  Type *Ty;
  unsigned Bits;
  Type *Word;
  unsigned WordBits;
};

Value *IntegerExpander::choose(Value *A, Value *B, bool Greatest, bool Signed) {
  if (Bits > WordBits) {
    Value *Less = Signed ? E.CreateICmpSLT(A, B) : E.CreateICmpULT(A, B);
    return E.CreateSelect(Less, Greatest ? B : A, Greatest ? A : B);
  }
  OpCode Op = Signed ? (Greatest ? OpCode::IMax : OpCode::IMin)
                     : (Greatest ? OpCode::UMax : OpCode::UMin);
  A = E.CreateIntCast(A, Word, Signed);
  return E.CreateTrunc(E.math(Op, {A, E.CreateIntCast(B, Word, Signed)}), Ty);
}

Value *IntegerExpander::countOnes(Value *X) {
  Value *Sum = nullptr;
  for (Value *Part : toWords(X)) {
    Value *Count = countBits(OpCode::Countbits, Part);
    Sum = Sum ? E.CreateAdd(Sum, Count) : Count;
  }
  return Bits < 32 ? E.CreateTrunc(Sum, Ty, "", /*IsNUW=*/true)
                   : E.CreateZExt(Sum, Ty);
}

/// The operations give -1 for zero, which a minimum passes over.
Value *IntegerExpander::countZeros(Value *X, bool Leading) {
  Values Words = toWords(X);
  if (Leading)
    std::reverse(Words.begin(), Words.end());
  unsigned Slack = Leading ? getSlack() : 0;
  Value *Least = E.getInt32(Bits + Slack);
  for (auto [Number, Part] : enumerate(Words)) {
    Value *Count =
        countBits(Leading ? OpCode::FirstbitHi : OpCode::FirstbitLo, Part);
    if (Number)
      Count = E.CreateOr(Count, Number * WordBits);
    Least = E.math(OpCode::UMin, {Count, Least});
  }
  return E.CreateZExtOrTrunc(
      Slack ? E.CreateSub(Least, E.getInt32(Slack)) : Least, Ty);
}

Value *IntegerExpander::reverseBits(Value *X) {
  Values Reversed;
  Values Words = toWords(X);
  for (Value *Part : reverse(Words))
    Reversed.push_back(E.math(OpCode::Bfrev, Part));
  return E.recast(Reversed, Ty, getSlack())[0];
}

/// The signed number that lies furthest out on \p X's side of zero.
Value *IntegerExpander::getBound(Value *X) {
  return E.CreateSelect(E.CreateIsNeg(X),
                        E.getInt(APInt::getSignedMinValue(Bits)),
                        E.getInt(APInt::getSignedMaxValue(Bits)));
}

Value *IntegerExpander::shiftSaturating(Value *X, Value *By, bool Signed) {
  Value *Result = E.CreateShl(X, By);
  Value *Back = Signed ? E.CreateAShr(Result, By) : E.CreateLShr(Result, By);
  Value *Fits = E.CreateICmpEQ(Back, X);
  return E.CreateSelect(Fits, Result,
                        Signed ? getBound(X) : Constant::getAllOnesValue(Ty));
}

Value *IntegerExpander::funnelShift(Value *High, Value *Low, Value *By,
                                    bool Left) {
  if (Bits == 1)
    return Left ? High : Low;
  if (isPowerOf2_32(Bits)) {
    By = E.CreateAnd(By, Bits - 1);
  } else {
    // Sixteen bits at a time, so that no division is wider than a word.
    Value *Rest = nullptr;
    Values Digits =
        E.recast(By, SmallVector<Type *>(divideCeil(Bits, 16), E.getInt16Ty()));
    for (Value *Digit : reverse(Digits)) {
      Digit = E.CreateZExt(Digit, E.getInt32Ty());
      Rest =
          E.CreateURem(Rest ? E.CreateOr(E.CreateShl(Rest, 16), Digit) : Digit,
                       E.getInt32(Bits));
    }
    By = E.CreateZExtOrTrunc(Rest, Ty);
  }
  // Two steps, because a shift by the whole width is undefined.
  Value *Rest = E.CreateSub(number(Bits - 1), By);
  High = Left ? E.CreateShl(High, By) : E.CreateShl(E.CreateShl(High, 1), Rest);
  Low = Left ? E.CreateLShr(E.CreateLShr(Low, 1), Rest) : E.CreateLShr(Low, By);
  return E.CreateOr(High, Low);
}

Value *IntegerExpander::swapBytes(Value *X) {
  Values Bytes = E.recast(X, SmallVector<Type *>(Bits / 8, E.getInt8Ty()));
  std::reverse(Bytes.begin(), Bytes.end());
  return E.recast(Bytes, Ty)[0];
}

Values IntegerExpander::addWithOverflow(Value *A, Value *B, bool Subtract,
                                        bool Signed) {
  Value *Result = Subtract ? E.CreateSub(A, B) : E.CreateAdd(A, B);
  if (!Signed)
    return {Result,
            Subtract ? E.CreateICmpULT(A, B) : E.CreateICmpULT(Result, A)};
  // It overflowed if it moved the other way than B's sign says.
  Value *Moved =
      Subtract ? E.CreateICmpSGT(Result, A) : E.CreateICmpSLT(Result, A);
  return {Result, E.CreateXor(Moved, E.CreateIsNeg(B))};
}

Values IntegerExpander::multiplyWithOverflow(Value *A, Value *B, bool Signed) {
  Type *Double = E.getIntNTy(2 * Bits);
  Value *Left = E.CreateIntCast(A, Double, Signed);
  Value *Product = E.CreateMul(Left, E.CreateIntCast(B, Double, Signed));
  Value *Result = E.CreateTrunc(Product, Ty);
  return {Result,
          E.CreateICmpNE(Product, E.CreateIntCast(Result, Double, Signed))};
}

Value *IntegerExpander::saturate(Value *A, Value *B, bool Subtract,
                                 bool Signed) {
  Values Sum = addWithOverflow(A, B, Subtract, Signed);
  Value *Bound = Signed     ? getBound(A)
                 : Subtract ? number(0)
                            : Constant::getAllOnesValue(Ty);
  return E.CreateSelect(Sum[1], Bound, Sum[0]);
}

Value *IntegerExpander::compare(Value *A, Value *B, bool Signed,
                                Type *ResultTy) {
  auto Less = Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  Value *Above = E.CreateZExt(E.CreateICmp(Less, B, A), ResultTy);
  return E.CreateSub(Above, E.CreateZExt(E.CreateICmp(Less, A, B), ResultTy));
}

Values IntegerExpander::expand(Intrinsic::ID ID, ArrayRef<Value *> Args,
                               Type *ResultTy) {
  Value *X = Args[0], *Y = Args.size() > 1 ? Args[1] : nullptr;
  switch (ID) {
  case Intrinsic::smax:
  case Intrinsic::smin:
  case Intrinsic::umax:
  case Intrinsic::umin:
    // At a width that DXIL has, these follow their records.
    if (Word == Ty)
      return {};
    return {choose(X, Y, ID == Intrinsic::smax || ID == Intrinsic::umax,
                   ID == Intrinsic::smax || ID == Intrinsic::smin)};
  case Intrinsic::bitreverse:
    return Word == Ty ? Values() : Values{reverseBits(X)};
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
    return {X};
  case Intrinsic::abs:
    return {choose(X, E.CreateNeg(X), /*Greatest=*/true, /*Signed=*/true)};
  case Intrinsic::ctpop:
    return {countOnes(X)};
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return {shiftSaturating(X, Y, ID == Intrinsic::sshl_sat)};
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return {countZeros(X, ID == Intrinsic::ctlz)};
  case Intrinsic::bswap:
    return {swapBytes(X)};
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return {funnelShift(X, Y, Args[2], ID == Intrinsic::fshl)};
  case Intrinsic::uadd_with_overflow:
  case Intrinsic::usub_with_overflow:
    return addWithOverflow(X, Y, ID == Intrinsic::usub_with_overflow, false);
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
    return addWithOverflow(X, Y, ID == Intrinsic::ssub_with_overflow, true);
  case Intrinsic::umul_with_overflow:
  case Intrinsic::smul_with_overflow:
    return multiplyWithOverflow(X, Y, ID == Intrinsic::smul_with_overflow);
  case Intrinsic::uadd_sat:
  case Intrinsic::usub_sat:
    return {saturate(X, Y, ID == Intrinsic::usub_sat, false)};
  case Intrinsic::sadd_sat:
  case Intrinsic::ssub_sat:
    return {saturate(X, Y, ID == Intrinsic::ssub_sat, true)};
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    return {compare(X, Y, ID == Intrinsic::scmp, ResultTy)};
  case Intrinsic::dx_sign:
    return {compare(X, number(0), true, ResultTy)};
  case Intrinsic::dx_sclamp:
  case Intrinsic::dx_uclamp: {
    bool Signed = ID == Intrinsic::dx_sclamp;
    return {choose(choose(X, Y, /*Greatest=*/true, Signed), Args[2],
                   /*Greatest=*/false, Signed)};
  }
  default:
    return {};
  }
}

} // namespace

Values dxilgen::expandIntegerLane(OpEmitter &E, Intrinsic::ID ID,
                                  ArrayRef<Value *> Args, Type *ResultTy) {
  return IntegerExpander(E, Args[0]->getType()).expand(ID, Args, ResultTy);
}
