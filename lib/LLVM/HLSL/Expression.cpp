// Evaluates the integer expressions of #if lines, array sizes and constants.
//
// A result that would depend on wrapping round is unknown, never guessed.

#include "Source.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace dxilgen::hlsl;

static unsigned precedenceOf(StringRef Operator) {
  return StringSwitch<unsigned>(Operator)
      .Case("||", 1)
      .Case("&&", 2)
      .Case("|", 3)
      .Case("^", 4)
      .Case("&", 5)
      .Cases({"==", "!="}, 6)
      .Cases({"<", ">", "<=", ">="}, 7)
      .Cases({"<<", ">>"}, 8)
      .Cases({"+", "-"}, 9)
      .Cases({"*", "/", "%"}, 10)
      .Default(0);
}

static std::optional<bool> compare(StringRef Operator, int64_t A, int64_t B) {
  return StringSwitch<std::optional<bool>>(Operator)
      .Case("==", A == B)
      .Case("!=", A != B)
      .Case("<", A < B)
      .Case(">", A > B)
      .Case("<=", A <= B)
      .Case(">=", A >= B)
      .Default(std::nullopt);
}

/// Nothing if the result overflows or is not defined.
static std::optional<int64_t> compute(StringRef Operator, int64_t A, int64_t B,
                                      int64_t Bits) {
  int64_t Result = 0;
  bool Undefined = false;
  switch (Operator.front()) {
  case '|':
    return A | B;
  case '^':
    return A ^ B;
  case '&':
    return A & B;
  case '+':
    Undefined = AddOverflow(A, B, Result);
    break;
  case '-':
    Undefined = SubOverflow(A, B, Result);
    break;
  case '*':
    Undefined = MulOverflow(A, B, Result);
    break;
  case '/':
  case '%':
    if (B == 0 || (A == INT64_MIN && B == -1))
      return std::nullopt;
    return Operator == "/" ? A / B : A % B;
  default:
    if (B < 0 || B >= Bits)
      return std::nullopt;
    if (Operator == ">>")
      return A >> B;
    Undefined = MulOverflow(A, int64_t(1) << B, Result);
  }
  return Undefined ? std::nullopt : std::optional(Result);
}

namespace {

class Evaluator {
public:
  Evaluator(Sources &Input, ArrayRef<Token> Tokens, const char *Place,
            Arithmetic Kind, function_ref<Constant(ArrayRef<Token>)> LookUp)
      : Input(Input), Rest(Tokens), Place(Place),
        InShader(Kind == Arithmetic::Shader), LookUp(LookUp) {}

  Constant run() {
    Constant Result = readConditional(0);
    // An unknown name says more than the parenthesis that follows it.
    if (!Rest.empty() && !Result.Unknown)
      return malformed();
    return Malformed && !Result.Unknown ? Constant{0, false, Malformed}
                                        : Result;
  }

private:
  bool consume(StringRef Text) {
    if (Rest.empty() || !Rest.front().is(Text))
      return false;
    Place = Rest.consume_front().Place;
    return true;
  }

  Constant unknown(const Twine &Reason) {
    return {0, false, Input.makeProblem(Place, Reason)};
  }

  Constant malformed() {
    if (!Malformed && Rest.empty())
      Malformed = unknown("the expression is incomplete").Unknown;
    else if (!Malformed)
      Malformed = Input.makeProblem(Rest.front().Place,
                                    "cannot evaluate " + Rest[0].describe() +
                                        " in an integer expression");
    Rest = {};
    return {0, false, Malformed};
  }

  Constant inRange(std::optional<int64_t> Value, bool IsUnsigned) {
    if (!Value || (IsUnsigned && *Value < 0) ||
        (InShader && !(IsUnsigned ? isUInt<32>(*Value) : isInt<32>(*Value))))
      return unknown("the arithmetic overflows or divides by zero");
    return {*Value, IsUnsigned};
  }

  Constant readConditional(unsigned Depth) {
    Constant Condition = readBinary(1, Depth);
    if (!consume("?"))
      return Condition;
    Constant Then = readConditional(Depth + 1);
    if (!consume(":"))
      return malformed();
    Constant Else = readConditional(Depth + 1);
    if (Condition.Unknown)
      return Condition;
    Constant Chosen = Condition.Value ? Then : Else;
    if (Chosen.Unknown)
      return Chosen;
    return inRange(Chosen.Value, Then.IsUnsigned || Else.IsUnsigned);
  }

