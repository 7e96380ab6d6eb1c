// A compiler of one pass, with no tree and no types of its own: the builder's
// values are floats, vectors or conditions, and it checks how they are used.
//
//   program    = { ("input" | "output" | "uniform") type NAME ";" | function }
//                "kernel" THREADS block
//   type       = "float" | "float2" | "float3" | "float4"
//   function   = "fn" NAME "(" [ NAME { "," NAME } ] ")" block
//   block      = "{" { statement } "}"
//   statement  = [ "var" ] NAME "=" expression ";"
//              | NAME "[" expression "]" "=" expression ";"
//              | "if" expression block [ "else" block ]
//              | "while" expression block
//              | "break" ";" | "continue" ";" | "return" expression ";"
//
// Expressions have `or`, `and`, comparisons, + - * /, swizzles such as `.yx`,
// calls, and elements of buffers. `id` is the thread's number.

#ifndef TINY_COMPILER_H
#define TINY_COMPILER_H

#include "Lexer.h"
#include "dxilgen/Core/Build/Builder.h"
#include <map>

class Compiler {
public:
  explicit Compiler(const std::string &Source) : Tokens(split(Source)) {}
  /// Gives a compute shader's container, or throws a CompileError.
  std::string compile();

private:
  using Value = dxilgen::build::Value;
  using Variable = dxilgen::build::Variable;

  /// Drivers want no calls, so a function's tokens are compiled at each.
  struct Function {
    std::vector<std::string> Parameters;
    size_t Body;
  };
  /// The kernel, or one call of a function.
  struct Frame {
    std::map<std::string, Variable> Variables;
    unsigned Loops = 0;
    dxilgen::build::Block Exit;
    Variable Result;
  };
  /// Refuses a program that would use up the stack, as recursion does.
  struct Nesting {
    explicit Nesting(Compiler &C) : C(C) {
      if (++C.Depth > 100)
        C.fail("the program nests too deeply, or a function calls itself");
    }
    Nesting(const Nesting &) = delete;
    ~Nesting() { --C.Depth; }
    Compiler &C;
  };

  [[noreturn]] void fail(const std::string &Cause) const;
  const Token &next();
  bool accept(const char *Text);
  void expect(const char *Text);
  std::string expect(Token::Class Kind, const char *What);

  void declareData(const std::string &Role);
  void declareFunction();
  std::string declareName();
  /// These two return whether the last statement was a `return`.
  bool block();
  bool statement();
  void assignment();
  void condition();
  void loop();
  void leaveFunction();

  Value expression(unsigned Level = 0);
  Value operand();
  Value number();
  Value named(const std::string &Name);
  Value swizzle(Value Vector);
  Value index();
  Value call(const std::string &Name);
  Value expand(const Function &F, const std::vector<Value> &Arguments);

  std::vector<Token> Tokens;
  size_t Position = 0, TokensRead = 0;
  unsigned Line = 1, Depth = 0;

  dxilgen::build::Builder B{{{6, 0}, dxilgen::ShaderStage::Compute}};
  std::map<std::string, dxilgen::build::Resource> Buffers;
  std::map<std::string, Function> Functions;
  std::vector<dxilgen::LayoutMember> Uniforms;
  dxilgen::build::Resource Constants;
  Value ThreadNumber;
  Frame Own;
};

#endif
