// The order of the rows that tie in a signature's part.

#include "CoreTest.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Bytes.h"
#include "dxilgen/Core/Verify/Verify.h"
#include <numeric>

using namespace dxilgen::code;

namespace {

/// The semantic index of each row of OSG1. A row has eight words, and follows
/// the header's two.
std::vector<uint32_t> listOutputs(const std::string &Container) {
  std::string_view Part = *findPart(must(splitContainer(Container)), "OSG1");
  std::vector<uint32_t> Indices;
  for (size_t Row = 0; Row != readWord(Part, 0); ++Row)
    Indices.push_back(readWord(Part, 4 * (2 + 8 * Row + 2)));
  return Indices;
}

TEST(SignatureOrder, IsKeptOrElseThatOfWindows) {
  const std::string OfLinux = readData("containers/interfaces/ties.dxil");
  std::vector<uint32_t> Declared(20);
  std::iota(Declared.begin(), Declared.end(), 0);
  ASSERT_NE(listOutputs(OfLinux), Declared);

  Shader Whole = *openShader(OfLinux);
  EXPECT_EQ(listOutputs(must(writeContainer(Whole))), listOutputs(OfLinux));
  Whole.Info.RowOrders.clear();
  std::string OfWindows = must(writeContainer(Whole));
  EXPECT_EQ(listOutputs(OfWindows), Declared);
  EXPECT_TRUE(openShader(OfWindows)->Info.RowOrders.empty());
  EXPECT_TRUE(must(check(OfLinux)).empty());
  EXPECT_TRUE(must(check(OfWindows)).empty());
}

} // namespace
