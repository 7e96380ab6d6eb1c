// What a user of the library sees of an error, and of the steps.

#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Lowering/Lowering.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// \p Body is in a function of inner.hlsl, which line 20 of main.hlsl calls.
/// Its location !8 is line 7.
std::unique_ptr<Module> parse(LLVMContext &Context, const Twine &Body) {
  SMDiagnostic Problem;
  return parseAssemblyString((R"(
target triple = "dxil-pc-shadermodel6.0-compute"
declare void @dx.op.discard(i32, i1) nounwind
define internal void @inner() !dbg !4 {
)" + Body + R"(
  ret void
}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" !dbg !5 {
  call void @inner(), !dbg !9
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !3)
!2 = !DIFile(filename: "inner.hlsl", directory: "")
!3 = !DIFile(filename: "main.hlsl", directory: "")
!4 = distinct !DISubprogram(file: !2, type: !6, unit: !1, spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(file: !3, type: !6, unit: !1, spFlags: DISPFlagDefinition)
!6 = !DISubroutineType(types: !{})
!8 = !DILocation(line: 7, column: 3, scope: !4)
!9 = !DILocation(line: 20, column: 5, scope: !5)
)")
                                 .str(),
                             Problem, Context);
}

void expectFault(const Twine &Body, StringRef Identifier) {
  LLVMContext Context;
  unsigned Count = 0;
  handleAllErrors(
      lowerToDXIL(*parse(Context, Body)).takeError(), [&](const Diagnostic &D) {
        ++Count;
        EXPECT_EQ(getIdentifier(D.getKind()), Identifier) << D.getMessage();
        EXPECT_EQ(D.getSite().Function, "main");
        EXPECT_EQ(D.getSite().Location.str(), "inner.hlsl:7:3");
        EXPECT_EQ(D.getSite().Call.str(), "main.hlsl:20:5");
      });
  EXPECT_EQ(Count, 1u);
}

TEST(Diagnostic, ComesFromTheBuilder) {
  expectFault(
      "%x = call i32 @llvm.dx.thread.id(i32 0)\n"
      "%y = uitofp i32 %x to double\n"
      "%z = call double @llvm.sin(double %y), !dbg !8\n"
      "call void @llvm.dx.resource.store.rawbuffer(target(\"dx.RawBuffer\","
      " i8, 1, 0) poison, i32 0, i32 0, double %z)",
      "op-overload");
}

TEST(Diagnostic, ComesFromTheTableOfResources) {
  StringRef Type = "target(\"dx.RawBuffer\", i32, 1, 0)";
  expectFault("%h = call " + Type +
                  " @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, "
                  "i32 0, ptr null)\n"
                  "call i32 @llvm.dx.resource.updatecounter(" +
                  Type + " %h, i8 0), !dbg !8",
              "counter");
}

TEST(Diagnostic, ComesFromTheFinalChecks) {
  expectFault("call void @dx.op.discard(i32 82, i1 true), !dbg !8", "op-stage");
}

TEST(Diagnostic, IsStillAStringError) {
  LLVMContext Context;
  std::string Text;
  handleAllErrors(
      lowerToDXIL(*parse(Context, "fence seq_cst, !dbg !8")).takeError(),
      [&](const StringError &E) { Text = E.getMessage(); });
  EXPECT_EQ(Text, "inner.hlsl:7:3: in function 'inner': the instruction "
                  "'fence' has no DXIL form");
}

TEST(Steps, AreSeenInOrderUntilOneStops) {
  LLVMContext Context;
  std::unique_ptr<Module> M = parse(Context, "");
  std::vector<StringRef> Seen, All = getLoweringSteps();
  LoweringOptions Options;
  Options.AfterStep = [&](StringRef Step, const Module &) {
    Seen.push_back(Step);
    return Step != "inline";
  };
  cantFail(lowerToDXIL(*M, Options));
  All.erase(std::next(find(All, "inline")), All.end());
  EXPECT_EQ(Seen, All);
  EXPECT_FALSE(M->getFunction("inner"));
  EXPECT_FALSE(M->getNamedMetadata("dx.entryPoints"));
}

} // namespace
