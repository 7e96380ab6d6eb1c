// The declaration reader alone: the preprocessor, constants, errors and
// encodings. The offsets follow from HLSL's packing rules.

#include "HLSL/Interface/Reader.h"
#include "dxilgen/Support/Diagnostic.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// "Buffer: member@offset ... =size;" for each buffer, or the error.
std::string read(StringRef Text, hlsl::ReaderOptions Options = {}) {
  Options.AllowIncludes = false;
  auto Buffers = hlsl::readBuffers("in.hlsl", Text, Options);
  if (!Buffers)
    return toString(Buffers.takeError());
  std::string Result;
  raw_string_ostream OS(Result);
  for (const hlsl::Buffer &B : *Buffers) {
    OS << B.Name << ":";
    for (const LayoutField &Field : B.Contents.fields())
      OS << ' ' << Field.Name << '@' << Field.Offset;
    OS << " =" << B.Contents.size() << ';';
  }
  return Result;
}

TEST(HLSLReader, ListsGlobalsAndThenEachBuffer) {
  EXPECT_EQ(read("cbuffer A { float a; float3 b; float2 c; };"
                 "float g; static float s; Texture2D t;"
                 "struct S { float2 x; float3 y; }; ConstantBuffer<S> B;"),
            "$Globals: g@0 =4;A: a@0 b@4 c@16 =24;B: x@0 y@16 =28;");
}

TEST(HLSLReader, WorksOutArraySizes) {
  EXPECT_EQ(read("#define TWICE(x) (2 * (x))\n"
                 "static const uint N = TWICE(1 + 1) - 1;\n"
                 "cbuffer A { float a[N]; float b; };"),
            "A: a@0 b@36 =40;");
}

TEST(HLSLReader, FollowsConditionsAndDefines) {
  StringRef Text = "cbuffer A {\n#if WIDE > 1\nfloat4 a;\n#else\nfloat a;\n"
                   "#endif\nfloat b; };";
  EXPECT_EQ(read(Text), "A: a@0 b@4 =8;");
  hlsl::ReaderOptions Options;
  Options.Defines = {"WIDE=2"};
  EXPECT_EQ(read(Text, Options), "A: a@0 b@16 =20;");
}

TEST(HLSLReader, FollowsItsOptions) {
  StringRef Text = "cbuffer A { half a; half b; float2x3 m; };";
  EXPECT_EQ(read(Text), "A: a@0 b@4 m@16 =56;");
  hlsl::ReaderOptions Options;
  Options.Native16Bit = true;
  Options.DefaultOrder = MatrixOrder::RowMajor;
  EXPECT_EQ(read(Text, Options), "A: a@0 b@2 m@16 =44;");
}

TEST(HLSLReader, LeavesOutTheErrorsOfOtherBuffers) {
  hlsl::ReaderOptions Options;
  Options.OnlyBuffer = "B";
  EXPECT_EQ(read("cbuffer A { Unknown a; }; cbuffer B { int b; };", Options),
            "B: b@0 =4;");
}

TEST(HLSLReader, LocatesAnError) {
  auto Buffers =
      hlsl::readBuffers("in.hlsl", "cbuffer A {\r\n  Unknown a;\r\n};", {});
  ASSERT_FALSE(bool(Buffers));
  handleAllErrors(Buffers.takeError(), [](const Diagnostic &D) {
    EXPECT_EQ(D.getKind(), DiagID::HLSL);
    EXPECT_EQ(D.getSite().Location.str(), "in.hlsl:2:3");
  });
}

TEST(HLSLReader, ReadsEachEncodingThatHasAMark) {
  StringRef Text = "cbuffer A { float a; };\r\n";
  EXPECT_EQ(read(("\xEF\xBB\xBF" + Text).str()), "A: a@0 =4;");
  for (size_t Width : {2, 4})
    for (bool IsBigEndian : {false, true}) {
      std::string Bytes;
      auto Add = [&](uint32_t Character) {
        for (size_t I = 0; I != Width; ++I)
          Bytes += char(Character >> 8 * (IsBigEndian ? Width - 1 - I : I));
      };
      Add(0xFEFF);
      for (char C : Text)
        Add(C);
      EXPECT_EQ(read(Bytes), "A: a@0 =4;") << Width << IsBigEndian;
    }
}

TEST(HLSLReader, SaysWhatElseAFileIs) {
  EXPECT_EQ(read("#version 450\n"),
            "this seems to be GLSL; give the shader's HLSL source");
}

} // namespace
