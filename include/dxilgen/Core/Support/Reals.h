// Converts between numbers and the bits of a half, a float or a double. It
// makes no difference if the host flushes denormal floats, as games often have
// it do.

#ifndef DXILGEN_CORE_SUPPORT_REALS_H
#define DXILGEN_CORE_SUPPORT_REALS_H

#include <cstdint>

namespace dxilgen::code {

/// \p Width is 16, 32 or 64, here and below. A NaN loses its payload.
double decodeReal(uint64_t Bits, unsigned Width);

/// Rounds to the nearest, and a tie to even.
uint64_t encodeReal(double Number, unsigned Width);

/// In the order of their magnitudes.
enum class RealClass { Zero, Denormal, Normal, Infinite, NaN };
RealClass classifyReal(uint64_t Bits, unsigned Width);

} // namespace dxilgen::code

#endif
