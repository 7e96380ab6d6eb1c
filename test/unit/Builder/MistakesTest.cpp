// Calls the builders wrongly, and goes on as a back end would.

#include "BuilderTest.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using SV = spec::SemanticKind;
using Kind = spec::ResourceKind;

TEST_F(BuilderTest, Mistakes) {
  auto Try = [&](const char *Message,
                 function_ref<void(ShaderBuilder &, EntryBuilder &)> Build,
                 ShaderStage Stage = ShaderStage::Pixel) {
    ShaderBuilder S(Context, {{6, 0}, Stage});
    Build(S, S.entry("main"));
    expectMistake(S, Message);
  };
  Try("input: input 'SV_Target' is not allowed in pixel shaders",
      [](auto &S, auto &E) { E.load(S.input(SV::Target, 0, Float4)); });
  Try("input 'A' repeats A0",
      [](auto &S, auto &) { S.inputs({{"A", 0, Float}, {"A", 0, Float}}); });
  Try("store: the value for output 'SV_Target' must be <4 x float>, not i32",
      [](auto &S, auto &E) {
        E.store(S.output(SV::Target, 0, Float4), E.getInt32(0));
      });
  Try(
      "load: input 'A' needs the index of a vertex",
      [](auto &S, auto &E) { E.load(S.input("A", 0, Float)); },
      ShaderStage::Geometry);
  Try(
      "finish: a geometry shader needs a call of setGeometry()",
      [](auto &, auto &) {}, ShaderStage::Geometry);
  Try(
      "finish: a compute shader needs a call of setGroupSize()",
      [](auto &, auto &) {}, ShaderStage::Compute);
  Try("setGroupSize: it is for compute shaders",
      [](auto &, auto &E) { E.setGroupSize(1); });
  Try("entry: only a library may have several",
      [](auto &S, auto &) { S.entry("other"); });
  Try("sample: the place in Texture2D 'T' must be <2 x float>, not <3 x float>",
      [&](auto &S, auto &E) {
        E.sample(S.texture2D("T", Float4), S.sampler("S"), number(E, Float3));
      });
  Try("store: 'T' is a Texture2D; only a texture or a buffer with Usage",
      [&](auto &S, auto &E) {
        E.store(S.texture2D("T", Float), number(E, UInt2), number(E, Float));
      });
  Try("load: 'T' needs an index", [&](auto &S, auto &E) {
    E.load(S.texture2D("T", Float, {0, 0, 2}), number(E, UInt2));
  });
  Try("texture: 'T' is in the heap, which needs shader model 6.6",
      [](auto &S, auto &) { S.texture2D("T", Float, Binding::heap()); });
  Try("texture: 'T' is of a kind that cannot be written", [](auto &S, auto &) {
    S.texture("T", Kind::TextureCube, Float, {}, Usage::Writable);
  });
  Try("sampler: 'S' is no name, or names another",
      [](auto &S, auto &) { S.sampler("S"), S.sampler("S"); });
  Try("count: 'B' is a RawBuffer with no counter",
      [](auto &S, auto &E) { E.count(S.rawBuffer("B")); });
  Try("member: 'Scene' has no member 'Light'; it has Count, Turn, Lights, "
      "Exposure",
      [](auto &S, auto &E) {
        E.member(S.constantBuffer(getScene()), "Light");
      });
  Try("call: ThreadId is not allowed in pixel shaders",
      [](auto &, auto &E) { E.call(OpCode::ThreadId, E.getInt32(0)); });
  Try("is not bound in full", [&](auto &S, auto &E) {
    S.rootSignature({});
    E.store(S.output(SV::Target, 0, UInt),
            E.member(S.constantBuffer(getScene()), "Count"));
  });
  Try(
      "ShaderBuilder: shader model 6.0 has no mesh shaders",
      [](auto &, auto &) {}, ShaderStage::Mesh);
  Try("a vector of 4 is given for operand 'ax' of Dot3, where there is room "
      "for 3",
      [&](auto &, auto &E) {
        E.call(OpCode::Dot3, {number(E, Float4), number(E, Float2)});
      });
  Try("a vector of 4 is given for operand 'az' of Dot3, where there is room "
      "for 1",
      [&](auto &, auto &E) {
        E.call(OpCode::Dot3, {number(E, Float2), number(E, Float4)});
      });
  Try("operand 'b' of FMax must be <4 x float>, not <2 x float>",
      [&](auto &, auto &E) {
        E.call(OpCode::FMax, {number(E, Float4), number(E, Float2)});
      });
  Try("FMax takes 2 operands",
      [&](auto &, auto &E) { E.call(OpCode::FMax, number(E, Float2)); });
  Try("load: the index -1 is out of range",
      [](auto &S, auto &E) { E.load(S.rawBuffer("B"), -1); });
  Try("'B' cannot be declared: a buffer cannot hold ptr",
      [](auto &S, auto &E) { S.structuredBuffer("B", E.getPtrTy()); });
  Try("pointer: LLVM lays the elements of 'B' out otherwise than HLSL",
      [](auto &S, auto &E) {
        E.pointer(S.structuredBuffer(
                      "B", StructType::get(E.getType(Bool2), E.getFloatTy())),
                  0);
      });
  Try("'M' would mix minimum precision with native 16-bit types",
      [](auto &S, auto &) {
        S.constantBuffer(Layout::buffer(
            "M", {{"a", Layout::scalar(LayoutScalar::Float16)},
                  {"b", Layout::scalar(LayoutScalar::MinFloat16)}}));
      });
}

