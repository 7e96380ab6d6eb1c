// Respells LLVM 23's tokens for LLVM 22's parser, keeping each on its line.

#include "NewerText.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <array>
#include <map>

using namespace llvm;
using namespace dxilgen;

/// Takes a name, number, keyword, string or mark off \p Rest; empty at the end.
static StringRef takeToken(StringRef &Rest) {
  // Not ltrim, which builds a table of the spaces for each call.
  while ((Rest = Rest.drop_while(isSpace)).starts_with(";"))
    Rest = Rest.substr(Rest.find_first_of("\r\n"));
  auto IsInWord = [](char C) {
    return isAlnum(C) || C == '_' || C == '.' || C == '-' || C == '+' ||
           C == '$' || C == '%' || C == '@' || C == '!' || C == '#';
  };
  size_t Size = Rest.starts_with("\"")
                    ? std::min(Rest.find('"', 1), Rest.size()) + 1
                    : std::max<size_t>(Rest.find_if_not(IsInWord), 1);
  StringRef Token = Rest.take_front(Size);
  Rest = Rest.substr(Size);
  return Token;
}

/// The bits of \p Value, as LLVM 22 writes them.
static std::string spellBits(const APFloat &Value) {
  uint64_t Bits = Value.bitcastToAPInt().getZExtValue();
  if (&Value.getSemantics() == &APFloat::IEEEhalf())
    return "0xH" + utohexstr(Bits, false, 4);
  // A float is written as a double, but converting a NaN would quieten it.
  if (&Value.getSemantics() == &APFloat::IEEEsingle())
    Bits = Value.isNaN()
               ? Bits >> 31 << 63 | 0x7FFULL << 52 | (Bits & 0x7FFFFF) << 29
               : bit_cast<uint64_t>(Value.convertToDouble());
  return "0x" + utohexstr(Bits, false, 16);
}

/// The value of a literal that LLVM 22 would refuse; nothing for other text.
static std::optional<APFloat> readNewLiteral(StringRef Text,
                                             const fltSemantics &Format) {
  unsigned Width = APFloat::getSizeInBits(Format);
  uint64_t Bits;
  if (Text.consume_front("f0x")) {
    if (Text.size() != Width / 4 || Text.getAsInteger(16, Bits))
      return std::nullopt;
    return APFloat(Format, APInt(Width, Bits));
  }
  StringRef Word = Text;
  bool IsNegative = Word.consume_front("-");
  if (IsNegative || Word.consume_front("+")) {
    if (Word == "inf")
      return APFloat::getInf(Format, IsNegative);
    if (Word == "qnan")
      return APFloat::getQNaN(Format, IsNegative);
    bool Signals = Word.consume_front("snan(0x");
    if ((Signals || Word.consume_front("nan(0x")) && Word.consume_back(")") &&
        !Word.getAsInteger(16, Bits) &&
        isUIntN(APFloat::semanticsPrecision(Format) - 2, Bits)) {
      APInt Payload(64, Bits);
      return Signals ? APFloat::getSNaN(Format, IsNegative, &Payload)
                     : APFloat::getQNaN(Format, IsNegative, &Payload);
    }
  }
  if (Word.empty() || !isDigit(Word[0]) || !Word.contains('.'))
    return std::nullopt;
  APFloat Value(Format);
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Text, APFloat::rmNearestTiesToEven));
  if (!Status || *Status & APFloat::opOverflow ||
      (!Word.starts_with("0x") && (*Status == APFloat::opOK || Width == 64)))
    return std::nullopt;
  return Value;
}

namespace {

class Bridge {
public:
  Bridge(StringRef Text, LLVMContext &Context)
      : Text(Text), Rest(Text), Context(Context) {}

  BridgedText run() {
    for (StringRef Token = takeToken(Rest); !Token.empty();
         Token = takeToken(Rest)) {
      visit(Token);
      Before = {Token, Before[0], Before[1]};
    }
    replaceDataLayout();
    const char *Done = Text.begin();
    for (auto &[Start, Edit] : Edits) {
      Result.Text.append(Done, Start).append(Edit.second);
      Done = Start + Edit.first;
    }
    if (!Edits.empty())
      Result.Text.append(Done, Text.end());
    return std::move(Result);
  }

private:
  void replace(StringRef Old, std::string New) {
    Edits[Old.begin()] = {Old.size(), std::move(New)};
  }

