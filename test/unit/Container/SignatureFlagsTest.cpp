// The flags that DXC v1.9.2607 gives a shader with one system value.

#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxilgen;
using spec::SemanticKind;
using spec::SignatureKind;

namespace {

uint64_t getFlags(SemanticKind Semantic, ShaderStage Stage,
                  SignatureKind Side) {
  LLVMContext Context;
  Module M("", Context);
  ModuleInfo Info;
  Info.Target = {{6, 5}, Stage};
  Info.Validator = DXILVersion{1, 9};
  EntryPoint &Entry = Info.Entries.emplace_back();
  Entry.Function = Info.refer(
      *Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                        Function::ExternalLinkage, "main", M));
  Entry.Stage = Stage;
  Entry[Side].emplace_back().Kind = Semantic;
  return cantFail(computeShaderFlags(M, Info));
}

constexpr SignatureKind In = SignatureKind::Input, Out = SignatureKind::Output;

TEST(SignatureFlags, OfArrayIndicesAreForStagesThatOnceLackedThem) {
  for (SemanticKind Index : {SemanticKind::ViewPortArrayIndex,
                             SemanticKind::RenderTargetArrayIndex}) {
    EXPECT_EQ(getFlags(Index, ShaderStage::Vertex, Out), 0x200u);
    for (ShaderStage Stage : {ShaderStage::Hull, ShaderStage::Domain})
      for (SignatureKind Side : {In, Out})
        EXPECT_EQ(getFlags(Index, Stage, Side), 0x200u);
    EXPECT_EQ(getFlags(Index, ShaderStage::Geometry, In), 0x200u);
    EXPECT_EQ(getFlags(Index, ShaderStage::Geometry, Out), 0u);
    EXPECT_EQ(getFlags(Index, ShaderStage::Pixel, In), 0u);
  }
}

TEST(SignatureFlags, OfShadingRatesAreForEveryStage) {
  SemanticKind Rate = SemanticKind::ShadingRate;
  EXPECT_EQ(getFlags(Rate, ShaderStage::Vertex, Out), 0x1000000u);
  for (ShaderStage Stage :
       {ShaderStage::Hull, ShaderStage::Domain, ShaderStage::Geometry})
    for (SignatureKind Side : {In, Out})
      EXPECT_EQ(getFlags(Rate, Stage, Side), 0x1000000u);
  EXPECT_EQ(getFlags(Rate, ShaderStage::Pixel, In), 0x1000000u);
}

TEST(SignatureFlags, OfPixelShaders) {
  EXPECT_EQ(getFlags(SemanticKind::Barycentrics, ShaderStage::Pixel, In),
            0x400000u);
  EXPECT_EQ(getFlags(SemanticKind::StencilRef, ShaderStage::Pixel, Out),
            0x800u);
  EXPECT_EQ(getFlags(SemanticKind::Target, ShaderStage::Pixel, Out), 0u);
}

} // namespace
