// Which open blocks finish() closes, and the loops that CodeBuilder makes.

#include "BuilderTest.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using SV = spec::SemanticKind;

namespace {

/// A compute shader with a buffer to write to.
struct Kernel : ShaderBuilder {
  explicit Kernel(LLVMContext &Context)
      : ShaderBuilder(Context, {{6, 0}, ShaderStage::Compute}),
        Out(structuredBuffer("Out", Type::getInt32Ty(Context), {},
                             Usage::Writable)),
        E(entry("main")), Thread(E.load(input(SV::GroupIndex, 0, UInt))),
        IsFirst(E.CreateIsNull(Thread)) {
    E.setGroupSize(8);
  }

  BasicBlock *block(StringRef Name) {
    return BasicBlock::Create(E.getContext(), Name, &E.getFunction());
  }
  /// Goes to \p Block, and stores \p Number there.
  void fill(BasicBlock *Block, uint32_t Number) {
    E.SetInsertPoint(Block);
    E.store(Out, Thread, E.getInt32(Number));
  }

  BoundResource Out;
  EntryBuilder &E;
  Value *Thread, *IsFirst;
};

} // namespace

TEST_F(BuilderTest, ForgottenBranches) {
  for (bool Returns : {false, true})
    for (bool ThenIsFilledLast : {false, true}) {
      Kernel K(Context);
      BasicBlock *Then = K.block("then"), *Join = K.block("join");
      K.E.CreateCondBr(K.IsFirst, Then, Join);
      if (!ThenIsFilledLast)
        K.fill(Then, 1);
      K.fill(Join, 2);
      if (Returns)
        K.E.CreateRetVoid();
      if (ThenIsFilledLast)
        K.fill(Then, 1);
      expectMistake(
          K, "in function 'main': finish: the block 'then' does not end");
    }
  Kernel K(Context);
  K.fill(K.block("rest"), 1);
  expectMistake(K, "the entry block does not end");
}

TEST_F(BuilderTest, PlainEnds) {
  Kernel K(Context);
  BasicBlock *Early = K.block("early"), *Rest = K.block("rest");
  K.block("unused");
  K.E.CreateCondBr(K.IsFirst, Early, Rest);
  K.fill(Early, 11);
  K.E.CreateRetVoid();
  K.fill(Rest, 22);
  expectShader(K, {"i32 11,", "i32 22,"});
}

TEST_F(BuilderTest, DetachedBlocks) {
  for (bool IsInserted : {true, false}) {
    Kernel K(Context);
    BasicBlock *Later = BasicBlock::Create(Context, "later");
    K.E.CreateBr(Later);
    K.fill(Later, 33);
    if (!IsInserted)
      expectMistake(K, "the block 'later' is in no function");
    Later->insertInto(&K.E.getFunction());
    if (IsInserted)
      expectShader(K, {"i32 33,"});
  }
}

// test/data/builder has the same in HLSL, and its results.
TEST_F(BuilderTest, Loops) {
  Kernel K(Context);
  EntryBuilder &E = K.E;
  Value *Count = E.CreateAlloca(E.getInt32Ty()),
        *Sum = E.CreateAlloca(E.getInt32Ty());
  E.CreateStore(E.getInt32(0), Count);
  E.CreateStore(E.getInt32(0), Sum);
  auto Add = [&](Value *Variable, Value *More) {
    Value *New = E.CreateAdd(E.CreateLoad(E.getInt32Ty(), Variable), More);
    E.CreateStore(New, Variable);
    return New;
  };
  E.loop([&](LoopBuilder &Loop) {
    Value *I = Add(Count, E.getInt32(1));
    Loop.leaveIf(E.CreateICmpUGT(I, K.Thread));
    E.ifThen(E.CreateICmpEQ(I, E.getInt32(3)), [&] { Loop.next(); });
    E.ifThen(
        E.CreateTrunc(I, E.getInt1Ty()), [&] { Add(Sum, I); },
        [&] { Add(Sum, E.getInt32(100)); });
  });
  E.store(K.Out, K.Thread, E.CreateLoad(E.getInt32Ty(), Sum));
  expectShader(K, {});
}

TEST_F(BuilderTest, WaveBeforeBreak) {
  enum Way { Break, Return, Callee, Inner };
  for (Way How : {Break, Return, Callee, Inner}) {
    Kernel K(Context);
    EntryBuilder &E = K.E;
    auto CountLanes = [](CodeBuilder &B) {
      return B.call(OpCode::WaveAllBitCount, B.getTrue());
    };
    CodeBuilder &Helper =
        K.function("count", FunctionType::get(E.getInt32Ty(), false));
    Helper.CreateRet(CountLanes(Helper));
    Value *Key = E.CreateUDiv(K.Thread, E.getInt32(3));
    auto Store = [&] {
      E.store(K.Out, K.Thread,
              How == Callee ? E.CreateCall(&Helper.getFunction())
                            : CountLanes(E));
    };
    E.loop([&](LoopBuilder &Loop) {
      E.ifThen(E.CreateICmpEQ(Key, E.call(OpCode::WaveReadLaneFirst, Key)),
               [&] {
                 if (How == Inner)
                   E.loop([&](LoopBuilder &Once) {
                     Store();
                     Once.leaveIf(E.CreateIsNotNull(E.load(K.Out, K.Thread)));
                   });
                 else
                   Store();
                 if (How == Return)
                   E.CreateRetVoid();
                 else
                   Loop.leave();
               });
    });
    expectShader(K, {"@dx.break.cond"});
  }
}
