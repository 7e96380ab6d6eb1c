// shader-benchmark TRIPLES LANES makes one shader of loads, sines and stores
// with the core's builder and with ShaderBuilder. It prints the seconds that
// each takes up to a verified and signed container.

#include "Fastest.h"
#include "dxilgen/Builder/ShaderBuilder.h"
#include "dxilgen/Core/Build/Builder.h"

using namespace llvm;
using namespace dxilgen;

constexpr ShaderTarget Compute{{6, 6}, ShaderStage::Compute};
constexpr auto ThreadID = spec::SemanticKind::DispatchThreadID;

static bool buildWithCore(uint32_t Triples, const Layout &Item) {
  build::Builder B(Compute);
  auto In = B.structuredBuffer("In", Item);
  auto Out = B.structuredBuffer("Out", Item, {}, Usage::Writable);
  B.entry("main");
  B.setGroupSize(64);
  build::Value Thread = B.load(B.input(ThreadID, 0, types::UInt));
  for (uint32_t I = 0; I != Triples; ++I) {
    build::Value Index = B.add(Thread, B.i32(I));
    B.store(Out, Index, B.createSin(B.load(In, Index)));
  }
  return bool(B.finish());
}

static bool buildWithLLVM(uint32_t Triples, const Layout &Item) {
  LLVMContext Context;
  ShaderBuilder S(Context, Compute);
  auto In = S.structuredBuffer("In", Item);
  auto Out = S.structuredBuffer("Out", Item, {}, Usage::Writable);
  auto &E = S.entry("main");
  E.setGroupSize(64);
  Value *Thread = E.load(S.input(ThreadID, 0, types::UInt));
  for (uint32_t I = 0; I != Triples; ++I) {
    Value *Index = E.CreateAdd(Thread, E.getInt32(I));
    E.store(Out, Index, E.call(OpCode::Sin, E.load(In, Index)));
  }
  return !errorToBool(S.finish().takeError());
}

int main(int Argc, char **Argv) {
  uint32_t Triples = 0, Lanes = 0;
  if (Argc != 3 || StringRef(Argv[1]).getAsInteger(10, Triples) ||
      StringRef(Argv[2]).getAsInteger(10, Lanes))
    return 1;
  Layout Item = Lanes == 1 ? Layout::scalar(LayoutScalar::Float32)
                           : Layout::vector(LayoutScalar::Float32, Lanes);
  return !printFastest(9, {[&] { return buildWithCore(Triples, Item); },
                           [&] { return buildWithLLVM(Triples, Item); }});
}
