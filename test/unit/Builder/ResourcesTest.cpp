// Declares and uses each kind of resource.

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

TEST_F(BuilderTest, StagesAgreeOnRegisters) {
  auto Build = [&](unsigned Used, const char *Wanted) {
    ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
    BoundResource All[] = {
        S.texture2D("Rest", Float, {std::nullopt, 0, Binding::Unbounded})[0],
        S.texture2D("First", Float), S.texture2D("Named", Float, {0, 0, 2})[1],
        S.texture2D("Alias", Float, {1}), S.texture2D("Second", Float)};
    auto &E = S.entry("main");
    E.store(S.output(SV::Target, 0, Float), E.load(All[Used], number(E, Int2)));
    expectShader(S, {Wanted});
  };
  Build(1, "First SRV Texture2D 2 0 1");
  Build(4, "Second SRV Texture2D 3 0 1");
  Build(3, "Alias SRV Texture2D 1 0 1");
  Build(0, "Rest SRV Texture2D 4 0");
}

static std::string buildLibrary(LLVMContext &Context) {
  ShaderBuilder S(Context, {{6, 6}, ShaderStage::Library});
  auto *Payload = StructType::create(Context, Type::getFloatTy(Context), "Hit");
  auto Scene = S.constantBuffer(getScene());
  auto Hits = S.structuredBuffer("Hits", Payload, {}, Usage::Writable);
  auto Image = S.texture2D("Image", Float3);
  auto &E = S.entry("Shoot", ShaderStage::RayGeneration);
  Value *Hit = E.CreateAlloca(Payload);
  E.traceRay(S.accelerationStructure("World"),
             {E.member(Scene, {"Lights", 1, "Color"}),
              E.load(Image, E.vector({E.getInt32(0), E.getInt32(1)}))},
             Hit);
  E.store(Hits, 0, E.CreateLoad(Payload, Hit));
  S.entry("Miss", ShaderStage::Miss, Payload);
  return cantFail(S.finish());
}

TEST_F(BuilderTest, ContextLeavesNoTrace) {
  std::string First = buildLibrary(Context);
  Context.getMDKindID("of.the.host");
  StructType *Foreign = StructType::getTypeByName(Context, "Hit");
  EXPECT_EQ(buildLibrary(Context), First);
  EXPECT_EQ(Foreign->getName(), "Hit");

  LLVMContext Used;
  Used.getMDKindID("of.the.host");
  StructType::create(Used, Type::getInt8Ty(Used), "struct.Light");
  EXPECT_EQ(buildLibrary(Used), First);
}

TEST_F(BuilderTest, StringsAndIntegers) {
  std::string Name = "BONES", Member = "Exposure", Array = "Lights";
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
  auto Bones = S.input({Name, 0, Float, {}, /*Rows=*/2});
  auto Scene = S.constantBuffer(getScene());
  auto Lines = S.texture(Name, Kind::Texture1D, Float, {0, 0, 4});
  auto &E = S.entry("main");
  E.store(S.output(std::string("SV_Target"), 0, Float4),
          E.vector({E.load(Bones, nullptr, size_t(1)), E.member(Scene, Member),
                    E.member(Scene, {Array, 2u, "Color", 0}),
                    E.load(Lines[3], 0, 1)}));
  expectShader(S,
               {"(i32 4, i32 0, i32 1, i8 0,", ", i32 7)", ", i32 6)",
                "i8 0, i32 0, i32 3, i1 false)", ", i32 1, i32 0, i32 undef"});
}
