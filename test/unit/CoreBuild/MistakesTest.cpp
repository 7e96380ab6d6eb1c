// Each mistake is one error that names its call.

#include "BuildTest.h"

namespace dxilgen::build {

static void expectMistake(std::string_view Message,
                          const std::function<void(Kernel &)> &Make) {
  Kernel B(0);
  Make(B);
  EXPECT_TRUE(has(code::messageOf(B.finish()), Message));
  EXPECT_EQ(B.errors().size(), 1u) << Message;
}

TEST(Mistakes, OfOperations) {
  expectMistake("Sin: ", [](Kernel &B) { B.createSin(B.Thread); });
  expectMistake("shader model 6.6", [](Kernel &B) { B.createIsHelperLane(); });
  expectMistake("Discard: ",
                [](Kernel &B) { B.createDiscard(B.boolean(true)); });
  expectMistake("constant", [](Kernel &B) { B.createBarrier(B.Thread); });
  expectMistake("add: add does not take i32 and float",
                [](Kernel &B) { B.add(B.Thread, B.f32(1)); });
}

TEST(Mistakes, HaveNoSequels) {
  expectMistake(
      "member: 'Scene' has no member 'Colour'; it has Color", [](Kernel &B) {
        auto Scene = B.constantBuffer(Layout::buffer(
            "Scene", {{"Color", Layout::scalar(LayoutScalar::Float32)}}));
        Variable Sum = B.variable(B.createSin(B.member(Scene, "Colour")));
        B.ifThen(B.compare(Predicate::OLT, B.get(Sum), B.f32(0)),
                 [&] { B.set(Sum, B.f32(0)); });
      });
}

TEST(Mistakes, OfControlFlow) {
  expectMistake("finish: a call of endLoop() is missing",
                [](Kernel &B) { B.beginLoop(); });
  expectMistake("leave: it is outside any loop", [](Kernel &B) { B.leave(); });
  expectMistake("mul: the current block has ended", [](Kernel &B) {
    B.ret();
    B.mul(B.Thread, B.Thread);
  });
  // Only the verifier sees that a value does not reach its use.
  expectMistake("mul: ", [](Kernel &B) {
    Value Inner;
    B.ifThen(B.compare(Predicate::EQ, B.Thread, B.i32(0)),
             [&] { Inner = B.add(B.Thread, B.Thread); });
    B.mul(Inner, Inner);
  });
}

TEST(Mistakes, OfDeclarations) {
  expectMistake("rawBuffer: 'Twice' ", [](Kernel &B) {
    B.rawBuffer("Twice");
    B.rawBuffer("Twice");
  });
  expectMistake("setEarlyDepthStencil: it is for pixel shaders",
                [](Kernel &B) { B.setEarlyDepthStencil(); });
  expectMistake("'Out'", [](Kernel &B) {
    B.rootSignature("UAV(u1)");
    B.store(B.rawBuffer("Out", {}, Usage::Writable), B.i32(0), B.Thread);
  });
}

TEST(Mistakes, AFinishedBuilderTakesNothing) {
  Kernel B;
  EXPECT_TRUE(B.finish());
  B.createSin(B.f32(1));
  EXPECT_TRUE(has(code::messageOf(B.finish()), "finish() was called already"));
}

} // namespace dxilgen::build