  Constant readBinary(unsigned Lowest, unsigned Depth) {
    Constant Left = readUnary(Depth);
    while (!Rest.empty()) {
      bool IsShift = Rest.size() > 1 && Rest[0].is(">") && Rest[1].is(">") &&
                     !Rest[1].FollowsSpace;
      StringRef Operator = IsShift ? ">>" : Rest[0].Text;
      unsigned Precedence = precedenceOf(Operator);
      if (Precedence < Lowest)
        break;
      Rest = Rest.drop_front(IsShift ? 2 : 1);
      Left = apply(Operator, Left, readBinary(Precedence + 1, Depth + 1));
    }
    return Left;
  }

  Constant apply(StringRef Operator, Constant A, Constant B) {
    bool IsLogical = Operator == "&&" || Operator == "||";
    if (IsLogical && !A.Unknown && (A.Value != 0) == (Operator == "||"))
      return {A.Value != 0};
    if (A.Unknown || B.Unknown)
      return A.Unknown ? A : B;
    if (IsLogical)
      return {B.Value != 0};
    bool IsShift = Operator == "<<" || Operator == ">>";
    bool IsUnsigned = A.IsUnsigned || (B.IsUnsigned && !IsShift);
    if (IsUnsigned && (A.Value < 0 || B.Value < 0))
      return unknown("a negative number meets an unsigned one");
    if (std::optional<bool> Holds = compare(Operator, A.Value, B.Value))
      return {*Holds};
    return inRange(compute(Operator, A.Value, B.Value, InShader ? 32 : 63),
                   IsUnsigned);
  }

  bool isIntegerType(size_t Index) const {
    return InShader && Index < Rest.size() &&
           is_contained({"int", "int32_t", "uint", "uint32_t", "dword"},
                        Rest[Index].Text);
  }

  Constant readUnary(unsigned Depth) {
    if (Rest.empty() || !Input.checkDepth(Place, Depth, "expressions"))
      return malformed();
    Place = Rest.front().Place;
    for (StringRef Operator : {"+", "-", "!", "~"}) {
      if (!consume(Operator))
        continue;
      Constant A = readUnary(Depth + 1);
      if (A.Unknown || Operator == "+")
        return A;
      if (Operator == "~")
        return inRange(~A.Value, A.IsUnsigned);
      return apply(Operator == "!" ? "==" : "-", {0}, A);
    }

    bool IsCast = Rest[0].is("(") && isIntegerType(1) && Rest.size() > 2 &&
                  Rest[2].is(")");
    if (IsCast || isIntegerType(0)) {
      bool IsUnsigned = !Rest[IsCast].Text.starts_with("int");
      Rest = Rest.drop_front(IsCast ? 3 : 1);
      Constant A = readUnary(Depth + 1);
      return A.Unknown ? A : inRange(A.Value, IsUnsigned);
    }
    if (consume("(")) {
      Constant Inner = readConditional(Depth + 1);
      if (consume(")"))
        return Inner;
      Constant Bad = malformed();
      return Inner.Unknown ? Inner : Bad;
    }
    if (InShader && Rest[0].is("sizeof"))
      return readSizeOf();
    if (consume("true"))
      return {1};
    if (consume("false"))
      return {0};
    return Rest[0].TokenKind == Token::Number ? readNumber() : readName();
  }

  Constant readSizeOf() {
    size_t Size = 1;
    for (int Open = 0; Size == 1 || Open > 0; ++Size) {
      if (Size == Rest.size())
        return Rest = {}, malformed();
      Open += Rest[Size].is("(") - Rest[Size].is(")");
    }
    if (Size == 3 || !Input.spend(Place, Size))
      return malformed();
    ArrayRef<Token> Whole = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return LookUp(Whole);
  }

  Constant readNumber() {
    StringRef Text = Rest.consume_front().Text;
    StringRef Digits = Text.rtrim("uUlL");
    int64_t Value;
    if (Digits.getAsInteger(0, Value))
      return unknown("'" + Text + "' is not an integer of at most 63 bits");
    return {Value, Text.contains_insensitive('u')};
  }

  Constant readName() {
    size_t Size = Rest[0].is("::");
    while (Size + 1 < Rest.size() && Rest[Size].isName() &&
           Rest[Size + 1].is("::"))
      Size += 2;
    if (Size == Rest.size() || !Rest[Size].isName())
      return malformed();
    ArrayRef<Token> Name = Rest.take_front(Size + 1);
    Rest = Rest.drop_front(Size + 1);
    return LookUp(Name);
  }

  Sources &Input;
  ArrayRef<Token> Rest;
  const char *Place;
  bool InShader;
  function_ref<Constant(ArrayRef<Token>)> LookUp;
  const Problem *Malformed = nullptr;
};

} // namespace

Constant
dxilgen::hlsl::evaluate(Sources &Input, ArrayRef<Token> Tokens,
                        const char *Place, Arithmetic Kind,
                        function_ref<Constant(ArrayRef<Token>)> LookUp) {
  return Evaluator(Input, Tokens, Place, Kind, LookUp).run();
}
