// Tests the views and the checks of existing calls.

#include "BuilderTest.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/IR/OpVisitor.h"
#include "llvm/IR/TypedPointerType.h"

namespace dxilgen::test {

TEST_F(Builder, ViewsAndVisitsConstCalls) {
  start();
  CallInst *Sin = cantFail(Ops->createSin(One)),
           *Cos = cantFail(Ops->createCos(Sin));
  const Instruction &Load =
      *cantFail(Ops->createBufferLoad(Float, handle(), Runtime, Zero));
  auto View = BufferLoadOp::match(Load);
  ASSERT_TRUE(View);
  static_assert(std::is_same_v<decltype(View->call()), const CallInst *>);
  EXPECT_EQ(View->getIndex(), Runtime);
  EXPECT_FALSE(SinOp::match(Load));
  auto Any = OperationView::match(Load);
  ASSERT_TRUE(Any);
  EXPECT_EQ(Any->findOperand(OperandRole::Coordinate), Runtime);
  EXPECT_EQ(Any->findOperand(ResourceAccess::Read), handle());
  EXPECT_EQ(Any->findOperand(OperandRole::Mask), nullptr);
  EXPECT_FALSE(OperationView::match(*Runtime));

  std::vector<const Value *> Seen;
  ConstOpVisitor Reader;
  Reader.add<SinOp, CosOp>([&](auto Op) { Seen.push_back(Op.getValue()); })
      .add<SinOp>([&](ConstView<SinOp> Op) { Seen.push_back(Op.call()); });
  Reader.visit(std::as_const(*M));
  EXPECT_EQ(Seen, (std::vector<const Value *>{One, Sin, Sin}));
  EXPECT_FALSE(Reader.visit(Load));

  OpVisitor()
      .add<SinOp>([](SinOp Op) {
        Op.call()->replaceAllUsesWith(Op.getValue());
        Op.call()->eraseFromParent();
      })
      .visit(*M);
  EXPECT_EQ(CosOp::match(Cos)->getValue(), One);
}

TEST_F(Builder, ViewsAndOverloadTypes) {
  start();
  CallInst *Load =
      cantFail(Ops->createCBufferLoadLegacy(Float, handle(), Runtime));
  auto View = CBufferLoadLegacyOp::match(*Load);
  ASSERT_TRUE(View);
  EXPECT_EQ(View->getRegIndex(), Runtime);
  EXPECT_EQ(View->call(), Load);
  EXPECT_EQ(DXILOpBuilder::getOverloadTy(OpCode::CBufferLoadLegacy,
                                         Load->getFunctionType()),
            Float);
  EXPECT_EQ(
      DXILOpBuilder::getOverloadTy(OpCode::Barrier, Load->getFunctionType()),
      B.getVoidTy());

  CallInst *Sin = cantFail(Ops->createSin(One));
  EXPECT_TRUE(SinOp::match(Sin));
  EXPECT_FALSE(CosOp::match(Sin));
  EXPECT_FALSE(SinOp::match(Runtime));
  EXPECT_FALSE(SinOp::match(nullptr));
  EXPECT_FALSE(SinOp::match(
      B.CreateCall(M->getOrInsertFunction("other", Sin->getFunctionType()),
                   {B.getInt32(13), One})));
  EXPECT_FALSE(SinOp::match(B.CreateCall(
      M->getOrInsertFunction("dx.op.short", Float, I32), B.getInt32(13))));
}

TEST_F(Builder, ChecksExistingDeclarations) {
  parse(R"(%dx.types.NodeRecordHandle = type { ptr }
           declare float @dx.op.unary.f16(i32, float)
           declare float @dx.op.unary.f32(i32, float, float)
           declare double @dx.op.unary.f64(i32, double)
           declare ptr addrspace(6) @dx.op.getNodeRecordPtr.struct.Gone.0(i32, %dx.types.NodeRecordHandle, i32)
           declare void @dx.op.callShader(i32, i32, ptr))");
  auto Check = [&](OpCode Op, StringRef Name) {
    return checkDeclaration(*getOpCodeProperty(Op), *M->getFunction(Name),
                            {{6, 8}});
  };
  EXPECT_EQ(messageOf(Check(OpCode::Sin, "dx.op.unary.f16")),
            "Sin must call @dx.op.unary.f32, not @dx.op.unary.f16");
  EXPECT_EQ(messageOf(Check(OpCode::Sin, "dx.op.unary.f32")),
            "Sin needs a declaration of @dx.op.unary.f32 with type float (i32, "
            "float), but the module's has type float (i32, float, float)");
  EXPECT_EQ(messageOf(Check(OpCode::Sin, "dx.op.unary.f64")),
            "Sin has no overload for double; it takes half or float");
  EXPECT_EQ(messageOf(Check(OpCode::CallShader, "dx.op.callShader")),
            "@dx.op.callShader is not a function of CallShader: its name and "
            "type give no overload");
  OverloadList Record = cantFail(
      Check(OpCode::GetNodeRecordPtr, "dx.op.getNodeRecordPtr.struct.Gone.0"));
  EXPECT_EQ(Record,
            OverloadList{TypedPointerType::get(
                StructType::getTypeByName(Context, "struct.Gone.0"), 6)});
}

} // namespace dxilgen::test