TEST_F(BuilderTest, WrongCallsHaveTheRightTypes) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
  auto Scene = S.constantBuffer(getScene());
  auto Plain = S.sampler("Plain");
  auto &E = S.entry("main");
  size_t Count = 0;
  auto Expect = [&](Value *V, const char *Type) {
    EXPECT_TRUE(isa<PoisonValue>(V)) << Type;
    EXPECT_EQ(print(V->getType()), Type);
    EXPECT_EQ(S.errors().size(), ++Count) << Type;
  };
  Value *One = number(E, Float), *Four = number(E, Float4);
  Expect(E.call(OpCode::WaveMatch, One), "%dx.types.fouri32");
  Expect(E.call(OpCode::WaveActiveBallot), "%dx.types.fouri32");
  Expect(E.call(OpCode::UAddc, {One, One}), "%dx.types.i32c");
  Expect(E.call(OpCode::BufferLoad, {}, E.getFloatTy()),
         "%dx.types.ResRet.f32");
  Expect(E.call(OpCode::Sin, number(E, Int3)), "<3 x i32>");
  Expect(E.call(OpCode::IsNaN, number(E, Int2)), "<2 x i1>");
  Expect(E.call(OpCode::Dot3, {Four, Four}), "float");
  Expect(E.load(S.input(SV::Target, 0, Float3)), "<3 x float>");
  Expect(E.member(Scene, {"Lights", 3}), "{ i1, <3 x float> }");
  Expect(E.member(Scene, {"Turn", One}), "<2 x float>");
  Expect(E.member(Scene[One], "Exposure"), "float");
  Expect(E.member(S.constantBuffer(getScene()), "Turn"), "[3 x <2 x float>]");
  Expect(E.sample(S.texture2D("Heap", Float4, Binding::heap())[0], Plain, One),
         "<4 x float>");
  Expect(E.load(S.texture("Odd", Kind::Sampler, UInt2), 0), "<2 x i32>");
  Expect(E.load(S.structuredBuffer("", getScene()), 0),
         "{ i32, [3 x <2 x float>], [3 x { i1, <3 x float> }], float }");
  Expect(E.handle({}), "%dx.types.Handle");

  // What follows from a mistake is not reported too.
  Value *Unknown = E.member(Scene, "Missing");
  E.store(S.output(SV::Target, 0, Float4), Unknown);
  E.call(OpCode::Cos, Unknown);
  EXPECT_EQ(S.errors().size(), ++Count);
  std::string All = toString(S.finish().takeError());
  EXPECT_EQ(size_t(count(All, '\n')) + 1, Count);
  EXPECT_TRUE(StringRef(All).starts_with(S.errors()[0].getMessage()));
}

TEST_F(BuilderTest, EveryOperationSurvivesWrongOperands) {
  for (const OpCodeProperty &Op : getOperations()) {
    ShaderBuilder S(Context, {{6, 0}, ShaderStage::Vertex});
    auto &E = S.entry("main");
    Value *Odd[] = {nullptr, number(E, Half3), E.getInt8(1),
                    PoisonValue::get(E.getType(getScene()))};
    for (Value *V : Odd)
      for (Type *Overload :
           {(Type *)nullptr, E.getVoidTy(), E.getType(Bool2)}) {
        Type *Result =
            E.call(Op.Code, SmallVector<Value *>(Op.Operands.size(), V),
                   Overload)
                ->getType();
        if (Op.getResultType().Kind == TypeKind::Struct)
          EXPECT_EQ(Result->getStructName(), Op.getResultType().Name);
        if (Op.getResultType().Kind == TypeKind::ResRet)
          EXPECT_TRUE(Result->isStructTy()) << Op.getName();
      }
    EXPECT_FALSE(S.errors().empty()) << Op.getName();
  }
}

TEST_F(BuilderTest, CallsWithNowhereToGo) {
  auto Try = [&](const char *Message,
                 function_ref<void(ShaderBuilder &, EntryBuilder &)> Move) {
    ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
    auto Scene = S.constantBuffer(getScene());
    auto Out = S.typedBuffer("Out", Float4, {}, Usage::Writable);
    auto &E = S.entry("main");
    Move(S, E);
    E.store(Out, 0, E.load(Out, 1));
    EXPECT_EQ(print(E.member(Scene, "Turn")->getType()), "[3 x <2 x float>]");
    EXPECT_EQ(print(E.call(OpCode::Sin, number(E, Float2))->getType()),
              "<2 x float>");
    E.loop([](LoopBuilder &Loop) { Loop.leave(); });
    expectMistake(S, Message);
  };
  Try("load: the builder has no insertion point",
      [](auto &, auto &E) { E.ClearInsertionPoint(); });
  Try("load: the builder's block has ended already",
      [](auto &, auto &E) { E.CreateRetVoid(); });
  Try("load: finish() was called already",
      [](auto &S, auto &) { cantFail(S.finish()); });
  Module Other("", Context);
  Try("load: the builder's insertion point is not in this shader's module",
      [&](auto &, auto &E) {
        E.SetInsertPoint(BasicBlock::Create(
            Context, "",
            Function::Create(E.getFunction().getFunctionType(),
                             GlobalValue::ExternalLinkage, "", Other)));
      });
}

TEST_F(BuilderTest, Warnings) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
  S.entry("main");
  DIBuilder Debug(S.getModule());
  Debug.createCompileUnit(dwarf::DW_LANG_C, Debug.createFile("", ""), "", false,
                          "", 0);
  Debug.finalize();
  expectShader(S, {});
  EXPECT_EQ(S.warnings().vec(),
            std::vector<std::string>{"the debug information is not valid, so "
                                     "it is dropped: invalid filename"});
}
