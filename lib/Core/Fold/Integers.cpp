// Evaluates instructions on integers, of which only some bits may be known.

#include "Evaluate.h"

namespace dxilgen::code::fold {

static bool compareIntegers(Predicate Test, Scalar A, Scalar B) {
  bool IsSigned = Test >= Predicate::SGT;
  bool IsLess = IsSigned ? A.getSigned() < B.getSigned() : A.Bits < B.Bits;
  using P = Predicate;
  if (A.Bits == B.Bits)
    return contains({P::EQ, P::UGE, P::ULE, P::SGE, P::SLE}, Test);
  return Test == P::NE ||
         (IsLess ? contains({P::ULT, P::ULE, P::SLT, P::SLE}, Test)
                 : contains({P::UGT, P::UGE, P::SGT, P::SGE}, Test));
}

static bool isDivision(InstKind Kind) {
  return Kind >= InstKind::UDiv && Kind <= InstKind::SRem;
}

static Folded evaluateIntegers(const Instruction &I, Scalar A, Scalar B) {
  // The host traps if the quotient overflows.
  const bool Negates = B.getSigned() == -1;
  switch (I.Kind) {
  case InstKind::Add:
    return A.Bits + B.Bits;
  case InstKind::Sub:
    return A.Bits - B.Bits;
  case InstKind::Mul:
    return A.Bits * B.Bits;
  case InstKind::UDiv:
    return A.Bits / B.Bits;
  case InstKind::URem:
    return A.Bits % B.Bits;
  case InstKind::SDiv:
    return Negates ? 0 - A.Bits : uint64_t(A.getSigned() / B.getSigned());
  case InstKind::SRem:
    return Negates ? 0 : uint64_t(A.getSigned() % B.getSigned());
  case InstKind::ICmp:
    return compareIntegers(I.Test, A, B);
  default:
    return {};
  }
}

static KnownBits shift(InstKind Kind, Scalar A, Scalar Amount) {
  if (!Amount.isConstant() || Amount.Bits >= A.Width)
    return {};
  const auto By = unsigned(Amount.Bits);
  if (Kind == InstKind::Shl)
    return {A.Mask << By | lowBits(By), A.Bits << By};
  if (Kind == InstKind::LShr)
    return {A.Mask >> By | ~lowBits(A.Width - By), A.Bits >> By};
  return {uint64_t(extendSign(A.Mask, A.Width) >> By),
          uint64_t(A.getSigned() >> By)};
}

/// The cases in which an operand need not be a constant.
static KnownBits evaluateBits(const Instruction &I, Scalar A, Scalar B) {
  const uint64_t Both = A.Mask & B.Mask;
  auto IsZero = [](Scalar S) { return S.isConstant() && !S.Bits; };
  // Direct3D gives all ones for an unsigned division by zero, and leaves a
  // signed one open. The validator refuses both once the zero is a constant.
  if (isDivision(I.Kind) && IsZero(B))
    return {UINT64_MAX, UINT64_MAX};
  switch (I.Kind) {
  case InstKind::And:
    return {Both | (A.Mask & ~A.Bits) | (B.Mask & ~B.Bits), A.Bits & B.Bits};
  case InstKind::Or:
    return {Both | A.Bits | B.Bits, A.Bits | B.Bits};
  case InstKind::Xor:
    return {Both, (A.Bits ^ B.Bits) & Both};
  case InstKind::Shl:
  case InstKind::LShr:
  case InstKind::AShr:
    return shift(I.Kind, A, B);
  case InstKind::Mul:
    return {IsZero(A) || IsZero(B) ? UINT64_MAX : 0, 0};
  case InstKind::ICmp:
    if (I.Test <= Predicate::NE && (A.Bits ^ B.Bits) & Both)
      return {1, I.Test == Predicate::NE};
    return I.Test == Predicate::ULT && IsZero(B) ? KnownBits{1, 0}
                                                 : KnownBits();
  case InstKind::Trunc:
  case InstKind::BitCast:
    return A;
  case InstKind::ZExt:
    return {A.Mask | ~lowBits(A.Width), A.Bits};
  case InstKind::SExt:
    return {uint64_t(extendSign(A.Mask, A.Width)), uint64_t(A.getSigned())};
  default:
    return {};
  }
}

KnownBits evaluateInstruction(const Instruction &I, Span<Scalar> Operands,
                              unsigned Width) {
  if (!allOf(Operands, &Scalar::Width))
    return {};
  const Scalar A = Operands[0], B = Operands.back();
  if (KnownBits Known = evaluateBits(I, A, B);
      Known.Mask || !A.isConstant() || !B.isConstant())
    return Known;
  Folded Whole = evaluateIntegers(I, A, B);
  if (!Whole)
    Whole = evaluateFloats(I, Operands, Width);
  return Whole ? KnownBits{UINT64_MAX, *Whole} : KnownBits();
}

} // namespace dxilgen::code::fold
