#include "dxilgen/Container/Container.h"
#include "dxilgen/Bitcode/Writer.h"
#include "dxilgen/Container/Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/Endian.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxilgen;

static std::unique_ptr<Module> shader(LLVMContext &Context, StringRef Code) {
  std::string Text = R"(
    target triple = "dxil-ms-dx"
    !dx.version = !{!0}
    !dx.valver = !{!0}
    !dx.shaderModel = !{!1}
    !dx.entryPoints = !{!2}
    !0 = !{i32 1, i32 8}
    !1 = !{!"cs", i32 6, i32 8}
    !2 = !{ptr @main, !"main", null, null,
           !{i32 0, i64 4, i32 4, !{i32 1, i32 1, i32 1}}}
    define void @main() {)" +
                     Code.str() + "\n ret void }";
  return cantFail(readDXILModule(Text, Context));
}

static std::string container(const Module &M, StringRef Before = "") {
  SmallString<0> Out(Before);
  EXPECT_EQ(toString(writeContainer(M, Out, {/*ComputeHash=*/true})), "");
  return std::string(Out);
}

/// A container of \p Size bytes with one part and a pattern for its bitcode.
static std::string patterned(uint32_t Size, StringRef HexDigest) {
  std::string Bytes = "DXBC" + fromHex(HexDigest);
  while (Bytes.size() != Size)
    Bytes += char(Bytes.size() * 7);
  constexpr uint32_t DXIL = 0x4C495844;
  const uint32_t Headers[] = {1, Size, 1,     36, DXIL, Size - 44, 0x50060,
                              7, DXIL, 0x100, 16, 4,    0xDEC04342};
  for (auto [I, Word] : enumerate(Headers))
    support::endian::write32le(&Bytes[20 + 4 * I], Word);
  return Bytes;
}

// The digests are DXC's. The sizes lie round the edges of the last block.
TEST(Digest, MatchesDXC) {
  const std::tuple<uint32_t, StringRef, StringRef> Cases[] = {
      {84, "17b3c94da10adfebacc3d70b8e20365d",
       "c27e201abe398ad1a285bd7131a98652"},
      {139, "dcec41b56de51c70ae44bdafb0ecbd13",
       "b032802d30f478c5d6100c95ee479399"},
      {140, "829568d58deaa9b4278ab0a412ad13ba",
       "119dbbb0012c692e5a6837d309746ddd"},
      {147, "8b1aa639468fdb70b30b9b6148641643",
       "4504cfe68ae0f4071e4d56fbe5e23742"},
      {148, "c1b43a865efc46d560b89cbc0d8204d3",
       "a91766d89e0aee0c3444ad0d96a211ae"},
      {149, "05cc341c032fce593286f15cfa97f2b4",
       "9088aee37333aa109c6d05ce7cd9e9d5"},
      {1000, "849a82889056fca86f2a8b3f0332dc98",
       "38467860eed770a90f48bd46f5cdcc23"},
  };
  for (auto [Size, Retail, Debug] : Cases)
    for (StringRef Digest : {Retail, Debug}) {
      std::string Bytes = patterned(Size, Digest);
      EXPECT_EQ(toString(readContainer(Bytes).takeError()), "") << Size;
      Bytes.back() ^= 1;
      EXPECT_TRUE(errorToBool(readContainer(Bytes).takeError())) << Size;
    }
}

TEST(Container, LLVMReadsIt) {
  LLVMContext Context;
  std::string Bytes = container(*shader(Context, ""));
  auto Theirs = cantFail(object::DXContainer::create({Bytes, ""}));
  ContainerView Ours = cantFail(readContainer(Bytes));
  EXPECT_EQ(Theirs.getHeader().PartCount, Ours.Parts.size());
  EXPECT_EQ(Theirs.getShaderFeatureFlags(),
            uint64_t(dxbc::FeatureFlags::Doubles));
  EXPECT_EQ(Theirs.getDXIL()->second, Ours.Bitcode.data());
  EXPECT_EQ(Theirs.getPSVInfo()->getVersion(), 3u);
}

TEST(Container, IsAppended) {
  LLVMContext Context;
  auto M = shader(Context, "");
  EXPECT_EQ(container(*M, "odd"), "odd" + container(*M));
  SmallString<0> Alone, After("odd");
  cantFail(writeBitcode(*M, false, Alone));
  cantFail(writeBitcode(*M, false, After));
  EXPECT_EQ(std::string(After), "odd" + std::string(Alone));
}

TEST(Container, FailureWritesNothing) {
  LLVMContext Context;
  auto M = shader(Context, "%x = freeze i32 0");
  SmallString<0> Out("kept");
  EXPECT_TRUE(errorToBool(writeContainer(*M, Out)));
  EXPECT_TRUE(errorToBool(writeBitcode(*M, false, Out)));
  EXPECT_EQ(Out, "kept");
}

TEST(Container, DoesNotDependOnTheContextOrOnValueNames) {
  LLVMContext Fresh, Used;
  Used.getMDKindID("another");
  Used.getMDKindID("dx.nonuniform");
  StringRef Code = " = fadd float 1.0, 2.0, !dx.precise !0, !dx.nonuniform !1";
  EXPECT_EQ(container(*shader(Fresh, "%1" + Code.str())),
            container(*shader(Used, "%named" + Code.str())));
}

TEST(Container, EveryTruncationIsRefused) {
  LLVMContext Context;
  std::string Bytes = container(*shader(Context, ""));
  while (Bytes.size() > 32) {
    Bytes.pop_back();
    // The header agrees and has no digest, so the parts must show the loss.
    support::endian::write32le(&Bytes[24], Bytes.size());
    std::fill_n(&Bytes[4], 16, 1);
    EXPECT_TRUE(errorToBool(readContainer(Bytes).takeError())) << Bytes.size();
  }
}
