// What the tests of the core's builder share.

#ifndef DXILGEN_TEST_UNIT_COREBUILD_BUILDTEST_H
#define DXILGEN_TEST_UNIT_COREBUILD_BUILDTEST_H

#include "Core/CoreTest.h"
#include "dxilgen/Core/Build/Builder.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::build {

using namespace types;
using code::has;
using spec::SemanticKind;

/// A compute shader whose code has begun.
struct Kernel : Builder {
  explicit Kernel(uint8_t Minor = 6, bool Native16Bit = false)
      : Builder({{6, Minor}, ShaderStage::Compute, Native16Bit}) {
    entry("main");
    setGroupSize(4);
    Thread = load(input(SemanticKind::GroupIndex, 0, UInt));
  }
  Value Thread;
};

/// Finishes the shader, checks its container, and opens that.
/// DXILGEN_KEEP_SHADERS names a folder that gets it, for an outside validator.
inline code::OpenShader finishAndOpen(Builder &B) {
  std::string Bytes = code::must(B.finish());
  if (const char *Folder = getenv("DXILGEN_KEEP_SHADERS")) {
    static int Count = 0;
    std::ofstream(
        code::format(
            "{0}/core-{1}-{2}.dxil", Folder,
            testing::UnitTest::GetInstance()->current_test_info()->name(),
            ++Count),
        std::ios::binary)
        << Bytes;
  }
  for (const Finding &Each : code::must(code::check(Bytes)))
    ADD_FAILURE() << Each.toFailure().Message;
  code::Result<code::OpenShader> Opened = code::openShader(Bytes);
  if (!Opened)
    return code::OpenShader(code::Module());
  EXPECT_FALSE(code::restoreDebugInfo(*Opened->View, Opened->Code));
  return std::move(*Opened);
}

/// Finishes the shader. Its text must have each of the pieces.
inline void expectText(Builder &B, code::Span<std::string_view> Pieces) {
  std::string Text = code::must(code::print(finishAndOpen(B).Code));
  for (std::string_view Piece : Pieces)
    EXPECT_TRUE(has(Text, Piece));
}

} // namespace dxilgen::build

#endif
