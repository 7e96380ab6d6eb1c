// Integer intrinsics that no one operation computes, at any width up to 64.

#include "Intrinsics.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class IntegerExpander {
public:
  IntegerExpander(OpEmitter &E, Type *Ty)
      : E(E), Ty(Ty), Bits(Ty->getIntegerBitWidth()),
        Wide(Bits == 16 ? Ty : E.getIntNTy(Bits <= 32 ? 32 : 64)) {}
  Values expand(Intrinsic::ID ID, ArrayRef<Value *> Args, Type *ResultTy);

private:
  Value *number(uint64_t V) { return E.getInt(APInt(64, V).zextOrTrunc(Bits)); }

  /// An operation at the next width that DXIL has.
  Value *widened(OpCode Op, ArrayRef<Value *> Args, bool Signed) {
    Values Operands;
    for (Value *Arg : Args)
      Operands.push_back(E.CreateIntCast(Arg, Wide, Signed));
    return E.CreateTrunc(E.math(Op, Operands), Ty);
  }
  Value *countBits(OpCode Op, Value *X) {
    return E.call(E.getInt32Ty(), Op, Wide, E.CreateZExt(X, Wide));
  }
  unsigned getSlack() const { return Wide->getIntegerBitWidth() - Bits; }

  Value *countZeros(Value *X, bool Leading);
  Value *funnelShift(Value *High, Value *Low, Value *By, bool Left);
  Value *swapBytes(Value *X);
  Values addWithOverflow(Value *A, Value *B, bool Subtract, bool Signed);
  Values multiplyWithOverflow(Value *A, Value *B, bool Signed);
  Value *saturate(Value *A, Value *B, bool Subtract, bool Signed);
  Value *compare(Value *A, Value *B, bool Signed, Type *ResultTy);

  OpEmitter &E;
  Type *Ty;
  unsigned Bits;
  Type *Wide;
};

/// The operations give -1 for zero, which the minimum turns into the width.
Value *IntegerExpander::countZeros(Value *X, bool Leading) {
  Value *Count =
      countBits(Leading ? OpCode::FirstbitHi : OpCode::FirstbitLo, X);
  if (Leading && getSlack())
    Count = E.CreateSub(Count, E.getInt32(getSlack()));
  return E.CreateZExtOrTrunc(E.math(OpCode::UMin, {Count, E.getInt32(Bits)}),
                             Ty);
}

Value *IntegerExpander::funnelShift(Value *High, Value *Low, Value *By,
                                    bool Left) {
  if (Bits == 1)
    return Left ? High : Low;
  By = isPowerOf2_32(Bits) ? E.CreateAnd(By, Bits - 1)
                           : E.CreateURem(By, number(Bits));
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
  Value *Bound = number(Subtract ? 0 : UINT64_MAX);
  if (Signed)
    Bound = E.CreateSelect(E.CreateIsNeg(A),
                           E.getInt(APInt::getSignedMinValue(Bits)),
                           E.getInt(APInt::getSignedMaxValue(Bits)));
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
  // At a width that DXIL has, these follow their records.
  if (Wide != Ty)
    switch (ID) {
    case Intrinsic::smax:
      return {widened(OpCode::IMax, Args, true)};
    case Intrinsic::smin:
      return {widened(OpCode::IMin, Args, true)};
    case Intrinsic::umax:
      return {widened(OpCode::UMax, Args, false)};
    case Intrinsic::umin:
      return {widened(OpCode::UMin, Args, false)};
    case Intrinsic::bitreverse:
      return {E.CreateTrunc(
          E.CreateLShr(E.math(OpCode::Bfrev, E.CreateZExt(X, Wide)),
                       getSlack()),
          Ty)};
    default:
      break;
    }

  switch (ID) {
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
    return {X};
  case Intrinsic::abs:
    return {widened(OpCode::IMax, {X, E.CreateNeg(X)}, true)};
  case Intrinsic::ctpop:
    return {E.CreateZExtOrTrunc(countBits(OpCode::Countbits, X), Ty)};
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
    return {widened(OpCode::IMin,
                    {widened(OpCode::IMax, {X, Y}, true), Args[2]}, true)};
  case Intrinsic::dx_uclamp:
    return {widened(OpCode::UMin,
                    {widened(OpCode::UMax, {X, Y}, false), Args[2]}, false)};
  default:
    return {};
  }
}

} // namespace

Values dxilgen::expandIntegerLane(OpEmitter &E, Intrinsic::ID ID,
                                  ArrayRef<Value *> Args, Type *ResultTy) {
  if (Args[0]->getType()->getIntegerBitWidth() > 64)
    return {};
  return IntegerExpander(E, Args[0]->getType()).expand(ID, Args, ResultTy);
}
