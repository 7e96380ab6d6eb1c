// Writes compute.dxil, which reverses and scales each group of four numbers
// through shared memory. pipeline.yaml runs it.

#include "dxilgen/Builder/ShaderBuilder.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using spec::SemanticKind;

static Expected<std::string> build(LLVMContext &Context) {
  constexpr unsigned GroupSize = 4;
  Type *Number = Type::getFloatTy(Context);
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Compute});
  auto Thread = S.input(SemanticKind::DispatchThreadID, 0, UInt);
  auto InGroup = S.input(SemanticKind::GroupIndex, 0, UInt);
  auto Settings = S.constantBuffer(Layout::buffer(
      "Settings", {{"Scale", Layout::scalar(LayoutScalar::Float32)}}));
  auto Data = S.structuredBuffer("Data", Number, {}, Usage::Writable);
  GlobalVariable *Shared =
      S.groupShared("Shared", ArrayType::get(Number, GroupSize));

  auto &E = S.entry("main");
  E.setGroupSize(GroupSize);
  Value *Own = E.load(InGroup),
        *Opposite = E.CreateSub(E.getInt32(GroupSize - 1), Own);
  E.CreateStore(E.load(Data, E.load(Thread)), E.CreateGEP(Number, Shared, Own));
  E.syncGroup();
  Value *Taken = E.CreateLoad(Number, E.CreateGEP(Number, Shared, Opposite));
  E.store(Data, E.load(Thread),
          E.CreateFMul(Taken, E.member(Settings, "Scale")));
  return S.finish();
}

static Error save(StringRef Path, Expected<std::string> Bytes) {
  if (!Bytes)
    return Bytes.takeError();
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << *Bytes;
    return Error::success();
  });
}

int main() {
  LLVMContext Context;
  ExitOnError("error: ")(save("compute.dxil", build(Context)));
}
