// Finishes a shader and looks at it. With DXILGEN_KEEP_SHADERS=FOLDER, each
// container is saved there, for Microsoft's validator.

#ifndef DXILGEN_TEST_UNIT_BUILDER_BUILDERTEST_H
#define DXILGEN_TEST_UNIT_BUILDER_BUILDERTEST_H

#include "dxilgen/Builder/ShaderBuilder.h"
#include "dxilgen/Tools/Tools.h"
#include "gtest/gtest.h"
#include <fstream>

inline dxilgen::Layout getScene() {
  using namespace dxilgen;
  Layout Light = Layout::structure(
      "Light", {{"On", Layout::scalar(LayoutScalar::Bool)},
                {"Color", Layout::vector(LayoutScalar::Float32, 3)}});
  return Layout::buffer("Scene",
                        {{"Count", Layout::scalar(LayoutScalar::UInt32)},
                         {"Turn", Layout::matrix(LayoutScalar::Float32, 2, 3)},
                         {"Lights", Layout::array(Light, 3)},
                         {"Exposure", Layout::scalar(LayoutScalar::Float32)}});
}

class BuilderTest : public testing::Test {
protected:
  /// Each of \p Wanted must be in the container's dump, give or take spaces.
  void expectShader(dxilgen::ShaderBuilder &S,
                    std::initializer_list<const char *> Wanted) {
    llvm::Expected<std::string> Bytes = S.finish();
    ASSERT_TRUE(bool(Bytes)) << toString(Bytes.takeError());
    if (const char *Folder = getenv("DXILGEN_KEEP_SHADERS"))
      std::ofstream(
          std::string(Folder) + "/" +
          testing::UnitTest::GetInstance()->current_test_info()->name() +
          std::to_string(Saved++) + ".dxil")
          << *Bytes;
    dxilgen::ToolOutput Text = cantFail(dxilgen::dump(*Bytes));
    EXPECT_TRUE(Text.Warnings.empty());
    std::string &Dense = Text.Bytes;
    Dense.erase(
        std::unique(Dense.begin(), Dense.end(),
                    [](char A, char B) { return A == ' ' && B == ' '; }),
        Dense.end());
    for (const char *Piece : Wanted)
      EXPECT_PRED_FORMAT2(testing::IsSubstring, Piece, Dense);
  }

  static void expectMistake(dxilgen::ShaderBuilder &S, const char *Wanted) {
    llvm::Expected<std::string> Bytes = S.finish();
    ASSERT_FALSE(bool(Bytes));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, Wanted,
                        toString(Bytes.takeError()));
  }

  /// The text of \p T, as LLVM prints it.
  static std::string print(const llvm::Type *T) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    T->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
    return Text;
  }

  llvm::Constant *number(dxilgen::CodeBuilder &E, dxilgen::DataType T,
                         double Value = 1) {
    llvm::Type *Ty = E.getType(T);
    return Ty->isFPOrFPVectorTy() ? llvm::ConstantFP::get(Ty, Value)
                                  : llvm::ConstantInt::get(Ty, uint64_t(Value));
  }

  llvm::LLVMContext Context;
  unsigned Saved = 0;
};

#endif
