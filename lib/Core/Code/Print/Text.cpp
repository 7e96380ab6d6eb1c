#include "Text.h"
#include "dxilgen/Core/Code/Constants.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Support/Text.h"

namespace dxilgen::code {

static bool isNamePart(char C) {
  return isDigit(C) || isLetter(C) || C == '-' || C == '.' || C == '_';
}

void Text::hex(uint64_t Number, unsigned Digits) {
  while (Digits--)
    *this << "0123456789ABCDEF"[Number >> 4 * Digits & 15];
}

void Text::integer(Span<uint64_t> Words, unsigned Width) {
  if (Width == 1) {
    *this << (Words[0] ? "true" : "false");
    return;
  }
  int64_t Top = extendSign(Words.back(), (Width - 1) % 64 + 1);
  if (Words.size() == 1) {
    *this << Top;
    return;
  }
  // Doubles a decimal number for each bit, with nine digits to a piece.
  constexpr uint32_t Base = 1000000000;
  std::vector<uint32_t> Pieces{0};
  auto MultiplyAdd = [&](uint32_t Factor, uint32_t Carry) {
    for (uint32_t &Piece : Pieces) {
      uint32_t Sum = Piece * Factor + Carry;
      Piece = Sum % Base;
      Carry = Sum / Base;
    }
    if (Carry)
      Pieces.push_back(Carry);
  };
  bool IsNegative = Top < 0;
  for (unsigned Bit = Width; Bit--;)
    MultiplyAdd(2, (Words[Bit / 64] >> Bit % 64 & 1) ^ IsNegative);
  MultiplyAdd(1, IsNegative);
  *this << (IsNegative ? "-" : "") << Pieces.back();
  for (size_t I = Pieces.size() - 1; I--;)
    *this << std::to_string(Base + Pieces[I]).substr(1);
}

/// The double that equals a float. A conversion could change a NaN's bits, or
/// flush a denormal.
static uint64_t widen(uint32_t Bits) {
  constexpr unsigned Fraction = 23, WideFraction = 52;
  uint64_t Sign = uint64_t(Bits >> 31) << 63,
           Rest = Bits & ((1 << Fraction) - 1);
  int Exponent = int(Bits >> Fraction & 0xFF);
  if (!Exponent && !Rest)
    return Sign;
  if (!Exponent) {
    for (++Exponent; !(Rest >> Fraction); Rest <<= 1)
      --Exponent;
    Rest ^= 1 << Fraction;
  }
  Exponent = Exponent == 0xFF ? 0x7FF : Exponent + 1023 - 127;
  return Sign | uint64_t(Exponent) << WideFraction |
         Rest << (WideFraction - Fraction);
}

void Text::real(uint64_t Bits, TypeClass Class) {
  if (Class == TypeClass::Half) {
    *this << "0xH";
    return hex(Bits, 4);
  }
  if (Class == TypeClass::Float)
    Bits = widen(uint32_t(Bits));
  // Seven digits serve if they give the same number back.
  double Number = bitCast<double>(Bits);
  if (std::string Digits = formatReal(Number, RealStyle::Scientific, 6);
      parseReal(Digits) == Number) {
    *this << Digits;
    return;
  }
  unsigned Length = 1;
  while (Length != 16 && Bits >> 4 * Length)
    ++Length;
  *this << "0x";
  hex(Bits, Length);
}

template <typename Test>
void Text::escaped(std::string_view String, Test IsPlain) {
  for (size_t I = 0; I != String.size() && !isFull(); ++I) {
    if (IsPlain(String[I], I)) {
      Chars += String[I];
      continue;
    }
    Chars += '\\';
    hex(uint8_t(String[I]), 2);
  }
}

void Text::quoted(std::string_view String) {
  *this << '"';
  escaped(String, [](char C, size_t) {
    return C >= ' ' && C <= '~' && C != '"' && C != '\\';
  });
  *this << '"';
}

void Text::name(std::string_view Name) {
  if (isFull() || Name.empty() || isDigit(Name[0]) ||
      !std::all_of(Name.begin(), Name.end(), isNamePart))
    return quoted(Name);
  *this << Name;
}

void Text::metadataName(std::string_view Name) {
  escaped(Name, [](char C, size_t At) {
    return (isNamePart(C) || C == '$') && (At || !isDigit(C));
  });
}

void Text::padToColumn(size_t Column) {
  if (isFull())
    return;
  size_t Reached = Chars.size() - (Chars.rfind('\n') + 1);
  Chars.append(Reached < Column ? Column - Reached : 1, ' ');
}

} // namespace dxilgen::code
