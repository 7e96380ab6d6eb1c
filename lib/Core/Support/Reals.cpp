#include "dxilgen/Core/Support/Reals.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <cmath>

namespace dxilgen::code {

namespace {

struct RealFormat {
  explicit RealFormat(unsigned Width)
      : FractionBits(Width == 16   ? 10
                     : Width == 32 ? 23
                                   : 52),
        Sign(uint64_t(1) << (Width - 1)),
        Infinity((Sign - 1) & ~lowBits(FractionBits)),
        Bias(int(Infinity >> FractionBits) / 2) {}

  int FractionBits;
  uint64_t Sign, Infinity;
  int Bias;
};

} // namespace

RealClass classifyReal(uint64_t Bits, unsigned Width) {
  const RealFormat Format(Width);
  uint64_t Magnitude = Bits & (Format.Sign - 1);
  if (Magnitude >= Format.Infinity)
    return Magnitude == Format.Infinity ? RealClass::Infinite : RealClass::NaN;
  if (Magnitude >> Format.FractionBits)
    return RealClass::Normal;
  return Magnitude ? RealClass::Denormal : RealClass::Zero;
}

double decodeReal(uint64_t Bits, unsigned Width) {
  if (Width == 64)
    return bitCast<double>(Bits);
  const RealFormat Format(Width);
  const RealClass Class = classifyReal(Bits, Width);
  int Exponent = int((Bits & Format.Infinity) >> Format.FractionBits);
  uint64_t Digits = (Bits & lowBits(Format.FractionBits)) |
                    uint64_t(Exponent != 0) << Format.FractionBits;
  double Magnitude =
      Class == RealClass::NaN ? NAN
      : Class == RealClass::Infinite
          ? INFINITY
          : std::ldexp(double(Digits), std::max(Exponent, 1) - Format.Bias -
                                           Format.FractionBits);
  return Bits & Format.Sign ? -Magnitude : Magnitude;
}

uint64_t encodeReal(double Number, unsigned Width) {
  if (Width == 64)
    return bitCast<uint64_t>(Number);
  const RealFormat Format(Width);
  const uint64_t Sign = std::signbit(Number) ? Format.Sign : 0;
  if (std::isnan(Number))
    return Sign | Format.Infinity | uint64_t(1) << (Format.FractionBits - 1);
  const int Exponent = std::max(std::ilogb(Number), 1 - Format.Bias);
  if (Exponent > Format.Bias)
    return Sign | Format.Infinity;
  double Scaled = std::ldexp(std::fabs(Number), Format.FractionBits - Exponent);
  auto Digits = uint64_t(Scaled);
  double Rest = Scaled - double(Digits);
  Digits += Rest > 0.5 || (Rest == 0.5 && Digits & 1);
  // The leading digit, and a carry out of it, add to the exponent.
  return Sign | ((uint64_t(Exponent + Format.Bias - 1) << Format.FractionBits) +
                 Digits);
}

} // namespace dxilgen::code
