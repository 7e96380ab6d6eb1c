#include "BuilderTest.h"

using namespace llvm;
using namespace dxilgen;

TEST_F(BuilderTest, KeepsLinesAndVariables) {
  ShaderBuilder S(Context, {{6, 6}, ShaderStage::Pixel});
  auto UV = S.input("TEXCOORD", 0, types::Float2);
  auto Color = S.output(spec::SemanticKind::Target, 0, types::Float2);
  S.embedSource("a.tiny", "the text");
  auto &E = S.entry("main");
  Type *Pair = E.getType(types::Float2);
  auto &Twice = S.function("twice", FunctionType::get(Pair, {Pair}, false));
  Twice.setLocation("b.tiny", 9, 2);
  Value *Given = Twice.getFunction().getArg(0);
  Twice.name(Given, "given", types::Float2);
  Twice.CreateRet(Twice.CreateFAdd(Given, Given));
  // The call has no location of its own.
  Value *Doubled = E.CreateCall(&Twice.getFunction(), E.load(UV));
  E.setLocation("a.tiny", 3, 1);
  Value *Sum = E.CreateAlloca(Pair);
  E.name(Sum, "sum", types::Float2);
  E.CreateStore(E.call(OpCode::Sin, Doubled), Sum);
  E.setLocation("a.tiny", 4, 1);
  E.store(Color, E.CreateLoad(Pair, Sum));
  expectShader(S, {"!DILocation(line: 9, column: 2, scope: !",
                   "inlinedAt: ", "!DILocation(line: 4, column: 1",
                   R"(name: "given")", R"(name: "sum")", "#dbg_value(float %",
                   "(DW_OP_LLVM_fragment, 32, 32)",
                   R"(!{!"a.tiny", !"the text"})"});
  EXPECT_TRUE(S.warnings().empty());
}

TEST_F(BuilderTest, NamesOnlyWhatHasTheType) {
  ShaderBuilder S(Context, {{6, 6}, ShaderStage::Pixel});
  auto &E = S.entry("main");
  E.setLocation("a.tiny", 3, 1);
  E.name(E.getInt32(1), "one", types::Float);
  expectMistake(S, "a.tiny:3:1: in function 'main': name: 'one' is neither of");
}
