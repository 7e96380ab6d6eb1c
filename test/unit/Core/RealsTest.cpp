// Conversions between numbers and the bits of floats, against the host's.

#include "dxilgen/Core/Support/Reals.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "gtest/gtest.h"
#include <cmath>
#include <random>

using namespace dxilgen::code;

TEST(Reals, RoundAsTheHostDoes) {
  std::mt19937_64 Random(1);
  for (unsigned Round = 0; Round != 100000; ++Round) {
    // Few digits make ties common.
    const auto Digits = double(int64_t(Random() % (1 << 27)) - (1 << 26));
    const double Number = std::ldexp(Digits, int(Random() % 277) - 176);
    const auto Wanted = bitCast<uint32_t>(float(Number));
    ASSERT_EQ(encodeReal(Number, 32), Wanted) << Number;
    ASSERT_EQ(decodeReal(Wanted, 32), float(Number));
  }
}

TEST(Reals, KnowTheLimitsOfAHalf) {
  EXPECT_EQ(encodeReal(65519, 16), 0x7BFFu);
  EXPECT_EQ(encodeReal(65520, 16), 0x7C00u);
  EXPECT_EQ(encodeReal(-0x1p-25, 16), 0x8000u);
  EXPECT_EQ(encodeReal(0x1.8p-24, 16), 2u);
  EXPECT_EQ(classifyReal(0x03FF, 16), RealClass::Denormal);
  EXPECT_EQ(classifyReal(encodeReal(NAN, 16), 16), RealClass::NaN);
}
