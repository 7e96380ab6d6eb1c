// Compiles expressions.

#include "Compiler.h"
#include <cstdlib>
#include <utility>

using namespace dxilgen;
using build::InstKind;
using build::Predicate;

namespace {

struct Operator {
  const char *Sign;
  /// Higher levels bind more tightly.
  unsigned Level;
  InstKind Kind;
  Predicate Test = {};
};

} // namespace

constexpr unsigned OperandLevel = 5;
constexpr Operator Operators[] = {{"or", 0, InstKind::Or},
                                  {"and", 1, InstKind::And},
                                  {"<", 2, InstKind::FCmp, Predicate::OLT},
                                  {"<=", 2, InstKind::FCmp, Predicate::OLE},
                                  {">", 2, InstKind::FCmp, Predicate::OGT},
                                  {">=", 2, InstKind::FCmp, Predicate::OGE},
                                  {"==", 2, InstKind::FCmp, Predicate::OEQ},
                                  {"!=", 2, InstKind::FCmp, Predicate::FUNE},
                                  {"+", 3, InstKind::FAdd},
                                  {"-", 3, InstKind::FSub},
                                  {"*", 4, InstKind::FMul},
                                  {"/", 4, InstKind::FDiv}};

build::Value Compiler::expression(unsigned Level) {
  if (Level == OperandLevel)
    return operand();
  Value Left = expression(Level + 1);
  for (;;) {
    const Operator *Found = nullptr;
    for (const Operator &Each : Operators)
      if (!Found && Each.Level == Level && accept(Each.Sign))
        Found = &Each;
    if (!Found)
      return Left;
    Value Right = expression(Level + 1);
    Left = Found->Kind == InstKind::FCmp ? B.compare(Found->Test, Left, Right)
                                         : B.binary(Found->Kind, Left, Right);
  }
}

build::Value Compiler::operand() {
  Nesting Guard(*this);
  if (accept("-")) {
    Value Negated = operand();
    return B.sub(B.f32(-0.0f), Negated);
  }
  Value Result;
  if (accept("(")) {
    Result = expression();
    expect(")");
  } else if (Tokens[Position].Kind == Token::Number) {
    Result = number();
  } else {
    Result = named(expect(Token::Word, "an expression"));
  }
  while (accept("."))
    Result = swizzle(Result);
  return Result;
}

build::Value Compiler::number() {
  const std::string &Text = next().Text;
  char *End = nullptr;
  float Number = std::strtof(Text.c_str(), &End);
  if (*End)
    fail(Text + " is no number");
  return B.f32(Number);
}

build::Value Compiler::named(const std::string &Name) {
  if (accept("("))
    return call(Name);
  if (Own.Variables.count(Name))
    return B.get(Own.Variables[Name]);
  if (Buffers.count(Name))
    return B.load(Buffers[Name], index());
  for (const LayoutMember &Uniform : Uniforms)
    if (Uniform.Name == Name)
      return B.member(Constants, Name);
  if (Name != "id")
    fail("'" + Name + "' is not declared");
  return ThreadNumber;
}

build::Value Compiler::swizzle(Value Vector) {
  std::vector<Value> Lanes;
  for (char Letter : expect(Token::Word, "a swizzle")) {
    size_t Lane = std::string("xyzw").find(Letter);
    if (Lane >= B.countLanes(Vector))
      fail(std::string("the value has no ") + Letter);
    Lanes.push_back(B.lanes(Vector, uint32_t(Lane)));
  }
  return B.group(Lanes);
}

build::Value Compiler::index() {
  expect("[");
  Value Index = expression();
  expect("]");
  return B.cast(InstKind::FPToUI, Index, B.integerType(32));
}

build::Value Compiler::call(const std::string &Name) {
  static const std::map<std::string, OpCode> Operations = {
      {"abs", OpCode::FAbs},  {"cos", OpCode::Cos},
      {"exp2", OpCode::Exp},  {"floor", OpCode::Round_ni},
      {"fract", OpCode::Frc}, {"log2", OpCode::Log},
      {"max", OpCode::FMax},  {"min", OpCode::FMin},
      {"sin", OpCode::Sin},   {"sqrt", OpCode::Sqrt}};
  std::vector<Value> Arguments;
  while (!accept(")")) {
    if (!Arguments.empty())
      expect(",");
    Arguments.push_back(expression());
  }
  if (Functions.count(Name))
    return expand(Functions[Name], Arguments);
  if (Operations.count(Name))
    return B.call(Operations.at(Name), Arguments);
  if (Name == "vec")
    return B.group(Arguments);
  if (Name != "dot" || Arguments.empty())
    fail("there is no function '" + Name + "' for these arguments");
  uint32_t Length = B.countLanes(Arguments[0]);
  return B.call(Length == 2   ? OpCode::Dot2
                : Length == 3 ? OpCode::Dot3
                              : OpCode::Dot4,
                Arguments);
}

build::Value Compiler::expand(const Function &F,
                              const std::vector<Value> &Arguments) {
  if (Arguments.size() != F.Parameters.size())
    fail("the function takes " + std::to_string(F.Parameters.size()) +
         " arguments");
  Frame Caller = std::exchange(Own, {});
  size_t Rest = std::exchange(Position, F.Body);
  for (size_t I = 0; I != Arguments.size(); ++I)
    Own.Variables[F.Parameters[I]] = B.variable(Arguments[I]);
  Own.Exit = B.block();
  if (!block())
    fail("a function must end with a return");
  B.seal(Own.Exit);
  B.enter(Own.Exit);
  Value Result = B.get(Own.Result);
  Own = std::move(Caller);
  Position = Rest;
  return Result;
}
