// Reads tokens, declarations and statements.

#include "Compiler.h"

using namespace dxilgen;

void Compiler::fail(const std::string &Cause) const {
  throw CompileError(Line, Cause);
}

/// A mistake that the builder has found is on the line of the last token.
const Token &Compiler::next() {
  if (!B.errors().empty())
    fail(B.errors()[0].Message);
  if (++TokensRead > 10'000'000)
    fail("the program is too long, with its functions expanded");
  const Token &Next = Tokens[Position];
  Position += Next.Kind != Token::End;
  Line = Next.Line;
  return Next;
}

bool Compiler::accept(const char *Text) {
  if (Tokens[Position].Text != Text)
    return false;
  next();
  return true;
}

void Compiler::expect(const char *Text) {
  if (!accept(Text))
    fail(std::string("expected '") + Text + "', not " + next().Text);
}

std::string Compiler::expect(Token::Class Kind, const char *What) {
  const Token &Next = next();
  if (Next.Kind != Kind)
    fail(std::string("expected ") + What + ", not " + Next.Text);
  return Next.Text;
}

//===--- Declarations -----------------------------------------------------===//

std::string Compiler::declareName() {
  std::string Name = expect(Token::Word, "a name");
  bool IsTaken = Buffers.count(Name) || Functions.count(Name);
  for (const LayoutMember &Uniform : Uniforms)
    IsTaken |= Uniform.Name == Name;
  if (IsTaken)
    fail("'" + Name + "' is declared already");
  return Name;
}

/// Buffers get their registers in the order of their declarations.
void Compiler::declareData(const std::string &Role) {
  static const std::map<std::string, unsigned> Lengths = {
      {"float", 1}, {"float2", 2}, {"float3", 3}, {"float4", 4}};
  auto Found = Lengths.find(next().Text);
  if (Found == Lengths.end())
    fail("expected a type, such as float3");
  Layout Type = Found->second == 1
                    ? Layout::scalar(LayoutScalar::Float32)
                    : Layout::vector(LayoutScalar::Float32, Found->second);
  std::string Name = declareName();
  if (Role == "uniform")
    Uniforms.push_back({Name, Type});
  else
    Buffers[Name] = B.structuredBuffer(
        Name, Type, {}, Role == "output" ? Usage::Writable : Usage::ReadOnly);
  expect(";");
}

void Compiler::declareFunction() {
  Function &F = Functions[declareName()];
  expect("(");
  while (!accept(")")) {
    if (!F.Parameters.empty())
      expect(",");
    F.Parameters.push_back(expect(Token::Word, "a parameter"));
  }
  F.Body = Position;
  expect("{");
  for (unsigned Open = 1; Open;) {
    const Token &Next = next();
    if (Next.Kind == Token::End)
      fail("a function does not end");
    Open += (Next.Text == "{") - (Next.Text == "}");
  }
}

std::string Compiler::compile() {
  while (!accept("kernel")) {
    std::string Word = next().Text;
    if (Word == "fn")
      declareFunction();
    else if (Word == "input" || Word == "output" || Word == "uniform")
      declareData(Word);
    else
      fail("expected a declaration or the kernel, not " + Word);
  }
  if (!Uniforms.empty())
    Constants = B.constantBuffer(Layout::buffer("$Globals", Uniforms));

  std::string Threads = expect(Token::Number, "a number of threads");
  if (Threads.size() > 9 || Threads.find('.') != std::string::npos)
    fail("a group cannot have " + Threads + " threads");
  B.entry("main");
  B.setGroupSize(uint32_t(std::stoul(Threads)));
  ThreadNumber = B.cast(
      build::InstKind::UIToFP,
      B.load(B.input(spec::SemanticKind::DispatchThreadID, 0, types::UInt)),
      B.scalarType(types::Float));
  block();
  expect(Token::End, "nothing after the kernel");

  code::Result<std::string> Container = B.finish();
  if (!Container)
    fail(B.errors()[0].Message);
  return std::move(*Container);
}

//===--- Statements -------------------------------------------------------===//

bool Compiler::block() {
  Nesting Guard(*this);
  std::map<std::string, Variable> Outer = Own.Variables;
  bool HasReturned = false;
  expect("{");
  while (!accept("}"))
    HasReturned = statement();
  Own.Variables = std::move(Outer);
  return HasReturned;
}

bool Compiler::statement() {
  if (!B.isOpen())
    fail("nothing leads to " + next().Text);
  if (accept("if")) {
    condition();
    return false;
  }
  if (accept("while")) {
    loop();
    return false;
  }
  bool IsReturn = accept("return");
  if (IsReturn)
    leaveFunction();
  else if (Own.Loops && accept("break"))
    B.leave();
  else if (Own.Loops && accept("continue"))
    B.next();
  else
    assignment();
  expect(";");
  return IsReturn;
}

void Compiler::assignment() {
  bool IsNew = accept("var");
  std::string Name = expect(Token::Word, "a statement");
  bool IsVariable = IsNew || Own.Variables.count(Name);
  if (!IsVariable && !Buffers.count(Name))
    fail("'" + Name + "' is no variable or buffer");
  Value Where = IsVariable ? Value() : index();
  expect("=");
  Value New = expression();
  if (IsNew)
    Own.Variables[Name] = B.variable(New);
  else if (IsVariable)
    B.set(Own.Variables[Name], New);
  else
    B.store(Buffers[Name], Where, New);
}

void Compiler::condition() {
  B.beginIf(expression());
  block();
  if (accept("else")) {
    B.beginElse();
    block();
  }
  B.endIf();
}

void Compiler::loop() {
  B.beginLoop();
  B.beginIf(expression());
  B.beginElse();
  B.leave();
  B.endIf();
  ++Own.Loops;
  block();
  --Own.Loops;
  B.endLoop();
}

void Compiler::leaveFunction() {
  if (!Own.Exit)
    fail("the kernel returns nothing");
  Value Result = expression();
  if (Own.Result)
    B.set(Own.Result, Result);
  else
    Own.Result = B.variable(Result);
  B.branch(Own.Exit);
}
