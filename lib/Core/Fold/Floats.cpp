// Evaluates instructions on floats. A double has so many more digits than a
// half or a float that rounding twice gives the same as rounding once.

#include "Evaluate.h"
#include <cmath>

namespace dxilgen::code::fold {

bool hasDenormal(Span<Scalar> Reals) {
  return countWith(Reals, &Scalar::classify, RealClass::Denormal);
}

Folded roundResult(double Number, unsigned Width) {
  // The least normal number is left too, since some devices flush before they
  // round.
  const uint64_t Bits = encodeReal(Number, Width);
  const RealClass Class = classifyReal(Bits, Width);
  bool IsTiny = Class < RealClass::Normal ||
                classifyReal(Bits - 1, Width) == RealClass::Denormal;
  return Class == RealClass::NaN || (IsTiny && Number != 0) ? Folded() : Bits;
}

Folded keepResult(double Number, unsigned Width) {
  Folded Bits = roundResult(Number, Width);
  return Bits && decodeReal(*Bits, Width) == Number ? Bits : Folded();
}

// In the next two, a zero may be a denormal that the host has flushed.

Folded addReals(double A, double B, unsigned Width) {
  return A + B == 0 && A != -B ? Folded() : roundResult(A + B, Width);
}

static Folded multiplyReals(double A, double B, unsigned Width) {
  return A * B == 0 && A != 0 && B != 0 ? Folded() : roundResult(A * B, Width);
}

/// A predicate has a bit for each outcome that makes it true.
static bool compareReals(Predicate Test, double A, double B) {
  Predicate Outcome = A == B  ? Predicate::OEQ
                      : A > B ? Predicate::OGT
                      : A < B ? Predicate::OLT
                              : Predicate::UNO;
  return unsigned(Test) & unsigned(Outcome);
}

static Folded convertToInteger(double Number, unsigned Width, bool IsSigned) {
  const double Whole = std::trunc(Number),
               End = std::ldexp(1, int(Width) - IsSigned);
  if (Whole < End && Whole >= (IsSigned ? -End : 0))
    return IsSigned ? uint64_t(int64_t(Whole)) : uint64_t(Whole);
  return {};
}

static Folded convertFromInteger(Scalar A, unsigned Width, bool IsSigned) {
  const double Number = IsSigned ? double(A.getSigned()) : double(A.Bits);
  // A double holds a lesser one exactly.
  if (std::fabs(Number) >= 0x1p53)
    return {};
  return Width == 16 ? keepResult(Number, Width) : roundResult(Number, Width);
}

Folded evaluateFloats(const Instruction &I, Span<Scalar> Operands,
                      unsigned Width) {
  if (I.Kind == InstKind::SIToFP || I.Kind == InstKind::UIToFP)
    return convertFromInteger(Operands[0], Width, I.Kind == InstKind::SIToFP);
  if (Operands[0].Width < 16 || hasDenormal(Operands))
    return {};
  const double A = Operands[0].getReal(), B = Operands.back().getReal();
  switch (I.Kind) {
  case InstKind::FAdd:
    return addReals(A, B, Width);
  case InstKind::FSub:
    return addReals(A, -B, Width);
  case InstKind::FMul:
    return multiplyReals(A, B, Width);
  case InstKind::FDiv:
    // A device may multiply by the reciprocal, which must not be flushed.
    return Width < 64 && roundResult(1 / B, Width) ? keepResult(A / B, Width)
                                                   : Folded();
  case InstKind::FCmp:
    return compareReals(I.Test, A, B);
  case InstKind::FPExt:
    return keepResult(A, Width);
  case InstKind::FPTrunc:
    // Devices round to a half in either of two ways.
    return Width == 16 ? keepResult(A, Width) : roundResult(A, Width);
  case InstKind::FPToSI:
  case InstKind::FPToUI:
    return convertToInteger(A, Width, I.Kind == InstKind::FPToSI);
  default:
    return {};
  }
}

} // namespace dxilgen::code::fold
