// Declares and uses each kind of resource, rightly and wrongly.

#include "BuilderTest.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using SV = spec::SemanticKind;
using Kind = spec::ResourceKind;

TEST_F(BuilderTest, Textures) {
  ShaderBuilder S(Context, {{6, 8}, ShaderStage::Pixel});
  auto Color = S.output(SV::Target, 0, Float4);
  auto Plain = S.sampler("Plain"),
       Shadow = S.sampler("Shadow", {}, spec::SamplerKind::Comparison);
  auto &E = S.entry("main");
  Value *Sum = number(E, Float4), *One = number(E, Float);
  auto Add = [&](Value *V) {
    Sum = E.CreateFAdd(
        Sum, V->getType()->isVectorTy() ? V : E.CreateVectorSplat(4, V));
  };
  for (const spec::ResourceShape &Shape : spec::getResourceShapes()) {
    if (!Shape.HasMips && !Shape.HasSamples)
      continue;
    std::string Name = spec::getName(Shape.Kind);
    auto Read = S.texture(Name, Shape.Kind, Float4);
    Value *Texel =
        number(E, {spec::ComponentType::U32, uint8_t(Shape.Coordinates)});
    Value *Sample = Shape.HasSamples ? E.getInt32(1) : nullptr;
    if (Shape.HasMips)
      Add(E.sample(
          Read, Plain,
          number(E, {spec::ComponentType::F32, uint8_t(Shape.Coordinates)})));
    if (Shape.Classes & spec::maskOf(spec::ResourceClass::UAV))
      E.store(S.texture("RW" + Name, Shape.Kind, Float4, {}, Usage::Writable),
              Texel, E.load(Read, Texel, Sample), Sample);
  }
  auto Depth = S.texture2D("Depth", Float);
  Value *UV = number(E, Float2);
  for (Value *Compare : {static_cast<Value *>(nullptr), One})
    for (SampleOptions O : {SampleOptions{},
                            {One},
                            {number(E, Float, 0)},
                            {nullptr, One},
                            {nullptr, nullptr, UV, UV}}) {
      O.Compare = Compare;
      O.Offset = number(E, Int2);
      Add(E.sample(Depth, Compare ? Shadow : Plain, UV, O));
    }
  E.store(Color, Sum);
  expectShader(S,
               {"TextureCubeArray SRV TextureCubeArray",
                "RWTexture2DMSArray UAV", "; TextureStoreSample(",
                "; SampleBias(", "; SampleLevel(", "; SampleGrad(",
                "; SampleCmp(", "; SampleCmpLevel(", "; SampleCmpLevelZero(",
                "; SampleCmpBias(", "; SampleCmpGrad(", "traits=comparison"});
}

TEST_F(BuilderTest, Buffers) {
  for (uint8_t Minor : {0, 6}) {
    ShaderBuilder S(Context, {{6, Minor}, ShaderStage::Pixel});
    auto *Pair =
        StructType::get(Type::getInt32Ty(Context), Type::getFloatTy(Context));
    auto List = S.structuredBuffer("List", Pair, {3, 1}, Usage::WithCounter);
    auto Pairs = S.structuredBuffer("Pairs", Pair, {0, 0, 4});
    auto Normals =
        S.typedBuffer("Normals", SNorm2, {}, Usage::RasterizerOrdered);
    auto Bytes = S.rawBuffer("Bytes", {}, Usage::GloballyCoherent);
    auto &E = S.entry("main");
    Value *Slot =
        E.CreateAtomicRMW(AtomicRMWInst::Add, E.pointer(Bytes, E.getInt32(4)),
                          E.getInt32(1), {}, AtomicOrdering::Monotonic);
    E.store(List, E.count(List), E.load(Pairs.nonUniform(Slot), Slot));
    E.store(Normals, Slot, number(E, Float2));
    expectShader(S, {"List UAV StructuredBuffer 3 1 1 stride=8 traits=counter",
                     "traits=globally_coherent",
                     "Pairs SRV StructuredBuffer 0 0 4",
                     "format=SNormF32 traits=rasterizer_ordered",
                     "atomicOp=Add", "i1 true)"});
  }
}

TEST_F(BuilderTest, Heap) {
  ShaderBuilder S(Context, {{6, 6}, ShaderStage::Pixel});
  auto Number = S.input("MATERIAL", 0, UInt);
  auto Images = S.texture2D("Images", UNorm4, Binding::heap());
  auto Samplers = S.sampler("Samplers", Binding::heap());
  auto Lists = S.structuredBuffer(
      "Lists", FixedVectorType::get(Type::getFloatTy(Context), 4),
      Binding::heap(), Usage::WithCounter);
  auto &E = S.entry("main");
  auto List = Lists[E.getInt32(7)];
  E.store(List, E.count(List),
          E.sample(Images.nonUniform(E.load(Number)), Samplers[E.getInt32(2)],
                   number(E, Float2)));
  expectShader(
      S,
      {"Features: ResourceDescriptorHeapIndexing,SamplerDescriptorHeapIndexing",
       "{ i32 2, i32 1038 }", "{ i32 36876, i32 16 }"});
}

static Layout getScene() {
  Layout Light = Layout::structure(
      "Light", {{"On", Layout::scalar(LayoutScalar::Bool)},
                {"Color", Layout::vector(LayoutScalar::Float32, 3)}});
  return Layout::buffer("Scene",
                        {{"Count", Layout::scalar(LayoutScalar::UInt32)},
                         {"Turn", Layout::matrix(LayoutScalar::Float32, 2, 3)},
                         {"Lights", Layout::array(Light, 3)},
                         {"Exposure", Layout::scalar(LayoutScalar::Float32)}});
}

TEST_F(BuilderTest, ConstantBufferAndRootSignature) {
  using namespace hlsl::rootsig;
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
  auto Color = S.output(SV::Target, 0, Float4);
  auto Scene = S.constantBuffer(getScene(), {2});
  S.rootSignature({DescriptorTableClause{dxil::ResourceClass::CBuffer,
                                         {RegisterType::BReg, 2}},
                   DescriptorTable{dxbc::ShaderVisibility::Pixel, 1}});
  auto &E = S.entry("main");
  Value *Light = E.member(Scene, {"Lights", E.member(Scene, "Count")});
  Value *Corner = E.member(Scene, {"Turn", E.getInt32(2), E.getInt32(1)});
  E.store(Color,
          E.vector({E.CreateExtractValue(Light, 1),
                    E.CreateSelect(E.CreateExtractValue(Light, 0), Corner,
                                   E.member(Scene, "Exposure"))}));
  expectShader(S,
               {"0 4 Count uint", "16 40 Turn float2x3",
                "64 48 Lights Light[3]", "64 4 On bool", "68 12 Color float3",
                "112 4 Exposure float", "DescriptorTable visibility=Pixel"});
}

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
  Try("store: 'T' is a Texture2D; store() takes", [&](auto &S, auto &E) {
    E.store(S.texture2D("T", Float), number(E, UInt2), number(E, Float));
  });
  Try("load: 'T' needs an i32 index", [&](auto &S, auto &E) {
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
}
