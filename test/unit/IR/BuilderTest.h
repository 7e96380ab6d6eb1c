// What the tests of the IR library share.

#ifndef DXILGEN_TEST_UNIT_IR_BUILDERTEST_H
#define DXILGEN_TEST_UNIT_IR_BUILDERTEST_H

#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

namespace dxilgen::test {

using namespace llvm;

template <typename T> std::string messageOf(Expected<T> Result) {
  return toString(Result.takeError());
}

class Builder : public testing::Test {
protected:
  void parse(const Twine &Text) {
    SMDiagnostic Problem;
    M = parseAssemblyString(Text.str(), Problem, Context);
    ASSERT_TRUE(M) << Problem.getMessage().str();
  }

  /// Points the builder into an empty main, whose argument is Runtime.
  void start(StringRef Target = "6.6-compute", StringRef Extra = "") {
    Ops.reset();
    // Without DXIL's version, the verifier of LLVM 19 and 20 aborts on a
    // shader model that it does not know.
    parse("target triple = \"dxilv1.0-pc-shadermodel" + Target + "\"\n" +
          Extra + "\ndefine void @main(i32 %n, ptr %p) { ret void }");
    Function *Main = M->getFunction("main");
    B.SetInsertPoint(&Main->front().front());
    Runtime = Main->getArg(0);
    Pointer = Main->getArg(1);
    Ops.emplace(*M, B);
  }

  std::string print() {
    std::string Text;
    raw_string_ostream(Text) << *M;
    return Text;
  }

  /// The message of a call that must fail and change nothing.
  std::string refuse(OpCode Op, ArrayRef<Type *> Overloads,
                     ArrayRef<Value *> Args) {
    std::string Before = print();
    std::string Message = messageOf(Ops->createDXILOpCall(Op, Overloads, Args));
    EXPECT_EQ(print(), Before);
    StringRef Rest = Message;
    return Rest.consume_front("in function 'main': ") ? Rest.str()
                                                      : "unplaced: " + Message;
  }

  std::string calleeOf(Expected<CallInst *> Call) {
    if (!Call)
      return toString(Call.takeError());
    EXPECT_FALSE(verifyModule(*M, &errs()));
    return (*Call)->getCalledFunction()->getName().str();
  }

  std::string targetOf(const Twine &Text) {
    parse(Text);
    Expected<ShaderTarget> T = getModuleTarget(*M);
    if (!T)
      return toString(T.takeError());
    return (Twine(unsigned(T->Model.Major)) + "." +
            Twine(unsigned(T->Model.Minor)) + " " + getStageName(T->Stage) +
            (T->Native16Bit ? " native" : ""))
        .str();
  }

  Value *handle() { return PoisonValue::get(cantFail(Ops->getHandleType())); }
  static Value *zero(Type *Ty) { return Constant::getNullValue(Ty); }

  LLVMContext Context;
  std::unique_ptr<Module> M;
  IRBuilder<> B{Context};
  std::optional<DXILOpBuilder> Ops;
  Type *Half = B.getHalfTy(), *Float = B.getFloatTy(),
       *Double = B.getDoubleTy(), *I32 = B.getInt32Ty(), *I64 = B.getInt64Ty();
  Type *Float4 = FixedVectorType::get(Float, 4);
  Value *One = ConstantFP::get(Float, 1), *Zero = B.getInt32(0), *Runtime,
        *Pointer;
};

} // namespace dxilgen::test

#endif
