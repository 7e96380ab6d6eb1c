// Tests getModuleTarget.

#include "dxilgen/IR/ModuleTarget.h"
#include "BuilderTest.h"

namespace dxilgen::test {

TEST_F(Builder, TargetFromTheTriple) {
  auto Read = [&](StringRef Triple) {
    return StringRef(targetOf("target triple = \"" + Triple + "\""))
        .split(';')
        .first.str();
  };
  EXPECT_EQ(Read("dxilv1.6-pc-shadermodel6.6-compute"), "6.6 compute");
  EXPECT_EQ(Read("dxil-unknown-shadermodel6.10-node"), "6.10 node");
  EXPECT_EQ(Read("dxil--shadermodel6.3-library"), "6.3 library");
  EXPECT_EQ(Read(""), "the module has no target triple");
  EXPECT_EQ(Read("x86_64-pc-linux"),
            "target triple 'x86_64-pc-linux' is not DXIL");
  EXPECT_EQ(Read("dxil"), "target triple 'dxil' names no shader model");
  EXPECT_EQ(Read("dxil-pc-shadermodel5.1-pixel"),
            "target triple 'dxil-pc-shadermodel5.1-pixel' has shader model "
            "'5.1', which DXIL does not have (the last is 6.10)");
  EXPECT_EQ(
      Read("dxil-pc-shadermodel6.0"),
      "target triple 'dxil-pc-shadermodel6.0' does not end in a shader stage");
  EXPECT_EQ(targetOf("target triple = "
                     "\"dxil-pc-shadermodel6.2-pixel\"\n!llvm.module.flags = "
                     "!{!0}\n!0 = !{i32 1, !\"dx.nativelowprec\", !\"yes\"}"),
            "module flag 'dx.nativelowprec' must be an integer");
}

TEST_F(Builder, TargetFromFinishedDXIL) {
  auto Read = [&](StringRef Model, StringRef Properties) {
    return targetOf("target triple = \"dxil-ms-dx\"\n!dx.shaderModel = "
                    "!{!0}\n!dx.entryPoints = !{!1}\n!0 = !{" +
                    Model + "}\n!1 = !{null, !\"main\", null, null, " +
                    Properties + "}");
  };
  const char *Pixel = "!\"ps\", i32 6, i32 2";
  EXPECT_EQ(Read("!\"lib\", i32 6, i32 10", "null"), "6.10 library");
  // DXC writes this for lib_6_x, and for no other stage.
  EXPECT_EQ(Read("!\"lib\", i32 6, i32 15", "null"), "6.15 library");
  EXPECT_EQ(Read("!\"cs\", i32 6, i32 15", "null"),
            "!dx.shaderModel has shader model 6.15, which DXIL does not have "
            "(the last is 6.10)");
  EXPECT_EQ(Read("!\"cs\", i32 6, i32 42", "null"),
            "!dx.shaderModel has shader model 6.42, which DXIL does not have "
            "(the last is 6.10)");
  EXPECT_EQ(targetOf("target triple = \"dxil-pc-shadermodel6.11-compute\""),
            "target triple 'dxil-pc-shadermodel6.11-compute' has shader model "
            "'6.11', which DXIL does not have (the last is 6.10); expected one "
            "like dxil-pc-shadermodel6.6-compute");
  EXPECT_EQ(Read(Pixel, "!{i32 4, null, i32 0, i64 8388640}"),
            "6.2 pixel native");
  EXPECT_EQ(Read(Pixel, "!{i32 0, i64 32}"), "6.2 pixel");
  EXPECT_EQ(Read(Pixel, "!{i32 0}"),
            "an entry point's properties must be pairs of a tag and a value");
  EXPECT_EQ(Read(Pixel, "!{i32 0, null}"),
            "an entry point's shader flags must be an integer");
  EXPECT_EQ(Read("!\"xs\", i32 6, i32 2", "null"),
            "!dx.shaderModel has the unknown stage 'xs'");
  EXPECT_EQ(Read("!\"ps\", i32 262, i32 0", "null"),
            "!dx.shaderModel has shader model 262.0, which DXIL does not have "
            "(the last is 6.10)");
  EXPECT_EQ(Read("null, null, null", "null"),
            "!dx.shaderModel must be one node like !{!\"cs\", i32 6, i32 0}");
  EXPECT_EQ(targetOf("target triple = \"dxil-ms-dx\""),
            "the target triple is dxil-ms-dx, but !dx.shaderModel is missing");
}

} // namespace dxilgen::test
