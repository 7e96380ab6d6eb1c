#include "BuildTest.h"
#include "dxilgen/Core/Reflect/Sources.h"

namespace dxilgen::build {

static void buildSums(Kernel &B, bool IsDescribed) {
  auto At = [&](uint32_t Line, const char *File = "sums.tiny") {
    B.setLocation(File, IsDescribed ? Line : 0, 5);
  };
  At(1);
  Value Shared = B.groupShared("shared", Float2, 4),
        Table = B.localArray(UInt, 3);
  Value Pair = B.group(
      {B.f32(1), B.cast(InstKind::UIToFP, B.Thread, B.scalarType(Float))});
  Variable Sum =
      IsDescribed ? B.variable(Pair, "sum", Float2) : B.variable(Pair);
  if (IsDescribed) {
    B.name(Shared, "pairs", Float2);
    B.name(Table, "table", UInt);
    B.name(B.mul(B.Thread, B.Thread), "unused", UInt);
    B.embedSource("sums.tiny", "the text");
  }
  B.storeItem(Table, B.Thread, B.Thread);
  B.ifThen(B.compare(Predicate::EQ, B.loadItem(Table, B.i32(1)), B.i32(1)),
           [&] {
             At(7, "other.tiny");
             B.set(Sum, B.createSin(B.loadItem(Shared, B.Thread)));
           });
  At(3);
  B.store(B.structuredBuffer("Out", Layout::vector(LayoutScalar::Float32, 2),
                             {}, Usage::Writable),
          B.Thread, B.get(Sum));
}

TEST(DebugInfo, HasLinesAndVariables) {
  Kernel B;
  buildSums(B, true);
  expectText(B,
             {R"(!DILocation(line: 7, column: 5)", R"(!DILexicalBlockFile()",
              R"(!DIFile(filename: "other.tiny")", "function: void ()* @main",
              R"(name: "vector<float, 2>")", "(DW_OP_bit_piece, 32, 32)",
              "variable: [8 x float] addrspace(3)* @shared",
              "@llvm.dbg.declare(metadata [3 x i32]* %",
              "@llvm.dbg.value(metadata i32 undef"});
}

TEST(DebugInfo, LeavesTheCodeAsItIs) {
  Kernel Plain, Described, Stripped;
  buildSums(Plain, false);
  buildSums(Described, true);
  buildSums(Stripped, true);
  const std::string Without = code::must(Plain.finish()),
                    With = code::must(Described.finish());
  EXPECT_EQ(code::must(code::readContainer(With)).find("DXIL"),
            code::must(code::readContainer(Without)).find("DXIL"));
  EXPECT_EQ(code::must(code::findSources(With)).Files.at(0).Text, "the text");
  FinishOptions Options;
  Options.Container.StripDebugInfo = true;
  EXPECT_EQ(code::must(Stripped.finish(Options)), Without);
}

TEST(DebugInfo, MistakesHaveTheirPlaces) {
  Kernel B;
  B.name(B.Thread, "early", UInt);
  B.setLocation("a.tiny", 4, 2);
  B.name(B.Thread, "thread", Float);
  B.name(B.group({B.Thread, B.Thread, B.Thread}), "three", UInt2);
  B.setLocation("", 5);
  ASSERT_EQ(B.errors().size(), 4u);
  EXPECT_TRUE(has(B.errors()[0].str(), "call setLocation() first"));
  EXPECT_TRUE(has(B.errors()[1].str(),
                  "a.tiny:4:2: in function 'main': name: 'thread' is 1 x i32"));
  EXPECT_TRUE(has(B.errors()[2].str(), "no whole number of 2 x i32"));
  EXPECT_TRUE(has(B.errors()[3].str(), "a line needs the name of its file"));
}

TEST(SafePaths, StayInsideAndApart) {
  const std::vector<std::string> Wanted{
      "etc/passwd", "C_/Windows/a.h", "source",  "dir/a.h",       "dir/5-A.H",
      "6-dir",      "_nul.txt",       "x/a_b_c", "etc/9-passwd/y"};
  EXPECT_EQ(code::getSafePaths({{"/../../etc/passwd"},
                                {"C:\\Windows\\..\\a.h"},
                                {".."},
                                {"./dir/a.h"},
                                {"dir/A.H"},
                                {"dir"},
                                {"nul.txt"},
                                {{"x/.. /a\0b\nc", 11}},
                                {"etc/passwd/y"}}),
            Wanted);
}

} // namespace dxilgen::build
