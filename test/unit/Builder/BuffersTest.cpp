// Shaders that compute. test/data/builder has the same in HLSL, and the results
// that lit/builder checks.

#include "BuilderTest.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using Scalar = LayoutScalar;

static EntryBuilder &addKernel(ShaderBuilder &S) {
  EntryBuilder &E = S.entry("main");
  E.setGroupSize(1);
  return E;
}

TEST_F(BuilderTest, Vertices) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Compute});
  auto &E = addKernel(S);
  auto *Vertex = StructType::create(
      {E.getType(Float3), E.getType(Float2), E.getType(Float4)}, "Vertex");
  auto In = S.structuredBuffer("In", Vertex);
  auto Out = S.structuredBuffer("Out", Vertex, {}, Usage::Writable);
  E.store(Out, 0, E.load(In, 1));
  E.CreateStore(E.member(In, {0, 1}),
                E.CreateStructGEP(Vertex, E.pointer(Out, 1), 1));
  E.setMember(Out, {1, 2},
              E.CreateLoad(E.getType(Float4),
                           E.CreateStructGEP(Vertex, E.pointer(In, 0), 2)));
  expectShader(S, {"stride=36", "0 36 h Vertex", "12 8 member1 float2",
                   "20 16 member2 float4"});
}

TEST_F(BuilderTest, MixedWidths) {
  ShaderBuilder S(Context,
                  {{6, 2}, ShaderStage::Compute, /*Native16Bit=*/true});
  auto &E = addKernel(S);
  auto *Item =
      StructType::get(E.getInt16Ty(), E.getType(Short4), E.getType(Bool2),
                      FixedVectorType::get(E.getInt64Ty(), 2), E.getInt16Ty());
  auto Items = S.structuredBuffer("Items", Item, {}, Usage::Writable);
  E.store(Items, 1, E.load(Items, 0));
  expectShader(S, {"stride=48", "2 8 member1 int16_t4", "12 8 member2 bool2",
                   "24 16 member3 int64_t2"});
}

static Layout getLight() {
  Layout Word = Layout::scalar(Scalar::UInt32);
  Layout Flags = Layout::structure(
      "Flags", {{"kind", Word, std::nullopt, 3},
                {"bias", Layout::scalar(Scalar::Int32), std::nullopt, 5},
                {"rest", Word, std::nullopt, 20}});
  return Layout::structure("Light",
                           {{"on", Layout::scalar(Scalar::Bool)},
                            {"color", Layout::vector(Scalar::Float32, 3)},
                            {"flags", Flags},
                            {"turn", Layout::matrix(Scalar::Float32, 2, 2)},
                            {"counts", Layout::array(Word, 2)}});
}

TEST_F(BuilderTest, Lights) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Compute});
  auto First = S.constantBuffer("First", getLight());
  auto Second =
      S.constantBuffer("Second", getLight().repack(LayoutPacking::Tight));
  auto Lights = S.structuredBuffer("Lights", getLight(), {}, Usage::Writable);
  auto Numbers = S.structuredBuffer("Numbers", Layout::scalar(Scalar::Int32),
                                    {}, Usage::Writable);
  auto &E = addKernel(S);
  E.store(Lights, 0, E.member(First, {}));
  E.setMember(Lights, {1, "flags", "bias"},
              E.member(Second, {"flags", "bias"}));
  E.CreateStore(E.member(Second, {"counts", 1}),
                E.memberPointer(Lights, {1, "counts", 1}));
  for (auto [I, Name] : enumerate(ArrayRef<StringRef>{"kind", "bias", "rest"}))
    E.store(Numbers, I, E.member(Second, {"flags", Name}));
  expectShader(S, {"First CBV CBuffer 0 0 1 size=84",
                   "Second CBV CBuffer 1 0 1 size=84", "stride=44",
                   "0 44 h Light\n", "20 16 turn float2x2",
                   "32 24 turn float2x2", "16 4 flags Flags\n"});
}

TEST_F(BuilderTest, MinimumPrecision) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Compute});
  auto Small = S.constantBuffer(
      Layout::buffer("Small", {{"wide", Layout::scalar(Scalar::Float32)},
                               {"a", Layout::vector(Scalar::MinFloat16, 2)},
                               {"b", Layout::scalar(Scalar::MinInt16)},
                               {"c", Layout::scalar(Scalar::MinUInt16)}}));
  auto Out = S.rawBuffer("Out", {}, Usage::Writable);
  auto &E = addKernel(S);
  E.store(Out, 0, E.member(Small, {}));
  expectShader(S,
               {"16 8 a min16float2", "24 4 b min16int", "28 4 c min16uint"});
}

TEST_F(BuilderTest, RawBuffers) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Compute});
  auto In = S.rawBuffer("In");
  auto Out = S.rawBuffer("Out", {}, Usage::Writable);
  auto &E = addKernel(S);
  Value *At = E.load(In, 0);
  E.store(Out, At,
          E.load(StructType::get(E.getType(UInt3), E.getType(UInt2)), In, 4));
  E.store(Out, 0, E.load(E.getType(Bool2), In, 20));
  expectShader(S, {});
}

TEST_F(BuilderTest, Lanes) {
  for (uint8_t Minor : {0, 9}) {
    ShaderBuilder S(Context, {{6, Minor}, ShaderStage::Compute});
    auto Data = S.typedBuffer("Data", Float4, {}, Usage::Writable);
    auto &E = addKernel(S);
    Value *V = E.load(Data, 0), *Three = E.CreateShuffleVector(V, {0, 1, 2});
    Value *Dot = E.call(OpCode::Dot3, {Three, E.CreateShuffleVector(V, {3, 2}),
                                       number(E, Float, 2)});
    E.store(Data, 1, E.call(OpCode::FMad, {E.call(OpCode::FAbs, V), V, Dot}));
    Value *Bits = E.call(OpCode::Countbits, E.CreateFPToSI(V, E.getType(Int4)));
    E.store(Data, 2, E.CreateUIToFP(Bits, V->getType()));
    expectShader(S, {Minor ? "@dx.op.tertiary.v4f32" : "@dx.op.tertiary.f32"});
  }
}
