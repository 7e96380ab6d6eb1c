// The reader, on bitcode that DXC would not write.

#include "CoreTest.h"
#include "Records.h"
#include <random>

using namespace dxilgen::code;

namespace {

// The codes are those of LLVM's "Bitcode File Format".
struct Record {
  unsigned Code;
  std::vector<uint64_t> Operands;
};
using Items = std::vector<Item>;

Items block(Block Kind, const std::vector<Record> &Records,
            const std::vector<Items> &Inner = {}) {
  Items All{{EnterBlock, Kind}};
  for (const Record &Each : Records)
    All.push_back({PlainRecord, Kind, Each.Code, Each.Operands});
  for (const Items &Each : Inner)
    All.insert(All.end(), Each.begin(), Each.end());
  All.push_back({EndBlock, Kind});
  return All;
}

std::string moduleOf(const std::vector<Items> &Blocks) {
  return writeItems(block(Block::Module, {}, Blocks));
}

/// The types are void, i32, i1, i32*, and void(i32, i32*), which the function
/// has. So the values are the function and its two arguments. The module has
/// one string, and a kind of metadata with the number 20.
std::string functionOf(const std::vector<Record> &Body, uint64_t Version = 1,
                       const Items &Before = {}, const Items &After = {}) {
  Items Code = block(Block::Function, Body, {After});
  Code.insert(Code.begin() + 1, Before.begin(), Before.end());
  Items Whole =
      block(Block::Module, {},
            {block(Block::Types, {{1, {5}},
                                  {2, {}},
                                  {7, {32}},
                                  {7, {1}},
                                  {8, {1, 0}},
                                  {21, {0, 0, 1, 3}}}),
             block(Block::Metadata, {{1, {'m'}}, {6, {20, 'k'}}}), Code});
  Whole.insert(Whole.end() - 1 - Code.size(),
               {{PlainRecord, Block::Module, 1, {Version}},
                {PlainRecord, Block::Module, 8, {4, 0, 0, 0, 0, 0, 0, 0}}});
  return writeItems(Whole);
}

std::string refusalOf(const std::string &Bitcode) {
  return messageOf(readModule(Bitcode));
}

const std::string Everything = readData("bitcode/everything.bc");
const Record OneBlock{1, {1}}, Return{10, {}};

TEST(Reader, NeedsNoAbbreviations) {
  EXPECT_EQ(textOf(writeItems(readItems(Everything))), textOf(Everything));
}

TEST(Reader, TakesMetadataSymbolsAndBodiesBeforeWhatTheyName) {
  Items All = readItems(Everything), Early, Rest;
  unsigned Depth = 0;
  bool Moves = false;
  for (const Item &Each : All) {
    if (Depth == 1)
      Moves = Each.Inside == Block::Metadata || Each.Inside == Block::Symbols ||
              Each.Inside == Block::Function;
    Depth += Each.What == EnterBlock;
    Depth -= Each.What == EndBlock;
    (Moves ? Early : Rest).push_back(Each);
  }
  ASSERT_GT(Early.size(), 100u);
  Rest.insert(Rest.begin() + 1, Early.begin(), Early.end());
  EXPECT_EQ(textOf(writeItems(Rest)), textOf(Everything));
}

TEST(Reader, TakesOlderRecordsAndAbsoluteNumbers) {
  std::string Text = textOf(functionOf({OneBlock,
                                        {30, {2, 1}},
                                        {20, {3, 3, 0}},
                                        {24, {2, 4, 3, 0}},
                                        {9, {4, 1, 32}},
                                        {5, {4, 1, 5}},
                                        Return},
                                       /*Version=*/0));
  EXPECT_TRUE(has(Text, "  %3 = getelementptr inbounds i32, i32* %1, i32 %0\n"
                        "  %4 = load i32, i32* %3, align 4\n"
                        "  store i32 %4, i32* %1, align 4\n"
                        "  %5 = icmp eq i32 %4, %0\n"
                        "  %6 = select i1 %5, i32 %4, i32 %0\n"));
}

// What the next two expect is what DXC prints for the same bitcode.

TEST(Reader, TakesShortAtomicsAndAFunctionsOwnMetadata) {
  std::string Bitcode = functionOf(
      {OneBlock, {37, {1, 2, 2, 0, 5, 1}}, {38, {2, 1, 1, 0, 7, 1}}, Return}, 1,
      block(Block::Metadata, {{3, {1, 3, 4}}, {1, {'f'}}, {5, {4}}}),
      block(Block::Attachments, {{11, {0, 20, 1}}, {11, {1, 20, 3}}}));
  EXPECT_TRUE(has(
      textOf(Bitcode),
      "  %3 = cmpxchg i32* %1, i32 %0, i32 %0 acq_rel acquire\n"
      "  %4 = extractvalue { i32, i1 } %3, 0, !k !0\n"
      "  %5 = atomicrmw add i32* %1, i32 %4 seq_cst, !k !1\n"
      "  ret void\n}\n\n!0 = !{!\"m\", !\"f\", !1}\n!1 = distinct !{!1}\n"));
}

TEST(Reader, TellsStructsOfOneNameApartByTheirMembers) {
  Record Name{19, {'S'}}, Short{20, {0, 0}}, Long{20, {0, 0, 0}};
  Items All = block(Block::Module, {},
                    {block(Block::Types, {{1, {5}},
                                          {3, {}},
                                          Name,
                                          Short,
                                          Name,
                                          Long,
                                          Name,
                                          Short,
                                          Name,
                                          Long})});
  for (uint64_t Type : {1, 2, 3, 4})
    All.insert(All.end() - 1,
               {PlainRecord, Block::Module, 7, {Type, 2, 0, 0, 0, 0}});
  EXPECT_TRUE(has(textOf(writeItems(All)),
                  "@0 = external global %S\n@1 = external global %S.0\n"
                  "@2 = external global %S\n@3 = external global %S.2\n"));
}

TEST(Reader, KeepsAnArgumentOfTheWrongType) {
  Module M =
      must(readModule(functionOf({OneBlock, {34, {0, 0, 3, 1, 1}}, Return})));
  EXPECT_TRUE(
      has(textOf(must(writeModule(M))), "call void @0(i32* %1, i32* %1)"));
}

TEST(Reader, TakesTypesBeforeTheirElements) {
  Module M = must(readModule(moduleOf({block(
      Block::Types, {{8, {1, 0}}, {19, {'S'}}, {20, {0, 2}}, {3, {}}})})));
  ASSERT_EQ(M.Types.size(), 4u);
  TypeId Struct = M.Types.pointee(TypeId(3));
  EXPECT_EQ(M.Types.name(Struct), "S");
  EXPECT_EQ(M.Types.member(Struct, 0), M.Types.get(TypeClass::Float));
}

TEST(Reader, SkipsBodies) {
  Module M = must(readModule(functionOf({{99, {}}}), {/*SkipBodies=*/true}));
  ASSERT_EQ(M.Functions.size(), 1u);
  EXPECT_TRUE(M.Functions[FunctionId(0)].IsDefined);
  EXPECT_TRUE(has(messageOf(writeModule(M)), "it has no code"));
  EXPECT_EQ(
      must(readModule(Everything, {true})).findNamed("dx.shaderModel").size(),
      1u);
}

TEST(Reader, NamesTheByteTheBlockAndTheRecord) {
  // The types' block starts 20 bytes in, and its first record takes 28 bits.
  std::string Bitcode =
      moduleOf({block(Block::Types, {{7, {32}}, {8, {5, 0}}})});
  EXPECT_EQ(messageOf(readModule(Bitcode, {false, /*Offset=*/1000})),
            "byte 1023, types block, record 2: there is no type 5");
}

TEST(Reader, RefusesInstructionsThatDoNotFit) {
  const std::pair<Record, const char *> Cases[] = {
      {{2, {2, 1, 0}}, "record 2: value 2 has the wrong type"},
      {{2, {1, 1, 0}}, "record 2: the operands do not fit this add"},
      {{2, {2, 2, 13}}, "record 2: there is no binary operator 13"},
      {{2, {2, uint32_t(-5), 0}}, "record 2: there is no value 8"},
      {{2, {2}}, "record 2: the record has too few operands"},
      {{20, {2, 3, 0}}, "record 2: the operands do not fit this load"},
      {{20, {1, 31, 0}}, "record 2: there is no alignment with the code 31"},
      {{26, {2, 0}}, "record 2: the operands do not fit this extractvalue"},
      {{43, {0, 1, 1, 2, 2}},
       "record 2: the operands do not fit this getelementptr"},
      {{3, {2, 0, 0}}, "record 2: no value can have this type"},
      {{34, {0, 0, 2}}, "record 2: the callee is no function"},
      {{34, {1, 0, 3, 2, 1}}, "record 2: there is no list of attributes 1"},
      {{11, {1}}, "record 2: there is no block 1"},
      {{35, {1, 1, 1, 0}}, "record 2: a location follows no instruction"},
      {{13, {}}, "record 2: there is no instruction in DXIL with the code 13"},
      {Return, "the function does not end with the last of its 1 blocks"}};
  for (const auto &[Bad, Cause] : Cases)
    EXPECT_TRUE(has(refusalOf(functionOf({OneBlock, Bad, Return})), Cause));
  EXPECT_TRUE(has(refusalOf(functionOf({}, 2)), "of a later LLVM"));
}

TEST(Reader, RefusesCyclesAndDeepNesting) {
  EXPECT_TRUE(has(
      refusalOf(moduleOf({block(Block::Types, {{20, {0, 1}}, {8, {0, 0}}})})),
      "contains itself"));
  Items OneInteger = block(Block::Types, {{7, {32}}});
  EXPECT_TRUE(has(refusalOf(moduleOf({OneInteger, block(Block::Constants,
                                                        {{10, {0, 0, 0}}})})),
                  "contains itself"));

  std::vector<Record> Types, Constants;
  for (uint64_t I = 1; I != 100000; ++I) {
    Types.push_back({8, {I, 0}});
    Constants.push_back({10, {0, I, I}});
  }
  Types.push_back({3, {}});
  Constants.push_back({3, {}});
  EXPECT_TRUE(has(refusalOf(moduleOf({block(Block::Types, Types)})),
                  "nested more than 1024 deep"));
  EXPECT_TRUE(has(refusalOf(moduleOf({block(Block::Constants, Constants)})),
                  "nested more than 1024 deep"));
}

TEST(Reader, TakesMetadataOfAnyDepth) {
  std::vector<Record> Chain;
  for (uint64_t I = 1; I != 50000; ++I)
    Chain.push_back({3, {I + 1}});
  Chain.insert(Chain.end(), {{3, {}}, {4, {'n'}}, {10, {0}}});
  Module M = must(readModule(moduleOf({block(Block::Metadata, Chain)})));
  EXPECT_TRUE(
      has(textOf(must(writeModule(M))), "!49998 = !{!49999}\n!49999 = !{}\n"));
}

TEST(Reader, BelievesNoCount) {
  constexpr uint64_t Many = uint64_t(1) << 50;
  EXPECT_EQ(refusalOf(moduleOf(
                {block(Block::Types, {{1, {Many}}, {3, {}}, {11, {Many, 0}}}),
                 block(Block::Constants, {{1, {1}}, {2, {}}})})),
            "no failure");
  EXPECT_TRUE(has(refusalOf(functionOf({{1, {Many}}, Return})),
                  "does not end with the last"));
  EXPECT_TRUE(has(refusalOf(moduleOf({block(Block::Metadata, {{3, {Many}}})})),
                  "there is no metadata"));

  // Operands that take no bits.
  std::string Bitcode;
  BitWriter W(Bitcode);
  W.enter(Block::Module, {{literal(2), ListOf, literal('x')}});
  W.addText(std::string(100000, 'x'));
  W.write(2);
  W.exit();
  ASSERT_LT(Bitcode.size(), 32u);
  EXPECT_TRUE(
      has(refusalOf(Bitcode), "more operands than a file of this size may"));
}

TEST(Reader, RefusesEveryTruncation) {
  ASSERT_GT(Everything.size(), 1000u);
  for (size_t Size = 0; Size != Everything.size(); ++Size)
    ASSERT_TRUE(has(refusalOf(Everything.substr(0, Size)), "byte ")) << Size;
}

TEST(Reader, KeepsWhatItTakesOfDamagedBits) {
  std::mt19937 Random(1);
  unsigned Taken = 0;
  for (int Round = 0; Round != 2000; ++Round) {
    std::string Bitcode = Everything;
    char &Byte = Bitcode[Random() % Bitcode.size()];
    Byte = char(Byte ^ 1 << Random() % 8);
    if (Result<Module> M = readModule(Bitcode)) {
      ++Taken;
      ASSERT_EQ(textOf(must(writeModule(*M))), must(print(*M))) << Round;
    }
  }
  EXPECT_GT(Taken, 100u);
  EXPECT_LT(Taken, 1900u);
}

} // namespace
