#include "Operators.h"

namespace dxilgen::code {

constexpr uint16_t WrapFlags = NoUnsignedWrap | NoSignedWrap;
constexpr uint16_t MathFlags =
    Fast | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal;

/// An operator on floats has the code of one on integers.
constexpr std::pair<InstKind, InstKind> FloatOperators[] = {
    {InstKind::FAdd, InstKind::Add},
    {InstKind::FSub, InstKind::Sub},
    {InstKind::FMul, InstKind::Mul},
    {InstKind::FDiv, InstKind::SDiv},
    {InstKind::FRem, InstKind::SRem}};

/// The flags of one operator are neighbours, and are stored from the lowest
/// bit.
static uint16_t getLowest(uint16_t Flags) { return Flags & -Flags; }

static uint16_t getAllowedFlags(InstKind Kind) {
  switch (Kind) {
  case InstKind::Add:
  case InstKind::Sub:
  case InstKind::Mul:
  case InstKind::Shl:
    return WrapFlags;
  case InstKind::UDiv:
  case InstKind::SDiv:
  case InstKind::LShr:
  case InstKind::AShr:
    return Exact;
  default:
    return Kind >= InstKind::FAdd && Kind != InstKind::ICmp ? MathFlags : 0;
  }
}

static void readFlags(Reader &R, Instruction &I) {
  uint16_t Allowed = getAllowedFlags(I.Kind);
  I.Flags = R.nextOrZero() * getLowest(Allowed) & Allowed;
}

void addFlags(Writer &W, uint16_t Flags) {
  for (uint16_t Family : {WrapFlags, uint16_t(Exact), MathFlags})
    if (Flags & Family)
      return W.add((Flags & Family) / getLowest(Family));
}

static bool holdsFloats(const Reader &R, TypeId T) {
  return R.M.Types[R.M.Types.scalar(T)].isFloat();
}

void readBinary(Reader &R, uint64_t Code, TypeId OfOperands, Instruction &I) {
  I.Kind =
      InstKind(uint64_t(InstKind::Add) +
               R.atMost(Code, getBinaryCode(InstKind::Xor), "binary operator"));
  if (holdsFloats(R, OfOperands))
    for (auto [OnFloats, OnIntegers] : FloatOperators)
      if (I.Kind == OnIntegers)
        I.Kind = OnFloats;
  readFlags(R, I);
}

uint64_t getBinaryCode(InstKind Kind) {
  if (Kind >= InstKind::FAdd)
    Kind = FloatOperators[size_t(Kind) - size_t(InstKind::FAdd)].second;
  return uint64_t(Kind) - uint64_t(InstKind::Add);
}

void readCast(Reader &R, Instruction &I) {
  I.Kind = InstKind(
      uint64_t(InstKind::Trunc) +
      R.atMost(R.next(), getCastCode(InstKind::AddrSpaceCast), "cast"));
}

void readComparison(Reader &R, TypeId OfOperands, Instruction &I) {
  bool OfFloats = holdsFloats(R, OfOperands);
  uint64_t Code = R.next();
  I.Kind = OfFloats ? InstKind::FCmp : InstKind::ICmp;
  I.Test = R.atMost(Code, OfFloats ? Predicate::True : Predicate::SLE,
                    "such comparison as");
  if (!OfFloats && I.Test < Predicate::EQ)
    R.refuse("such comparison as", Code);
  readFlags(R, I);
}

} // namespace dxilgen::code
