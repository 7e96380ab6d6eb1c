// Floating-point intrinsics that no one operation computes.

#include "Intrinsics.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include <cmath>

using namespace llvm;
using namespace dxilgen;

namespace {

class FloatExpander {
public:
  FloatExpander(OpEmitter &E, Type *Ty) : E(E), Ty(Ty) {}
  Value *expand(Intrinsic::ID ID, ArrayRef<Value *> Args, Type *ResultTy);
  Values expandPair(Intrinsic::ID ID, Value *X, Type *ExponentTy);

private:
  Value *number(double V) { return ConstantFP::get(Ty, V); }
  Value *scale(Value *X, double By) { return E.CreateFMul(X, number(By)); }
  Value *abs(Value *X) { return E.math(OpCode::FAbs, X); }
  Value *negate(Value *X) { return E.CreateFSub(number(-0.0), X); }
  Value *exp2(Value *X) { return E.math(OpCode::Exp, X); }

  static bool isInfinite(Value *X) {
    return isa<ConstantFP>(X) && cast<ConstantFP>(X)->isInfinity();
  }
  /// The validator refuses an infinite constant here.
  Value *log2(Value *X) {
    if (isInfinite(X))
      return cast<ConstantFP>(X)->isNegative() ? ConstantFP::getNaN(Ty) : X;
    return E.math(OpCode::Log, X);
  }

  /// The bits as integers of at most 32, the most significant last.
  Values toWords(Value *X) {
    if (Ty->isDoubleTy())
      return E.recast(X, {E.getInt32Ty(), E.getInt32Ty()});
    return {E.CreateBitCast(X, E.getIntNTy(Ty->getScalarSizeInBits()))};
  }
  Value *hasSignBit(Value *X) { return E.CreateIsNeg(toWords(X).back()); }

  Value *copySign(Value *Magnitude, Value *Sign) {
    Values Words = toWords(Magnitude);
    APInt Bit =
        APInt::getSignMask(Words.back()->getType()->getIntegerBitWidth());
    Value *Rest = E.CreateAnd(Words.back(), ~Bit);
    Words.back() = E.CreateOr(Rest, E.CreateAnd(toWords(Sign).back(), Bit));
    return E.recast(Words, Ty)[0];
  }

  Value *isClass(Value *X, FPClassTest Test);
  Value *isSpecial(Value *X, OpCode Op, FPClassTest Test);
  Value *atan2(Value *Y, Value *X);
  Value *powi(Value *X, Value *N);
  Value *ldexp(Value *X, Value *N);
  Value *pow(Value *X, Value *Y);
  Values frexp(Value *X, Type *ExponentTy);
  Value *orderZeros(Value *A, Value *B, bool Greatest);
  Value *roundToInteger(Value *X, Type *To, bool TiesToEven);
  Value *toIntegerSaturating(Value *X, Type *To, bool Signed);

