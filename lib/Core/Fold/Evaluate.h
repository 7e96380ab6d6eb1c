// The results of single instructions on scalars.

#ifndef DXILGEN_LIB_CORE_FOLD_EVALUATE_H
#define DXILGEN_LIB_CORE_FOLD_EVALUATE_H

#include "dxilgen/Core/Fold/Fold.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Support/Reals.h"

namespace dxilgen::code::fold {

/// An operand. Its width is zero if it is no scalar of at most 64 bits.
struct Scalar : KnownBits {
  unsigned Width = 0;

  bool isConstant() const { return Width && Mask == lowBits(Width); }
  int64_t getSigned() const { return extendSign(Bits, Width); }
  RealClass classify() const { return classifyReal(Bits, Width); }
  double getReal() const { return decodeReal(Bits, Width); }
};

using Folded = std::optional<uint64_t>;

/// \p Width is that of the result, here and below. Bits past it mean nothing.
KnownBits evaluateInstruction(const Instruction &I, Span<Scalar> Operands,
                              unsigned Width);

/// The operands of these two are constants.
Folded evaluateFloats(const Instruction &I, Span<Scalar> Operands,
                      unsigned Width);
Folded evaluateOperation(const OpCodeProperty &Op, Span<Scalar> Operands,
                         unsigned Width);

// Each gives nothing where devices differ.

/// Rounds an exact result.
Folded roundResult(double Number, unsigned Width);
/// Takes only a result that needs no rounding.
Folded keepResult(double Number, unsigned Width);
Folded addReals(double A, double B, unsigned Width);

bool hasDenormal(Span<Scalar> Reals);

} // namespace dxilgen::code::fold

#endif
