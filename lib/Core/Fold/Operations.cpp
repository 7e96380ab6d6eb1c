// Evaluates the operations that have one right result.

#include "Evaluate.h"
#include <bit>
#include <cmath>

namespace dxilgen::code::fold {

/// The position is counted from the highest bit.
static uint64_t findHighestBit(uint64_t Bits, unsigned Width) {
  return Bits ? std::countl_zero(Bits) - (64 - Width) : UINT64_MAX;
}

static uint64_t reverseBits(Scalar A) {
  uint64_t Reversed = 0;
  for (unsigned I = 0; I != A.Width; ++I)
    Reversed = Reversed << 1 | (A.Bits >> I & 1);
  return Reversed;
}

static Folded evaluateOnIntegers(OpCode Code, Span<Scalar> Operands) {
  const Scalar A = Operands[0], B = Operands[Operands.size() > 1];
  switch (Code) {
  case OpCode::IMax:
    return std::max(A.getSigned(), B.getSigned());
  case OpCode::IMin:
    return std::min(A.getSigned(), B.getSigned());
  case OpCode::UMax:
    return std::max(A.Bits, B.Bits);
  case OpCode::UMin:
    return std::min(A.Bits, B.Bits);
  case OpCode::IMad:
  case OpCode::UMad:
    return A.Bits * B.Bits + Operands[2].Bits;
  case OpCode::Bfrev:
    return reverseBits(A);
  case OpCode::Countbits:
    return std::popcount(A.Bits);
  case OpCode::FirstbitLo:
    return A.Bits ? std::countr_zero(A.Bits) : UINT64_MAX;
  case OpCode::FirstbitHi:
    return findHighestBit(A.Bits, A.Width);
  case OpCode::FirstbitSHi:
    return findHighestBit(A.getSigned() < 0 ? ~A.getSigned() : A.Bits, A.Width);
  case OpCode::MakeDouble:
    return B.Bits << 32 | A.Bits;
  case OpCode::LegacyF16ToF32: {
    const Scalar Half{{UINT16_MAX, A.Bits & UINT16_MAX}, 16};
    return hasDenormal({Half}) ? Folded() : keepResult(Half.getReal(), 32);
  }
  default:
    return {};
  }
}

static double roundToEven(double Number) {
  double Away = std::round(Number);
  return std::fabs(Away - Number) == 0.5 ? 2 * std::round(Number / 2) : Away;
}

/// The validator refuses an infinite constant in these.
static Folded evaluateOnInfinity(const OpCodeProperty &Op, Scalar A) {
  if (Op.Code == OpCode::Log && A.getReal() > 0)
    return A.Bits;
  if (Op.has(OpFlag::Derivative) ||
      contains({OpCode::Asin, OpCode::Acos, OpCode::Log}, Op.Code))
    return encodeReal(std::fabs(NAN), A.Width);
  return {};
}

static Folded evaluateOnFloats(OpCode Code, Span<Scalar> Operands,
                               unsigned Width) {
  const double A = Operands[0].getReal(),
               B = Operands[Operands.size() > 1].getReal();
  switch (Code) {
  case OpCode::IsNaN:
    return std::isnan(A);
  case OpCode::IsInf:
    return std::isinf(A);
  case OpCode::IsFinite:
    return std::isfinite(A);
  case OpCode::IsNormal:
    return Operands[0].classify() == RealClass::Normal;
  case OpCode::FAbs:
    return keepResult(std::fabs(A), Width);
  case OpCode::Saturate:
    if (A == 0 && std::signbit(A))
      return {};
    return keepResult(A > 0 ? std::min(A, 1.0) : 0, Width);
  case OpCode::Round_ne:
    return keepResult(roundToEven(A), Width);
  case OpCode::Round_ni:
    return keepResult(std::floor(A), Width);
  case OpCode::Round_pi:
    return keepResult(std::ceil(A), Width);
  case OpCode::Round_z:
    return keepResult(std::trunc(A), Width);
  case OpCode::Frc:
    return A > 0 ? keepResult(A - std::floor(A), Width) : Folded();
  case OpCode::FMin:
  case OpCode::FMax:
    // Either of two zeros may be chosen.
    if (A == B && std::signbit(A) != std::signbit(B))
      return {};
    if (std::isnan(A) || std::isnan(B))
      return keepResult(std::isnan(A) ? B : A, Width);
    return keepResult((A < B) == (Code == OpCode::FMin) ? A : B, Width);
  case OpCode::FMad:
    // With an exact product, it does not matter whether the device fuses.
    return Width < 64 && keepResult(A * B, Width)
               ? addReals(A * B, Operands[2].getReal(), Width)
               : Folded();
  default:
    return {};
  }
}

Folded evaluateOperation(const OpCodeProperty &Op, Span<Scalar> Operands,
                         unsigned Width) {
  if (Folded Bits = evaluateOnIntegers(Op.Code, Operands))
    return Bits;
  if (Operands[0].Width < 16 || hasDenormal(Operands))
    return {};
  if (Operands[0].classify() == RealClass::Infinite)
    if (Folded Bits = evaluateOnInfinity(Op, Operands[0]))
      return Bits;
  return evaluateOnFloats(Op.Code, Operands, Width);
}

} // namespace dxilgen::code::fold
