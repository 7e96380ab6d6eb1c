// Walking and editing the core's IR.

#include "CoreTest.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Code/Users.h"
#include "dxilgen/Core/Container/Framing.h"

using namespace dxilgen::code;

namespace {

/// i32 f(i32 %0) { %2 = add %0, 1; %3 = mul %2, %2; ret %3 }
class Editing : public testing::Test {
protected:
  Editing() {
    F.Name = "f";
    F.Type = M.Types.getPointer(M.Types.getFunction({I32, I32}));
    F.IsDefined = true;
  }

  std::string text() { return textOf(must(writeModule(M))); }

  Module M;
  TypeId I32 = M.Types.getInteger(32);
  Function &F = M.Functions[M.Functions.add({})];
  Body &Code = F.Code;
  BlockId Entry = Code.addBlock();
  InstId Sum = Code.append(Entry, {InstKind::Add, I32},
                           {ArgumentId(0), M.getInteger(32, 1)});
  InstId Square = Code.append(Entry, {InstKind::Mul, I32}, {Sum, Sum});
  InstId Return =
      Code.append(Entry, {InstKind::Ret, TypeTable::Void}, {Square});
};

TEST_F(Editing, InsertsReplacesAndErases) {
  InstId Shift =
      Code.insertBefore(Sum, {InstKind::Shl, I32}, Code.operands(Sum));
  Code.replaceAllUses(Sum, Shift);
  for (InstId I : Code.instructions(Entry))
    if (Code[I].Kind == InstKind::Add)
      Code.erase(I);
  Code.setName(Shift, "twice");
  Code.append(Code.addBlock(/*Before=*/Entry), {InstKind::Br, TypeTable::Void},
              {Entry});
  EXPECT_EQ(text(), "\ndefine i32 @f(i32) {\n  br label %2\n\n; <label>:2" +
                        std::string(39, ' ') +
                        "; preds = %1\n  %twice = shl i32 %0, 1\n  %3 = mul "
                        "i32 %twice, %twice\n  ret i32 %3\n}\n");
}

TEST_F(Editing, FindsUsers) {
  Users Before(Code);
  ASSERT_EQ(Before.of(Sum).size(), 2u);
  EXPECT_EQ(Before.of(Sum)[1].User, Square);
  EXPECT_EQ(Before.of(Sum)[1].Position, 1u);
  EXPECT_TRUE(Before.of(Return).empty());
  Code.setOperand(Return, 0, Sum);
  Code.erase(Square);
  Users After(Code);
  ASSERT_EQ(After.of(Sum).size(), 1u);
  EXPECT_EQ(After.of(Sum)[0].User, Return);
}

TEST_F(Editing, ACopyIsItsOwn) {
  Module Copy = M;
  Code.setOperand(Sum, 1, M.getInteger(32, 77));
  EXPECT_TRUE(has(text(), "add i32 %0, 77"));
  EXPECT_TRUE(has(must(print(Copy)), "add i32 %0, 1\n"));
  EXPECT_EQ(Value(Copy.getInteger(32, 1)),
            Copy.Functions[FunctionId(0)].Code.operands(Sum)[1]);
}

TEST_F(Editing, WhatIsNotUsedIsNotWritten) {
  std::string Before = must(writeModule(M));
  M.Metadata.addConstant(
      M.Constants.getUndef(M.Types.createStruct("unused", {I32})));
  Code.erase(Code.insertBefore(Return, {InstKind::Sub, I32},
                               {Sum, M.getInteger(32, 5)}));
  EXPECT_EQ(must(writeModule(M)), Before);
}

TEST_F(Editing, TheWriterRefusesAnUnfinishedEdit) {
  BlockId Next = Code.addBlock();
  EXPECT_EQ(messageOf(writeModule(M)),
            "cannot write the function 'f': a block is empty");
  Code.append(Next, {InstKind::Sub, I32}, {Sum, Sum});
  EXPECT_TRUE(
      has(messageOf(writeModule(M)), "does not end in its only terminator"));
  Code.erase(Next);
  Code.erase(Sum);
  EXPECT_TRUE(has(messageOf(writeModule(M)), "an operand was erased"));
  EXPECT_TRUE(has(must(print(M)), "mul i32 %<erased>"));
}

TEST_F(Editing, EachConstantHasOneForm) {
  TypeId Pair = M.Types.getArray(I32, 2);
  Value Zero = M.getInteger(32, 0), Undef = M.Constants.getUndef(I32);
  auto Make = [&](Value A, Value B) {
    return M.Constants.getAggregate(M.Types, Pair, {A, B});
  };
  EXPECT_EQ(M.getInteger(32, UINT64_MAX), M.getInteger(32, UINT32_MAX));
  EXPECT_EQ(Make(Zero, Zero), M.Constants.getZero(M.Types, Pair));
  EXPECT_EQ(Make(Undef, Undef), M.Constants.getUndef(Pair));
  EXPECT_EQ(Make(Zero, M.getInteger(32, 4)),
            M.Constants.getData(M.Types, Pair, {0, 4}));
  EXPECT_NE(M.Types.createStruct("S", {I32}), M.Types.createStruct("S", {I32}));
}

TEST_F(Editing, EqualNodesArePrintedOnce) {
  auto Make = [&](bool IsDistinct) {
    return M.Metadata.addTuple({M.Metadata.addString("s")}, IsDistinct);
  };
  M.Named.push_back({"n", {Make(false), Make(true), Make(false), Make(true)}});
  EXPECT_TRUE(has(text(), "!n = !{!0, !1, !0, !2}\n"));
}

TEST_F(Editing, TextThatWouldNeverEndIsRefused) {
  TypeId Wide = I32;
  for (int Level = 0; Level != 100; ++Level)
    Wide = M.Types.getStruct({Wide, Wide});
  M.Variables[M.Variables.add({})].Type = M.Types.getPointer(Wide);
  EXPECT_EQ(messageOf(print(must(readModule(must(writeModule(M)))), 10000)),
            "the text of this module would be too long");
}

Module readPart(const std::string &File, std::string_view Name) {
  std::string Bytes = readData("containers/" + File);
  std::optional<std::string_view> Data =
      findPart(must(splitContainer(Bytes)), Name);
  return must(readModule(must(readProgram({Name, Data.value_or("")})).Bitcode));
}

TEST(Views, NameOperandsAndLocations) {
  const Module M = readPart("debug.dxil", "ILDB");
  unsigned NumOperations = 0, NumStores = 0;
  for (const Function &F : M.Functions)
    F.Code.forEachInstruction([&](InstId I) {
      std::optional<OperationView> Any = OperationView::match(M, F.Code, I);
      NumOperations += Any.has_value();
      std::optional<BufferStoreOp> Store = BufferStoreOp::match(M, F.Code, I);
      if (!Store || !Any)
        return;
      ++NumStores;
      EXPECT_EQ(M.findInteger(Store->getMask()), 7u);
      EXPECT_EQ(F.Code.name(Store->getUav()), "Found_UAV_structbuf");
      EXPECT_EQ(Any->findOperand(dxilgen::ResourceAccess::Write),
                Store->getUav());
      EXPECT_EQ(Any->findOperand(dxilgen::OperandRole::Mask), Store->getMask());
      Location Where = M.Metadata.location(F.Code[I].Location);
      EXPECT_EQ(Where.Line, 65u);
      EXPECT_EQ(M.Metadata.number(Where.Scope, "line"), 62u);
      EXPECT_EQ(M.Metadata.text(M.Metadata.reference(Where.Scope, "name")),
                "computeMain");
    });
  EXPECT_EQ(NumStores, 1u);
  EXPECT_EQ(NumOperations, 7u);
}

} // namespace