  void visit(StringRef Token) {
    if (Token[0] == '%' || Token[0] == '@' || Token[0] == '!')
      return;
    if (Rest.starts_with(":")) {
      // A label, a field of metadata, or a place in memory(...).
      if (Token == "target_mem" && (Before[0] == "," || Before[0] == "("))
        replace(Token, "target_mem0");
      return;
    }
    if (Before[0] == "=" && Before[1] == "datalayout" && Token[0] == '"')
      Layout = Token.drop_front().drop_back(Token.size() > 1);
    if (Before[0] == "x" && Before[2] == "<")
      Vectors.insert({Before[1], Token});

    if (Token == "half")
      Format = &APFloat::IEEEhalf();
    else if (Token == "float")
      Format = &APFloat::IEEEsingle();
    else if (Token == "double")
      Format = &APFloat::IEEEdouble();
    else if (Token == "bfloat" || Token.ends_with("fp128") ||
             Token == "x86_fp80")
      Format = nullptr;
    else if (Token == "uitofp" || Token == "sitofp")
      dropFastMathFlags();
    else if (Format)
      visitLiteral(Token);
  }

  void dropFastMathFlags() {
    for (StringRef Ahead = Rest;;) {
      StringRef Flag = takeToken(Ahead);
      if (is_contained({"fast", "reassoc", "nnan", "ninf", "nsz", "arcp",
                        "contract", "afn"},
                       Flag))
        replace(Flag, std::string(Flag.size(), ' '));
      else if (Flag != "nneg")
        return;
    }
  }

  void visitLiteral(StringRef Token) {
    // A NaN has its payload in brackets.
    size_t Payload = Token.ends_with("nan") && Rest.starts_with("(")
                         ? Rest.take_front(24).find(')') + 1
                         : 0;
    Token = StringRef(Token.begin(), Token.size() + Payload);
    if (std::optional<APFloat> Value = readNewLiteral(Token, *Format)) {
      replace(Token, spellBits(*Value));
      Rest = Rest.drop_front(Payload);
    }
  }

  Type *getScalar(StringRef Name) {
    unsigned Bits;
    if (Name.consume_front("i") && !Name.getAsInteger(10, Bits) && Bits &&
        Bits <= IntegerType::MAX_INT_BITS)
      return IntegerType::get(Context, Bits);
    return StringSwitch<Type *>(Name)
        .Case("half", Type::getHalfTy(Context))
        .Case("float", Type::getFloatTy(Context))
        .Case("double", Type::getDoubleTy(Context))
        .Default(nullptr);
  }

  void replaceDataLayout() {
    SmallVector<StringRef> Parts(split(Layout, '-'));
    if (!is_contained(Parts, "ve") || Layout.contains('\n'))
      return;
    erase(Parts, "ve");
    std::string New = join(Parts, "-");
    Result.ElementAligned = true;
    for (StringRef Part : Parts)
      if (uint32_t Bits;
          Part.consume_front("v") && !Part.consumeInteger(10, Bits))
        Result.Exceptions.insert(Bits);

    // The least alignment of each width, so that no vector is padded.
    std::map<uint64_t, uint64_t> Least;
    std::optional<DataLayout> DL = expectedToOptional(DataLayout::parse(New));
    for (auto [Digits, Name] : Vectors) {
      uint32_t Count;
      Type *Scalar = getScalar(Name);
      if (!DL || !Scalar || Digits.getAsInteger(10, Count))
        continue;
      uint64_t Bits = uint64_t(Count) * Scalar->getScalarSizeInBits();
      uint64_t Own = 8 * DL->getABITypeAlign(Scalar).value();
      if (Bits && isUInt<24>(Bits) && !Result.Exceptions.contains(Bits))
        Least[Bits] = std::min(Least.try_emplace(Bits, Own).first->second, Own);
    }
    for (auto [Bits, Alignment] : Least)
      New +=
          (New.empty() ? "v" : "-v") + utostr(Bits) + ":" + utostr(Alignment);
    replace(Layout, New);
  }

  StringRef Text, Rest, Layout;
  LLVMContext &Context;
  /// The last three tokens, the latest first.
  std::array<StringRef, 3> Before;
  /// Of the floating-point type named last, which is that of the next literal.
  const fltSemantics *Format = nullptr;
  /// The count and the element of each vector type.
  SmallSetVector<std::pair<StringRef, StringRef>, 8> Vectors;
  /// By where they start: the length of the old text, and the new.
  std::map<const char *, std::pair<size_t, std::string>> Edits;
  BridgedText Result;
};

} // namespace

BridgedText dxilgen::bridgeNewerText(StringRef Text, LLVMContext &Context) {
  return Bridge(Text, Context).run();
}
