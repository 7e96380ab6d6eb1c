// Verifies DXC's shaders, and what they become with one mistake that only the
// core's IR can hold.

#include "dxilgen/Core/Verify/Verify.h"
#include "CoreTest.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include <random>

using namespace dxilgen;
using namespace dxilgen::code;

namespace {

constexpr const char *Shaders[] = {"amplification",
                                   "compute",
                                   "debug",
                                   "domain",
                                   "geometry",
                                   "hull",
                                   "library",
                                   "mesh",
                                   "nodes",
                                   "old-pixel",
                                   "pixel",
                                   "vertex",
                                   "unusual/old-library",
                                   "unusual/offline"};

std::string readShader(const std::string &Name) {
  return readData("containers/" + Name + ".dxil");
}

OpenShader openFile(std::string_view Bytes) {
  return std::move(*openShader(Bytes));
}

std::string listRules(const Findings &Found) {
  std::string All;
  for (const Finding &F : Found)
    All += F.Rule + ": " + F.Cause + "\n";
  return All;
}

TEST(Containers, OfDXCAreValidAndCanBeWrittenAgain) {
  for (const char *Name : Shaders) {
    const std::string Theirs = readShader(Name);
    ASSERT_EQ(listRules(must(check(Theirs))), "") << Name;
    const std::string Ours =
        must(writeContainer(openFile(Theirs), {/*ComputeHash=*/true}));
    ASSERT_EQ(listRules(must(check(Ours))), "") << Name;
    EXPECT_EQ(must(reflect(openFile(Ours), ReflectionFormat::JSON)),
              must(reflect(openFile(Theirs), ReflectionFormat::JSON)))
        << Name;
    EXPECT_EQ(must(writeContainer(openFile(Ours), {/*ComputeHash=*/true})),
              Ours)
        << Name;
  }
}

TEST(Containers, WithAChangedBitAreNotValid) {
  std::minstd_rand Random(2);
  for (const char *Name : Shaders)
    for (int Round = 0; Round != 20; ++Round) {
      std::string Bytes = readShader(Name);
      // Nothing guards the bytes of one that has no digest.
      if (must(readContainer(Bytes)).Digest != DigestKind::Retail)
        break;
      char &Chosen = Bytes[4 + Random() % (Bytes.size() - 4)];
      Chosen = char(Chosen ^ 1 << Random() % 8);
      Result<Findings> Found = check(Bytes);
      EXPECT_FALSE(Found && isValid(*Found)) << Name << " " << Round;
    }
}

/// DXC's vertex shader has three blocks: an if, its body and their join.
class Mistake : public testing::Test {
protected:
  void load(const char *Name) {
    Bytes = readShader(Name);
    M = must(readModuleIn(must(readContainer(Bytes)), spec::DXILPart));
    Code = &M.Functions[must(readModuleInfo(M)).Entries[0].Function].Code;
    Entry = *Code->blocks();
  }
  void SetUp() override { load("vertex"); }

  InstId add(const Instruction &New, Span<Value> Operands) {
    return Code->insertBefore(Code->last(Entry), New, Operands);
  }
  InstId addVariable(TypeId T) {
    return add({InstKind::Alloca, M.Types.getPointer(T)},
               {M.getInteger(32, 1)});
  }
  std::string judgeCast(TypeId From, TypeId To) {
    InstId Cast =
        add({InstKind::BitCast, M.Types.getPointer(To)}, {addVariable(From)});
    std::string Found = judge();
    Code->erase(Cast);
    return std::string(takeUntil(Found, ':'));
  }
  std::string judge() { return listRules(verifyShader(M)); }
  TypeId integer(unsigned Width) { return M.Types.getInteger(Width); }

  std::string Bytes;
  Module M;
  Body *Code = nullptr;
  BlockId Entry;
};

TEST_F(Mistake, InTheTypesOfOperands) {
  add({InstKind::Add, integer(32)}, {M.getInteger(32, 1), M.getInteger(64, 1)});
  EXPECT_TRUE(has(judge(), "Bitcode.Valid: not valid LLVM IR: the operands of "
                           "a 'add' instruction do not fit"));
}

TEST_F(Mistake, InDominance) {
  const Instruction Sum{InstKind::Add, integer(32)};
  const Value One = M.getInteger(32, 1);
  BlockId Then = Code->next(Entry);
  InstId Inner = Code->insertBefore(Code->last(Then), Sum, {One, One});
  EXPECT_EQ(judge(), "");
  Code->insertBefore(Code->last(Code->next(Then)), Sum, {Inner, One});
  EXPECT_TRUE(has(judge(), "does not dominate this use"));
}

TEST_F(Mistake, InAPhi) {
  const Value One = M.getInteger(32, 1);
  BlockId Then = Code->next(Entry);
  InstId Phi =
      Code->insertBefore(*Code->instructions(Code->next(Then)),
                         {InstKind::Phi, integer(32)}, {One, Entry, One, Then});
  EXPECT_EQ(judge(), "");
  Code->setOperands(Phi, {One, Entry});
  EXPECT_TRUE(has(judge(), "a phi needs one value for each edge"));
}

TEST_F(Mistake, InTerminators) {
  InstId Early = add({InstKind::Ret, TypeTable::Void}, {});
  EXPECT_TRUE(has(judge(), "a terminator must end its block"));
  Code->erase(Early);
  Code->erase(Code->last(Entry));
  EXPECT_TRUE(has(judge(), "a block must end in a terminator"));
}

// The verdicts are the validator's, for the same casts.
TEST_F(Mistake, InACastBetweenPointers) {
  const TypeId Word = integer(32), Pair = M.Types.getArray(Word, 2),
               Struct = M.Types.getStruct({Word, Word});
  EXPECT_EQ(judgeCast(Word, M.Types.getArray(Word, 1)), "");
  EXPECT_EQ(judgeCast(Pair, Word), "Instr.PtrBitCast");
  EXPECT_EQ(judgeCast(Word, integer(16)), "Instr.MinPrecisonBitCast");
  EXPECT_EQ(judgeCast(Struct, Pair), "Instr.StructBitCast");
}

TEST_F(Mistake, IsNotInALibraryThatCastsAStruct) {
  load("unusual/old-library");
  const TypeId Word = integer(32);
  EXPECT_EQ(
      judgeCast(M.Types.getStruct({Word, Word}), M.Types.getArray(Word, 2)),
      "");
}

TEST(Subobjects, NeedNamesThatDiffer) {
  const std::string Bytes = readShader("library");
  for (auto [Name, Cause] :
       {std::pair("", "a subobject needs a name"),
        std::pair("Global", "two subobjects are named 'Global'")}) {
    OpenShader Library = openFile(Bytes);
    std::find_if(Library.Info.Subobjects.begin(), Library.Info.Subobjects.end(),
                 [](const Subobject &S) { return S.Name == "Depth"; })
        ->Name = Name;
    EXPECT_TRUE(
        has(listRules(must(check(must(writeContainer(std::move(Library)))))),
            Cause));
  }
}

} // namespace