  OpEmitter &E;
  Type *Ty;
};

/// Compares magnitudes as integers, which no flushing of denormals disturbs.
Value *FloatExpander::isClass(Value *X, FPClassTest Test) {
  Values Words = toWords(X);
  Value *High = Words.back();
  unsigned Width = High->getType()->getIntegerBitWidth();
  Value *Magnitude = E.CreateAnd(High, APInt::getSignedMaxValue(Width));
  // A double's low word matters only as far as it is zero or not.
  if (Words.size() == 2)
    Magnitude = E.CreateOr(
        Magnitude, E.CreateZExt(E.CreateIsNotNull(Words[0]), High->getType()));
  auto Top = [&](const APFloat &V) {
    return E.getInt(V.bitcastToAPInt().getHiBits(Width).trunc(Width));
  };
  const fltSemantics &Format = Ty->getFltSemantics();
  ConstantInt *Infinity = Top(APFloat::getInf(Format));

  // Each class is a range of magnitudes; this is where each starts.
  struct Range {
    FPClassTest Class;
    ConstantInt *Start;
  };
  const Range Ranges[] = {
      {fcZero, E.getIntN(Width, 0)},
      {fcSubnormal, E.getIntN(Width, 1)},
      {fcNormal, Top(APFloat::getSmallestNormalized(Format))},
      {fcInf, Infinity},
      {fcSNan, E.getInt(Infinity->getValue() + 1)},
      {fcQNan, Top(APFloat::getQNaN(Format))},
      {fcNone, E.getInt(APInt::getSignMask(Width))}};
  Value *Result = nullptr;
  for (const Range *R = Ranges; R->Class; ++R) {
    FPClassTest Wanted = Test & R->Class;
    if (!Wanted)
      continue;
    Value *Inside = E.CreateICmpULT(
        E.CreateSub(Magnitude, R->Start),
        E.getInt(R[1].Start->getValue() - R->Start->getValue()));
    if (Wanted != R->Class)
      Inside =
          E.CreateAnd(Inside, Wanted & fcNegative ? E.CreateIsNeg(High)
                                                  : E.CreateIsNotNeg(High));
    Result = Result ? E.CreateOr(Result, Inside) : Inside;
  }
  return Result ? Result : E.getFalse();
}

Value *FloatExpander::isSpecial(Value *X, OpCode Op, FPClassTest Test) {
  bool Widen = Ty->isHalfTy() && !(E.Native16Bit && E.Info.hasModel(9));
  if (Ty->isDoubleTy())
    return isClass(X, Test);
  if (Widen)
    X = E.CreateFPExt(X, E.getFloatTy());
  return E.call(E.getInt1Ty(), Op, X->getType(), X);
}

Value *FloatExpander::atan2(Value *Y, Value *X) {
  // The quotient is infinite on the y axis, whatever the call's flags promise.
  E.clearFastMathFlags();
  Value *Across = abs(X), *Up = abs(Y);
  Value *Angle = E.math(OpCode::Atan, E.CreateFDiv(Up, Across));
  Angle = E.CreateSelect(E.CreateFCmpOEQ(Up, Across), number(numbers::pi / 4),
                         Angle);
  Value *IsZero = E.CreateFCmpOEQ(E.CreateFAdd(Up, Across), number(0));
  Angle = E.CreateSelect(IsZero, number(0), Angle);
  Value *Left = hasSignBit(X);
  Angle = E.CreateSelect(Left, E.CreateFSub(number(numbers::pi), Angle), Angle);
  Value *Below = hasSignBit(Y);
  return E.CreateSelect(Below, negate(Angle), Angle);
}

Value *FloatExpander::pow(Value *X, Value *Y) {
  // The optimiser multiplies these out, so unoptimised code should agree.
  constexpr int MostFactors = 32;
  if (auto *Known = dyn_cast<ConstantFP>(Y);
      Known && Known->getValue().isInteger())
    if (double N = Known->getValue().convertToDouble();
        std::abs(N) <= MostFactors)
      return powi(X, E.getInt32(int(N)));
  // HLSL's pow comes with this flag, and is undefined for a negative base.
  if (E.getFastMathFlags().noNaNs())
    return exp2(E.CreateFMul(log2(X), Y));
  auto IsWhole = [&](Value *V) {
    return E.CreateFCmpOEQ(E.math(OpCode::Round_z, V), V);
  };
  Value *Whole = IsWhole(Y), *Size = abs(X);
  Value *Base = E.CreateSelect(Whole, Size, X);
  Base = E.CreateSelect(E.CreateFCmpOEQ(Size, ConstantFP::getInfinity(Ty)),
                        Size, Base);
  Value *Result = exp2(E.CreateFMul(log2(Base), Y));
  Value *IsOne = E.CreateFCmpOEQ(Base, number(1));
  Result = E.CreateSelect(E.CreateOr(IsOne, E.CreateFCmpOEQ(Y, number(0))),
                          number(1), Result);
  Value *IsOdd = E.CreateAnd(Whole, E.CreateNot(IsWhole(scale(Y, 0.5))));
  return E.CreateSelect(IsOdd, copySign(Result, X), Result);
}

/// On the bits, since hardware may flush a subnormal float.
Values FloatExpander::frexp(Value *X, Type *ExponentTy) {
  E.clearFastMathFlags();
  const fltSemantics &Format = Ty->getFltSemantics();
  int Bias = APFloat::semanticsMaxExponent(Format);
  int Fraction = APFloat::semanticsPrecision(Format) - 1;
  Value *IsTiny = isClass(X, fcSubnormal);
  // A subnormal number is an integer times the least one.
  int Lost = Ty->isDoubleTy() ? Fraction : Fraction + Bias - 1;
  Value *Scaled =
      Ty->isDoubleTy()
          ? scale(X, std::ldexp(1.0, Lost))
          : copySign(E.CreateUIToFP(
                         E.CreateAnd(toWords(X)[0], (1 << Fraction) - 1), Ty),
                     X);
  Values Words = toWords(E.CreateSelect(IsTiny, Scaled, X));
  Value *High = Words.back();
  uint32_t Place = Fraction % 32, Field = uint32_t(2 * Bias + 1) << Place;
  Value *Exponent = E.CreateZExt(E.CreateLShr(E.CreateAnd(High, Field), Place),
                                 E.getInt32Ty());
  Exponent =
      E.CreateSub(Exponent, E.CreateSelect(IsTiny, E.getInt32(Bias - 1 + Lost),
                                           E.getInt32(Bias - 1)));
  APInt Rest = ~APInt(High->getType()->getIntegerBitWidth(), Field);
  Words.back() =
      E.CreateOr(E.CreateAnd(High, Rest), uint32_t(Bias - 1) << Place);
  Value *IsOrdinary = isClass(X, fcNormal | fcSubnormal);
  Value *Significand = E.CreateSelect(IsOrdinary, E.recast(Words, Ty)[0], X);
  return {Significand,
          E.CreateSExtOrTrunc(
              E.CreateSelect(IsOrdinary, Exponent, E.getInt32(0)), ExponentTy)};
}

/// By way of the truncated integer, since doubles have no rounding operation.
Value *FloatExpander::roundToInteger(Value *X, Type *To, bool TiesToEven) {
  E.clearFastMathFlags();
  Value *Whole = E.CreateFPToSI(X, To);
  Value *Rest = abs(E.CreateFSub(X, E.CreateSIToFP(Whole, Ty)));
  Value *Away = E.CreateFCmpOGE(Rest, number(0.5));
  if (TiesToEven) {
    Value *Past = E.CreateFCmpOGT(Rest, number(0.5));
    Away = E.CreateSelect(E.CreateTrunc(Whole, E.getInt1Ty()), Away, Past);
  }
  Value *Step =
      E.CreateSelect(E.CreateFCmpOLT(X, number(0)),
                     Constant::getAllOnesValue(To), ConstantInt::get(To, 1));
  return E.CreateSelect(Away, E.CreateAdd(Whole, Step), Whole);
}

Value *FloatExpander::powi(Value *X, Value *N) {
  if (auto *Known = dyn_cast<ConstantInt>(N)) {
    APInt Rest = Known->getValue().abs();
    Value *Result = nullptr;
    for (Value *Square = X; !Rest.isZero(); Rest.lshrInPlace(1)) {
      if (Rest[0])
        Result = Result ? E.CreateFMul(Result, Square) : Square;
      Square = E.CreateFMul(Square, Square);
    }
    if (!Result)
      return number(1);
    return Known->isNegative() ? E.CreateFDiv(number(1), Result) : Result;
  }
  Value *Exponent = E.CreateSIToFP(N, Ty);
  Value *Result = exp2(E.CreateFMul(log2(abs(X)), Exponent));
  Value *IsOdd = E.CreateTrunc(N, E.getInt1Ty());
  Result = E.CreateSelect(IsOdd, copySign(Result, X), Result);
  return E.CreateSelect(E.CreateIsNull(N), number(1), Result);
}

/// In three factors, since 2^N may overflow where the product does not.
Value *FloatExpander::ldexp(Value *X, Value *N) {
  E.clearFastMathFlags();
  int Most = 3 * (APFloat::semanticsMaxExponent(Ty->getFltSemantics()) - 1);
  Value *Rest = E.math(OpCode::FMax, {E.CreateSIToFP(N, Ty), number(-Most)});
  Rest = E.math(OpCode::FMin, {Rest, number(Most)});
  for (int Left = 3; Left; --Left) {
    Value *Part = E.math(OpCode::Round_ne, scale(Rest, 1.0 / Left));
    X = E.CreateFMul(X, exp2(Part));
    Rest = E.CreateFSub(Rest, Part);
  }
  return X;
}

/// The greater or the less of two, with -0 below +0.
Value *FloatExpander::orderZeros(Value *A, Value *B, bool Greatest) {
  Value *Result = E.math(Greatest ? OpCode::FMax : OpCode::FMin, {A, B});
  if (E.getFastMathFlags().noSignedZeros())
    return Result;
  Value *Tied =
      E.CreateSelect(hasSignBit(A), Greatest ? B : A, Greatest ? A : B);
  return E.CreateSelect(E.CreateFCmpOEQ(A, B), Tied, Result);
}

Value *FloatExpander::toIntegerSaturating(Value *X, Type *To, bool Signed) {
  unsigned Bits = To->getIntegerBitWidth();
  APInt Least = Signed ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits);
  Value *Result = Signed ? E.CreateFPToSI(X, To) : E.CreateFPToUI(X, To);
  Value *TooLow =
      E.CreateFCmpOLE(X, number(Signed ? -std::ldexp(1.0, Bits - 1) : 0));
  Result = E.CreateSelect(TooLow, E.getInt(Least), Result);
  Value *TooHigh = E.CreateFCmpOGE(X, number(std::ldexp(1.0, Bits - Signed)));
  Result = E.CreateSelect(TooHigh, E.getInt(~Least), Result);
  return E.CreateSelect(E.CreateFCmpUNO(X, X), E.getIntN(Bits, 0), Result);
}

