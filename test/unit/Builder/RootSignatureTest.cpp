// Root signatures in HLSL's form and in LLVM's.

#include "BuilderTest.h"
#include "dxilgen/Container/Reader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::hlsl::rootsig;
using namespace dxilgen;
using dxil::ResourceClass;

/// The bytes of the RTS0 part in hexadecimal, or "refused".
template <typename Form>
static std::string serialize(LLVMContext &Context, const Form &Root) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Pixel});
  S.entry("main");
  S.rootSignature(Root);
  std::optional<std::string> Bytes = expectedToOptional(S.finish());
  if (!Bytes)
    return "refused";
  ContainerView View = cantFail(readContainer(*Bytes));
  return toHex(View.findPart("RTS0").value_or(""), /*LowerCase=*/true);
}

TEST_F(BuilderTest, RootSignaturesAreDXCs) {
  std::ifstream File(DXILGEN_TEST_DATA "/reference/root-signatures.tsv");
  unsigned Count = 0;
  for (std::string Line; std::getline(File, Line); ++Count) {
    auto [Text, Wanted] = StringRef(Line).split('\t');
    EXPECT_EQ(serialize(Context, Text), Wanted.str()) << Text.str();
  }
  EXPECT_GT(Count, 50u);
}

TEST_F(BuilderTest, BothFormsOfRootSignatureAgree) {
  std::vector<RootElement> Elements{
      dxbc::RootFlags::AllowStreamOutput,
      RootConstants{3, {RegisterType::BReg, 1}, 2},
      RootDescriptor{ResourceClass::UAV,
                     {RegisterType::UReg, 4},
                     0,
                     dxbc::ShaderVisibility::Pixel,
                     dxbc::RootDescriptorFlags::DataStatic},
      DescriptorTableClause{
          ResourceClass::SRV, {RegisterType::TReg, 5}, 6, 7, 8},
      DescriptorTable{dxbc::ShaderVisibility::Vertex, 1},
      StaticSampler{{RegisterType::SReg, 9}}};
  std::string Bytes = serialize(Context, Elements);
  EXPECT_NE(Bytes, "refused");
  EXPECT_EQ(
      Bytes,
      serialize(
          Context,
          "RootFlags(ALLOW_STREAM_OUTPUT), RootConstants(num32BitConstants=3, "
          "b1, space=2),"
          "UAV(u4, visibility=SHADER_VISIBILITY_PIXEL, flags=DATA_STATIC),"
          "DescriptorTable(SRV(t5, numDescriptors=6, space=7, offset=8), "
          "visibility=SHADER_VISIBILITY_VERTEX), StaticSampler(s9)"));
}

TEST_F(BuilderTest, RootSignatureMistakes) {
  auto Try = [&](const char *Message, const auto &Root) {
    ShaderBuilder S(Context, {{6, 6}, ShaderStage::Pixel});
    auto &E = S.entry("main");
    E.store(S.rawBuffer("Heap", Binding::heap(), Usage::Writable)[0], 0,
            E.getInt32(1));
    S.rootSignature(Root);
    expectMistake(S, Message);
  };
  using Elements = std::vector<RootElement>;
  Try("rootSignature: column 14: CBV needs a register such as b0",
      "SRV(t0), CBV(t1)");
  Try("line 2, column 11: 'spaces' is given twice, or has no place in UAV",
      "SRV(t0),\r\n  UAV(u0, spaces=1)");
  Try("takes 65 words, and Direct3D allows 64",
      "RootConstants(num32BitConstants=62, b0), CBV(b1), "
      "DescriptorTable(SRV(t0))");
  Try("needs the flag CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED",
      "RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED), "
      "RootConstants(num32BitConstants=64, b0)");
  Try("rootSignature: parameter 0: space 0xffffffff is reserved",
      Elements{RootConstants{1, {RegisterType::BReg, 0}, ~0u}});
  Try("element 0 has a register of another class",
      Elements{RootConstants{1, {RegisterType::TReg, 0}}});
  Try("element 0 comes where a table must follow",
      Elements{
          DescriptorTableClause{ResourceClass::SRV, {RegisterType::TReg, 0}}});
  Try("element 0 is a table, which must come straight after",
      Elements{DescriptorTable{{}, 1}});
}

TEST_F(BuilderTest, RootSignaturesOfLibraries) {
  using Kind = spec::SubobjectKind;
  for (bool Allows : {true, false}) {
    ShaderBuilder S(Context, {{6, 6}, ShaderStage::Library});
    auto &E = S.entry("Shoot", ShaderStage::RayGeneration);
    E.store(S.rawBuffer("Heap", Binding::heap(), Usage::Writable)[0], 0,
            E.getInt32(1));
    S.subobject({"Local", Kind::LocalRootSignature},
                "RootConstants(num32BitConstants=100, b0)");
    S.subobject({"Global", Kind::GlobalRootSignature},
                Allows ? "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)" : "");
    if (Allows)
      expectShader(S, {"flags=LocalRootSignature", "constants=100"});
    else
      expectMistake(S, "needs the flag CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED");
  }
}
