// Damages DXC's debug information at random, and takes it over the bridge.

#include "Core/CoreTest.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Core/Container/DebugFile.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include <random>

namespace dxilgen::code {

static void damageField(MetadataTable &All, std::mt19937 &Random) {
  auto Draw = [&] { return MetadataId(uint32_t(Random() % All.size())); };
  const MetadataId Node = Draw();
  if (All.fields(Node).empty())
    return;
  const size_t Position = Random() % All.fields(Node).size();
  uint64_t Number =
      Random() % 2 ? Random() % 0x40 : uint64_t(Random()) << Random() % 33;
  for (const DebugField &Field : getNodeShape(All[Node].Kind).Fields)
    if (Field.Position == Position && Field.holdsMetadata())
      Number = Random() % 4 ? MetadataTable::toField(Draw()) : 0;
  All.setField(Node, Position, Number);
}

TEST(DebugInfo, AnyNodesBecomeValid) {
  const std::string Bytes = readData("debug/lights.dxil");
  const Module Sound = must(readModuleIn(must(readContainer(Bytes)), "ILDB"));
  for (unsigned Seed = 0; Seed != 500; ++Seed) {
    std::mt19937 Random(Seed);
    Module M = Sound;
    for (unsigned Count = Seed % 100; Count--;)
      damageField(M.Metadata, Random);
    llvm::LLVMContext Context;
    std::unique_ptr<llvm::Module> Made = llvm::cantFail(toLLVM(M, Context));
    ASSERT_FALSE(llvm::verifyModule(*Made, &llvm::errs())) << Seed;
    EXPECT_TRUE(must(print(llvm::cantFail(toCode(*Made, false)))).size())
        << Seed;
  }
}

TEST(DebugInfo, DamagedPDBIsRefused) {
  const std::string Sound = readData("debug/separate.pdb");
  EXPECT_EQ(must(readPDB(Sound)).substr(0, 4), "DXBC");
  for (size_t Size = 0; Size < Sound.size(); Size += 61)
    EXPECT_FALSE(readPDB(Sound.substr(0, Size))) << Size;
  size_t Refused = 0;
  for (size_t At = 32; At < 2560; At += 4)
    Refused += !readPDB(std::string(Sound).replace(At, 4, "\xF0\xFF\xFF\x7F"));
  EXPECT_GT(Refused, 10u);
}

} // namespace dxilgen::code