Value *FloatExpander::expand(Intrinsic::ID ID, ArrayRef<Value *> Args,
                             Type *ResultTy) {
  Value *X = Args[0];
  switch (ID) {
  case Intrinsic::asin:
  case Intrinsic::acos:
  case Intrinsic::dx_ddx_coarse:
  case Intrinsic::dx_ddy_coarse:
  case Intrinsic::dx_ddx_fine:
  case Intrinsic::dx_ddy_fine:
    // The validator refuses an infinite constant here.
    return isInfinite(X) ? ConstantFP::getNaN(Ty) : nullptr;
  case Intrinsic::arithmetic_fence:
  case Intrinsic::canonicalize:
    return X;
  case Intrinsic::atan2:
    return atan2(X, Args[1]);
  case Intrinsic::copysign:
    return copySign(X, Args[1]);
  case Intrinsic::exp:
    return exp2(scale(X, numbers::log2e));
  case Intrinsic::exp10:
    return exp2(scale(X, numbers::ln10 * numbers::log2e));
  case Intrinsic::log2:
    return isInfinite(X) ? log2(X) : nullptr;
  case Intrinsic::log:
    return scale(log2(X), numbers::ln2);
  case Intrinsic::log10:
    return scale(log2(X), numbers::ln2 * numbers::log10e);
  case Intrinsic::pow:
    return pow(X, Args[1]);
  case Intrinsic::powi:
    return powi(X, Args[1]);
  case Intrinsic::ldexp:
    return ldexp(X, Args[1]);
  case Intrinsic::fma:
    // Only doubles have a fused form.
    return Ty->isDoubleTy() ? nullptr : E.math(OpCode::FMad, Args);
  case Intrinsic::round: {
    Value *Whole = E.math(OpCode::Round_z, X);
    Value *Away = E.CreateFCmpOGE(abs(E.CreateFSub(X, Whole)), number(0.5));
    return E.CreateSelect(Away, E.CreateFAdd(Whole, copySign(number(1), X)),
                          Whole);
  }
  case Intrinsic::maximum:
  case Intrinsic::minimum: {
    Value *Result = orderZeros(X, Args[1], ID == Intrinsic::maximum);
    if (E.getFastMathFlags().noNaNs())
      return Result;
    return E.CreateSelect(E.CreateFCmpUNO(X, Args[1]), ConstantFP::getNaN(Ty),
                          Result);
  }
  case Intrinsic::maximumnum:
  case Intrinsic::minimumnum:
    return orderZeros(X, Args[1], ID == Intrinsic::maximumnum);
  case Intrinsic::lround:
  case Intrinsic::llround:
    return roundToInteger(X, ResultTy, /*TiesToEven=*/false);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return roundToInteger(X, ResultTy, /*TiesToEven=*/true);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return toIntegerSaturating(X, ResultTy, ID == Intrinsic::fptosi_sat);
  case Intrinsic::is_fpclass:
    switch (auto Test =
                FPClassTest(cast<ConstantInt>(Args[1])->getZExtValue())) {
    case fcNan:
      return isSpecial(X, OpCode::IsNaN, Test);
    case fcInf:
      return isSpecial(X, OpCode::IsInf, Test);
    case fcFinite:
      return isSpecial(X, OpCode::IsFinite, Test);
    default:
      // Also where IsNormal would do: DXC avoids it, so drivers lack it.
      return isClass(X, Test);
    }
  case Intrinsic::dx_isnan:
    return Ty->isFloatTy() ? nullptr : isSpecial(X, OpCode::IsNaN, fcNan);
  case Intrinsic::dx_isinf:
    return Ty->isFloatTy() ? nullptr : isSpecial(X, OpCode::IsInf, fcInf);
  case Intrinsic::dx_nclamp:
    return E.math(OpCode::FMin, {E.math(OpCode::FMax, {X, Args[1]}), Args[2]});
  case Intrinsic::dx_degrees:
    return scale(X, 180 / numbers::pi);
  case Intrinsic::dx_radians:
    return scale(X, numbers::pi / 180);
  case Intrinsic::dx_lerp:
    return E.CreateFAdd(X, E.CreateFMul(Args[2], E.CreateFSub(Args[1], X)));
  case Intrinsic::dx_step:
    return E.CreateSelect(E.CreateFCmpOLT(Args[1], X), number(0), number(1));
  case Intrinsic::dx_sign: {
    Value *Above = E.CreateZExt(E.CreateFCmpOGT(X, number(0)), ResultTy);
    return E.CreateSub(Above,
                       E.CreateZExt(E.CreateFCmpOLT(X, number(0)), ResultTy));
  }
  default:
    return nullptr;
  }
}

Values FloatExpander::expandPair(Intrinsic::ID ID, Value *X, Type *ExponentTy) {
  if (ID == Intrinsic::frexp)
    return frexp(X, ExponentTy);
  if (ID == Intrinsic::sincos)
    return {E.math(OpCode::Sin, X), E.math(OpCode::Cos, X)};
  if (ID != Intrinsic::modf)
    return {};
  Value *Whole = E.math(OpCode::Round_z, X);
  Value *IsWhole = E.CreateFCmpOEQ(X, Whole);
  return {
      copySign(E.CreateSelect(IsWhole, number(0), E.CreateFSub(X, Whole)), X),
      Whole};
}

} // namespace

Values dxilgen::expandFloatLane(OpEmitter &E, Intrinsic::ID ID,
                                ArrayRef<Value *> Args, Type *ResultTy) {
  FloatExpander Expander(E, Args[0]->getType());
  if (Value *Result = Expander.expand(ID, Args, ResultTy))
    return {Result};
  return Expander.expandPair(ID, Args[0], ResultTy);
}
