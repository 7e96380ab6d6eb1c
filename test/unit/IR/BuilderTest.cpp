// Tests the calls that the builder makes and refuses.

#include "BuilderTest.h"
#include "dxilgen/IR/OpChecks.h"
#include "llvm/IR/TypedPointerType.h"

namespace dxilgen::test {

TEST_F(Builder, RefusesOpCodes) {
  start();
  EXPECT_EQ(refuse(OpCode(226), {}, {}), "opcode 226 is reserved");
  EXPECT_EQ(refuse(OpCode(0xFFFFFFFF), {}, {}),
            "opcode 4294967295 is not a DXIL operation");
}

TEST_F(Builder, RefusesOverloads) {
  start();
  EXPECT_EQ(refuse(OpCode::Sin, Double, zero(Double)),
            "Sin has no overload for double; it takes half or float");
  EXPECT_EQ(refuse(OpCode::Sin, {}, One),
            "Sin needs an overload type; it takes half or float");
  EXPECT_EQ(refuse(OpCode::Sin, {Float, Float}, One),
            "Sin takes 1 overload type, but got 2");
  EXPECT_EQ(refuse(OpCode::Barrier, Float, Zero),
            "Barrier takes no overload types, but got 1");
  EXPECT_EQ(refuse(OpCode::IMax, B.getIntNTy(24), {Zero, Zero}),
            "IMax has no overload for i24; it takes i16, i32 or i64");
  start("6.10-library");
  EXPECT_EQ(refuse(OpCode::Sin, FixedVectorType::get(Float, 1025), One),
            "Sin has no overload for <1025 x float>; it takes half or float, "
            "or a vector of up to 1024 of them");
  EXPECT_EQ(refuse(OpCode::CallShader, B.getPtrTy(), {Zero, Pointer}),
            "CallShader has no overload for ptr; it takes a TypedPointerType "
            "to a named struct");
  EXPECT_EQ(refuse(OpCode::LinAlgFillMatrix, {Float, Float}, One),
            "LinAlgFillMatrix has no overload for float in dimension 0; it "
            "takes a named struct");
  LLVMContext Other;
  EXPECT_EQ(refuse(OpCode::Sin, Type::getFloatTy(Other), One),
            "an overload of Sin belongs to another LLVMContext");
}

TEST_F(Builder, RefusesModelsAndStages) {
  start("6.2-compute");
  EXPECT_EQ(refuse(OpCode::IsHelperLane, B.getInt1Ty(), {}),
            "IsHelperLane needs shader model 6.6; the target is 6.2");
  EXPECT_EQ(refuse(OpCode::Sin, Float4, zero(Float4)),
            "Sin for <4 x float> needs shader model 6.9; the target is 6.2");
  EXPECT_EQ(refuse(OpCode::IsNaN, Half, zero(Half)),
            "IsNaN for half needs shader model 6.9; the target is 6.2");
  EXPECT_EQ(
      refuse(OpCode::RawBufferLoad, Double, {}),
      "RawBufferLoad for double needs shader model 6.3; the target is 6.2");
  EXPECT_EQ(refuse(OpCode::AtomicBinOp, I64, {}),
            "AtomicBinOp for i64 needs shader model 6.6; the target is 6.2");
  EXPECT_EQ(refuse(OpCode::DerivFineX, Float, One),
            "DerivFineX in compute shaders needs shader model 6.6; the target "
            "is 6.2");
  EXPECT_EQ(
      refuse(OpCode::Discard, {}, B.getTrue()),
      "Discard is not allowed in compute shaders; it is for pixel shaders");
  start("6.6-compute");
  EXPECT_EQ(refuse(OpCode::CreateHandle, {}, {}),
            "CreateHandle was removed in shader model 6.6; the target is 6.6");
  start("6.3-library");
  EXPECT_EQ(refuse(OpCode::CreateHandle, {}, {}),
            "CreateHandle is not allowed in a library");
  EXPECT_EQ(calleeOf(Ops->createDiscard(B.getTrue())), "dx.op.discard");
}

TEST_F(Builder, RefusesOperandsWithAndWithoutACachedCallee) {
  start();
  Value *Variable = B.CreateTrunc(Runtime, B.getInt8Ty()), *Sum = B.getInt8(0);
  for (int Time = 0; Time != 2; ++Time) {
    EXPECT_EQ(refuse(OpCode::FMad, Float, {One, One}),
              "FMad takes 3 operands (a, b, c), but got 2");
    EXPECT_EQ(refuse(OpCode::FMad, Float, {One, Zero, One}),
              "operand 'b' of FMad is i32, but must be float");
    EXPECT_EQ(refuse(OpCode::FMad, Float, {One, One, nullptr}),
              "operand 'c' of FMad is null");
    EXPECT_EQ(refuse(OpCode::WaveActiveOp, Float, {One, Variable, Sum}),
              "operand 'op' of WaveActiveOp must be a constant");
    EXPECT_EQ(
        refuse(OpCode::WaveActiveOp, Float,
               {One, UndefValue::get(Sum->getType()), Sum}),
        "operand 'op' of WaveActiveOp must be a constant, not undef or poison");
    EXPECT_EQ(refuse(OpCode::WaveActiveOp, Float, {One, B.getInt8(4), Sum}),
              "operand 'op' of WaveActiveOp is 4, but must be Sum (0), Product "
              "(1), Min (2) or Max (3)");
    EXPECT_EQ(refuse(OpCode::Barrier, {}, B.getInt32(17)),
              "operand 'barrierMode' of Barrier is 17, but must be a "
              "combination of SyncThreadGroup (1), UAVFenceGlobal (2), "
              "UAVFenceThreadGroup (4) and TGSMFence (8)");
    EXPECT_EQ(
        refuse(OpCode::QuadReadLaneAt, Float, {One, B.getInt32(4)}),
        "operand 'quadLane' of QuadReadLaneAt is 4, but must be from 0 to 3");
    EXPECT_EQ(
        refuse(OpCode::BufferUpdateCounter, {}, {handle(), B.getInt8(0xFE)}),
        "operand 'inc' of BufferUpdateCounter is -2, but must be from -1 to 1");

    cantFail(Ops->createFMad(One, One, One));
    cantFail(Ops->createWaveActiveOp(One, B.getInt8(3), Sum));
    cantFail(Ops->createBarrier(B.getInt32(9)));
    cantFail(Ops->createQuadReadLaneAt(One, Runtime));
    cantFail(Ops->createQuadReadLaneAt(One, UndefValue::get(I32)));
    cantFail(Ops->createBufferUpdateCounter(handle(), B.getInt8(0xFF)));
  }
}

TEST_F(Builder, ARepeatedCallIsJudgedLikeAFirstOne) {
  start("6.6-compute");
  auto Annotate = [&](uint32_t Basic) -> Value * {
    return cantFail(Ops->createAnnotateHandle(
        handle(), cantFail(Ops->getResProps(Basic, 0))));
  };
  unsigned Accepted = 0, Refused = 0;
  auto Compare = [&](OpCode Op, ArrayRef<Value *> Args) {
    std::string First =
        messageOf(DXILOpBuilder(*M, B).createDXILOpCall(Op, Float, Args));
    for (int Time = 0; Time != 3; ++Time)
      EXPECT_EQ(messageOf(Ops->createDXILOpCall(Op, Float, Args)), First);
    ++(First.empty() ? Accepted : Refused);
  };
  for (uint32_t Lane : {0u, 3u, 4u, 1u << 31, ~0u})
    Compare(OpCode::QuadReadLaneAt, {One, B.getInt32(Lane)});
  constexpr uint32_t UAV = 1 << 12;
  for (uint32_t Kind : {11, 12, 10, 13, 0, 32 + 11, 255})
    for (uint32_t Class : {UAV, 0u})
      for (Value *Mask : {(Value *)B.getInt8(1), (Value *)B.getInt8(255),
                          B.CreateTrunc(Runtime, B.getInt8Ty())})
        Compare(OpCode::RawBufferStore,
                {Annotate(Kind | Class), Zero, Zero, One, One, One, One, Mask,
                 B.getInt32(4)});
  EXPECT_GT(Accepted, 5u);
  EXPECT_GT(Refused, 20u);
}

TEST_F(Builder, RefusesNamesThatAreTaken) {
  const std::string Needs = "Sin needs a declaration of @dx.op.unary.f32 with "
                            "type float (i32, float), but the module's ";
  start("6.6-compute", "declare float @dx.op.unary.f32(float)");
  EXPECT_EQ(refuse(OpCode::Sin, Float, One), Needs + "has type float (float)");
  start("6.6-compute", "@dx.op.unary.f32 = global i32 0");
  EXPECT_EQ(refuse(OpCode::Sin, Float, One), Needs + "is not a function");
  start("6.6-compute",
        "define float @dx.op.unary.f32(i32, float) { ret float 0.0 }");
  EXPECT_EQ(refuse(OpCode::Sin, Float, One), Needs + "has a body");
  start("6.6-compute",
        "%dx.types.splitdouble = type { i64 }\n%dx.types.Handle = type opaque");
  EXPECT_EQ(refuse(OpCode::SplitDouble, Double, zero(Double)),
            "SplitDouble cannot be declared: %dx.types.splitdouble is already "
            "defined as { i64 }, but must be { i32, i32 }");
  EXPECT_EQ(
      messageOf(Ops->getHandleType()),
      "%dx.types.Handle is already defined as opaque, but must be { ptr }");
}

TEST_F(Builder, NeedsATargetAndAnInsertionPoint) {
  start("6.6-kernel");
  EXPECT_EQ(
      refuse(OpCode::Sin, Float, One)
          .rfind(
              "target triple 'dxilv1.0-pc-shadermodel6.6-kernel' does not end",
              0),
      0u);
  start();
  cantFail(Ops->createSin(One));
  B.ClearInsertionPoint();
  EXPECT_EQ(refuse(OpCode::Sin, Float, One),
            "unplaced: cannot call Sin: the IRBuilder has no insertion point "
            "in the module");
}

TEST_F(Builder, RefusesAGivenTargetThatDoesNotExist) {
  start();
  std::string Before = print();
  auto Sine = [&](ShaderTarget Target) {
    return calleeOf(DXILOpBuilder(*M, B, Target).createSin(One));
  };
  for (ShaderModel Model : {ShaderModel{6, 11}, {6, 15}, {7, 0}, {5, 1}})
    EXPECT_TRUE(StringRef(Sine({Model, ShaderStage::Compute}))
                    .contains("the target has shader model " +
                              std::to_string(Model.Major) + "." +
                              std::to_string(Model.Minor)));
  EXPECT_TRUE(StringRef(Sine({{6, 6}, ShaderStage(99)}))
                  .contains("the stage number 99"));
  EXPECT_EQ(print(), Before);
  EXPECT_EQ(Sine({{6, 15}, ShaderStage::Library}), "dx.op.unary.f32");
}

TEST_F(Builder, SharedDeclarationsKeepTheirOwnRules) {
  start();
  EXPECT_EQ(calleeOf(Ops->createFAbs(zero(Double))), "dx.op.unary.f64");
  EXPECT_EQ(refuse(OpCode::Sin, Double, zero(Double)),
            "Sin has no overload for double; it takes half or float");
  Function *Unary = cantFail(Ops->createSin(One))->getCalledFunction();
  EXPECT_FALSE(Unary->isConvergent());
  EXPECT_EQ(cantFail(Ops->createDerivCoarseX(One))->getCalledFunction(), Unary);
  cantFail(Ops->createCos(One));
  EXPECT_TRUE(Unary->isConvergent());
}

TEST_F(Builder, AdoptsAndMendsAnExistingDeclaration) {
  start("6.6-compute", "declare void @dx.op.barrier(i32, i32) memory(none)");
  Function *Existing = M->getFunction("dx.op.barrier");
  const OpCodeProperty &Op = *getOpCodeProperty(OpCode::Barrier);
  EXPECT_EQ(toString(checkAttributes(Op, *Existing)),
            "Barrier needs the attributes 'noduplicate nounwind', but "
            "@dx.op.barrier has 'memory(none)'");
  EXPECT_EQ(cantFail(Ops->createBarrier(B.getInt32(9)))->getCalledFunction(),
            Existing);
  EXPECT_EQ(Existing->getAttributes().getFnAttrs().getAsString(),
            "convergent noduplicate nounwind");
}

TEST_F(Builder, SurvivesAnErasedDeclaration) {
  start();
  CallInst *Call = cantFail(Ops->createSin(One));
  Function *Callee = Call->getCalledFunction();
  Call->eraseFromParent();
  Callee->eraseFromParent();
  EXPECT_EQ(calleeOf(Ops->createSin(One)), "dx.op.unary.f32");
}

TEST_F(Builder, PrecisionModeChoosesTheRow) {
  start();
  EXPECT_EQ(cantFail(Ops->createCBufferLoadLegacy(Half, handle(), Zero))
                ->getType()
                ->getStructName(),
            "dx.types.CBufRet.f16");
  start("6.6-compute", "!llvm.module.flags = !{!0}\n!0 = !{i32 1, "
                       "!\"dx.nativelowprec\", i32 1}");
  EXPECT_EQ(cantFail(Ops->createCBufferLoadLegacy(Half, handle(), Zero))
                ->getType()
                ->getStructName(),
            "dx.types.CBufRet.f16.8");
}

TEST_F(Builder, InfersOverloads) {
  start("6.10-library",
        "%struct.P = type { float }\n%dx.types.LinAlgMatrixC9M4N4U0S1 = type { "
        "ptr }\n"
        "@shared = addrspace(3) global [8 x half] undef\n@payload = "
        "addrspace(3) global %struct.P undef");
  StructType *Payload = StructType::getTypeByName(Context, "struct.P");
  Type *Matrix =
      StructType::getTypeByName(Context, "dx.types.LinAlgMatrixC9M4N4U0S1");
  EXPECT_EQ(calleeOf(Ops->createDXILOpCall(OpCode::IsNaN, {zero(Float4)})),
            "dx.op.isSpecialFloat.v4f32");
  EXPECT_EQ(calleeOf(Ops->createDXILOpCall(OpCode::ThreadId, {Zero})),
            "dx.op.threadId.i32");
  EXPECT_EQ(calleeOf(Ops->createCallShader(Zero, B.CreateAlloca(Payload))),
            "dx.op.callShader.struct.P");
  EXPECT_EQ(calleeOf(Ops->createCallShader(
                Zero, B.CreateGEP(Payload, Pointer, Runtime))),
            "dx.op.callShader.struct.P");
  EXPECT_EQ(calleeOf(Ops->createDispatchMesh(Zero, Zero, Zero,
                                             M->getNamedValue("payload"))),
            "dx.op.dispatchMesh.struct.P");
  EXPECT_EQ(calleeOf(Ops->createLinAlgMatrixLoadFromMemory(
                Matrix, M->getNamedValue("shared"), Zero, Zero, Zero)),
            "dx.op.linAlgMatrixLoadFromMemory.mC9M4N4U0S1.f16");
  EXPECT_EQ(messageOf(Ops->createCallShader(Zero, Pointer)),
            "in function 'main': cannot infer the overload of CallShader from "
            "its operands; give it explicitly, as a TypedPointerType");
  EXPECT_EQ(messageOf(Ops->createDXILOpCall(OpCode::CBufferLoadLegacy,
                                            {handle(), Zero})),
            "in function 'main': cannot infer the overload of "
            "CBufferLoadLegacy from its operands; give it explicitly");
  EXPECT_EQ(messageOf(Ops->createSin(nullptr)),
            "in function 'main': operand 'value' of Sin is null");
  EXPECT_EQ(cantFail(Ops->inferOverloads(OpCode::CBufferLoadLegacy,
                                         StructType::get(Double, Double),
                                         {handle(), Zero})),
            OverloadList{Double});
  EXPECT_EQ(cantFail(Ops->inferOverloads(OpCode::RawBufferVectorLoad,
                                         StructType::get(Float4, I32),
                                         {handle(), Zero, Zero, Zero})),
            OverloadList{Float4});
}

TEST_F(Builder, RefusesValuesOfAnotherContext) {
  start();
  LLVMContext Other;
  Value *Foreign = ConstantFP::get(Type::getFloatTy(Other), 1);
  const char *Message = "operand 'b' of FMax belongs to another LLVMContext";
  EXPECT_EQ(refuse(OpCode::FMax, Float, {One, Foreign}), Message);
  cantFail(Ops->createFMax(One, One));
  EXPECT_EQ(refuse(OpCode::FMax, Float, {One, Foreign}), Message);
  EXPECT_EQ(messageOf(Ops->createSin(Foreign)),
            "in function 'main': operand 'value' of Sin belongs to another "
            "LLVMContext");
}

TEST_F(Builder, RefusesResourcesThatAnOperandDoesNotTake) {
  // The words are DXC's for ByteAddressBuffer, RWByteAddressBuffer and
  // RWBuffer<float4>.
  auto Annotate = [&](uint32_t Basic, uint32_t Detail) -> Value * {
    return cantFail(Ops->createAnnotateHandle(
        handle(),
        ConstantStruct::get(cantFail(Ops->getResourcePropertiesType()),
                            B.getInt32(Basic), B.getInt32(Detail))));
  };
  auto Store = [&](Value *Handle) {
    return std::vector<Value *>{Handle, Zero, Zero,          One,          One,
                                One,    One,  B.getInt8(15), B.getInt32(4)};
  };
  const char *ReadOnly = "operand 'uav' of RawBufferStore is of class SRV, but "
                         "must be UAV, since it is written";
  start("6.10-compute");
  Value *SRV = Annotate(11, 0), *UAV = Annotate(4107, 0),
        *Typed = Annotate(4106, 1033);
  // The second round takes the path for a known callee.
  for (int Round = 0; Round != 2; ++Round) {
    EXPECT_EQ(refuse(OpCode::RawBufferStore, Float, Store(SRV)), ReadOnly);
    EXPECT_EQ(refuse(OpCode::RawBufferStore, Float, Store(Typed)),
              "operand 'uav' of RawBufferStore is of kind TypedBuffer, but "
              "must be RawBuffer or StructuredBuffer");
    for (Value *Handle : {UAV, handle(), Annotate(0, 0)})
      EXPECT_EQ(calleeOf(Ops->createDXILOpCall(OpCode::RawBufferStore, Float,
                                               Store(Handle))),
                "dx.op.rawBufferStore.f32");
  }
  SmallVector<Value *> Sum{SRV, Zero, Zero};
  Sum.insert(DXILGEN_PREVIEW ? Sum.end() : Sum.begin(), zero(Float4));
  EXPECT_EQ(refuse(OpCode::LinAlgVectorAccumulateToDescriptor, Float4, Sum),
            "operand 'handle' of LinAlgVectorAccumulateToDescriptor is of "
            "class SRV, but must be UAV, since it is written");
  EXPECT_EQ(refuse(OpCode::CBufferLoadLegacy, Float, {SRV, Zero}),
            "operand 'handle' of CBufferLoadLegacy is of class SRV, but must "
            "be CBuffer");
  Value *Bound = cantFail(Ops->createCreateHandleFromBinding(
      zero(cantFail(Ops->getResBindType())), Zero, B.getFalse()));
  EXPECT_EQ(refuse(OpCode::RawBufferStore, Float, Store(Bound)), ReadOnly);

  // A function of the user's that only looks like AnnotateHandle says nothing.
  auto *Like = cast<CallInst>(Annotate(11, 0));
  Like->setCalledFunction(
      M->getOrInsertFunction("choose", Like->getFunctionType()));
  EXPECT_EQ(calleeOf(Ops->createDXILOpCall(OpCode::RawBufferStore, Float,
                                           Store(Like))),
            "dx.op.rawBufferStore.f32");

  start("6.5-compute");
  Value *Old =
      cantFail(Ops->createCreateHandle(B.getInt8(0), Zero, Zero, B.getFalse()));
  EXPECT_EQ(refuse(OpCode::RawBufferStore, Float, Store(Old)), ReadOnly);
}

TEST_F(Builder, RefusesRunTimeValuesInConstantRoles) {
  start("6.6-geometry");
  Value *Byte = B.CreateTrunc(Runtime, B.getInt8Ty());
  EXPECT_EQ(refuse(OpCode::BufferStore, Float,
                   {handle(), Zero, Zero, One, One, One, One, Byte}),
            "operand 'mask' of BufferStore must be a constant");
  EXPECT_EQ(
      refuse(OpCode::StoreOutput, Float, {Runtime, Zero, B.getInt8(0), One}),
      "operand 'outputSigId' of StoreOutput must be a constant");
  EXPECT_EQ(refuse(OpCode::LoadInput, Float, {Zero, Zero, Byte, Zero}),
            "operand 'colIndex' of LoadInput must be a constant");
  EXPECT_EQ(refuse(OpCode::EmitStream, {}, Byte),
            "operand 'streamId' of EmitStream must be a constant");
  EXPECT_EQ(refuse(OpCode::BufferUpdateCounter, {}, {handle(), Byte}),
            "operand 'inc' of BufferUpdateCounter must be a constant");
  EXPECT_EQ(calleeOf(Ops->createLoadInput(Float, Zero, Runtime, B.getInt8(0),
                                          Runtime)),
            "dx.op.loadInput.f32");
}

} // namespace dxilgen::test
