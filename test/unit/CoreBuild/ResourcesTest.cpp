// Handles, and the operands of accesses. The offsets and the words of
// properties are those that DXC gives for the same HLSL.

#include "BuildTest.h"

namespace dxilgen::build {

/// struct Light { float3 Color; bool IsOn; float2 Size; double Far; };
static Layout getLight() {
  return Layout::structure("Light",
                           {{"Color", Layout::vector(LayoutScalar::Float32, 3)},
                            {"IsOn", Layout::scalar(LayoutScalar::Bool)},
                            {"Size", Layout::vector(LayoutScalar::Float32, 2)},
                            {"Far", Layout::scalar(LayoutScalar::Float64)}});
}

TEST(Resources, HandlesFollowTheShaderModel) {
  for (uint8_t Minor : {0, 6}) {
    Kernel B(Minor);
    B.rawBuffer("Unused", {}, Usage::Writable);
    auto All =
        B.typedBuffer("All", Float2, {std::nullopt, 0, 3}, Usage::Writable);
    B.store(B.at(All, B.Thread, /*IsNonUniform=*/true), B.i32(7),
            B.group({B.f32(1), B.f32(2)}));
    expectText(B, {"add i32 %1, 1",
                   Minor ? "%dx.types.ResBind { i32 1, i32 3, i32 0, i8 1 }, "
                           "i32 %2, i1 true)"
                         : "(i32 57, i8 1, i32 0, i32 %2, i1 true)",
                   Minor ? "%dx.types.ResourceProperties { i32 4106, i32 521 }"
                         : "createHandle(",
                   "i32 7, i32 undef, float 1.000000e+00, float 2.000000e+00, "
                   "float 1.000000e+00, float 1.000000e+00, i8 15)"});
  }
}

TEST(Resources, UnusedOnesAreDropped) {
  Kernel B;
  B.load(B.rawBuffer("Read"), B.Thread);
  B.store(B.rawBuffer("Written", {}, Usage::Writable), B.i32(0), B.Thread);
  code::OpenShader Made = finishAndOpen(B);
  EXPECT_TRUE(Made.Info.Resources[spec::ResourceClass::SRV].empty());
  EXPECT_EQ(Made.Info.Resources[spec::ResourceClass::UAV].size(), 1u);
}

TEST(Resources, ConstantBuffersAreReadByRows) {
  Kernel B;
  auto Scene = B.constantBuffer(
      Layout::buffer("Scene", {{"Scale", Layout::scalar(LayoutScalar::Float32)},
                               {"Lights", Layout::array(getLight(), 4)}}));
  auto Out = B.rawBuffer("Out", {}, Usage::Writable);
  B.store(Out, B.i32(0), B.member(Scene, "Lights[2].Size[1]"));
  B.store(Out, B.i32(8), B.member(Scene, "Lights[].Far", {B.Thread}));
  expectText(B, {"cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 6)",
                 "extractvalue %dx.types.CBufRet.f32 %6, 1",
                 "%8 = mul i32 %5, 2", "%9 = add i32 %8, 2",
                 "cbufferLoadLegacy.f64(i32 59, %dx.types.Handle %2, i32 %9)",
                 "extractvalue %dx.types.CBufRet.f64 %10, 1"});
}

TEST(Resources, StructsMoveInRuns) {
  for (uint8_t Minor : {0, 6}) {
    Kernel B(Minor);
    auto Lights = B.structuredBuffer("Lights", getLight(), {},
                                     Usage::Writable | Usage::WithCounter);
    B.store(Lights, B.count(Lights), B.load(Lights, B.Thread));
    if (Minor)
      expectText(B, {"i32 0, i8 7, i32 4)", "i32 12, i8 1, i32 4)",
                     "i32 16, i8 3, i32 4)", "i32 24, i8 1, i32 8)",
                     "double undef, i8 1, i32 8)", "{ i32 37644, i32 32 }"});
    else
      expectText(B, {"dx.op.makeDouble.f64", "dx.op.splitDouble.f64",
                     "float undef, i8 7)", "i32 undef, i32 undef, i8 3)"});
  }
}

TEST(Resources, WideAtomicsAreRecorded) {
  Kernel B;
  auto Sums = B.structuredBuffer("Sums", Layout::scalar(LayoutScalar::UInt64),
                                 {}, Usage::Writable);
  B.atomic(enums::AtomicBinOpCode::Add, Sums, B.Thread,
           B.constant(B.integerType(64), 1));
  EXPECT_TRUE(finishAndOpen(B)
                  .Info.Resources[spec::ResourceClass::UAV]
                  .at(0)
                  .Has64BitAtomics);
}

TEST(Resources, TheHeapHasNoRecords) {
  Kernel B;
  auto Image = B.at(B.texture2D("Images", Float4, Binding::heap()), B.Thread);
  auto Linear = B.at(B.sampler("Samplers", Binding::heap()), B.i32(3));
  Value Half = B.f32(0.5f);
  B.store(B.rawBuffer("Out", {}, Usage::Writable), B.i32(0),
          B.sample(Image, Linear, B.group({Half, Half}), {.Level = Half}));
  expectText(B, {"(i32 218, i32 3, i1 true, i1 false)", "{ i32 2, i32 1033 }",
                 "float undef, float undef, i32 0, i32 0, i32 undef, float "
                 "5.000000e-01)"});
}

TEST(Resources, MemoryHoldsVectorsAsScalars) {
  Kernel B(6, /*Native16Bit=*/true);
  Value Shared = B.groupShared("Shared", UInt2, 4), Own = B.localArray(Half, 2);
  B.storeItem(Shared, B.Thread, B.group({B.Thread, B.Thread}));
  B.storeItem(Own, B.i32(1), B.real(B.scalarType(Half), 0.1));
  B.syncGroup();
  Value Old =
      B.atomic(AtomicOp::UMax, B.itemAddress(Shared, B.i32(3)), B.Thread);
  B.store(B.rawBuffer("Out", {}, Usage::Writable), B.i32(0),
          B.group({Old, B.loadItem(Own, B.Thread)}));
  expectText(B, {"addrspace(3) global [8 x i32] undef", "alloca [2 x half]",
                 "store half 0xH2E66", "@Shared, i32 0, i32 7), i32 %",
                 "(i32 80, i32 9)", "rawBufferStore.f16"});
}

} // namespace dxilgen::build
