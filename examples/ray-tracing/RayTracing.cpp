// Writes rays.dxil: a library that shoots one ray for each pixel, and paints it
// with the barycentrics of what it hits.

#include "dxilgen/Builder/ShaderBuilder.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;

static void addRayGeneration(ShaderBuilder &S, StructType *Payload) {
  auto Scene = S.accelerationStructure("Scene", {/*Register=*/0});
  auto Image = S.texture2D("Image", UNorm4, {/*Register=*/0}, Usage::Writable);
  auto &E = S.entry("Shoot", ShaderStage::RayGeneration);
  Value *Result = E.CreateAlloca(Payload);
  Value *Pixel = E.vector({E.call(OpCode::DispatchRaysIndex, E.getInt8(0)),
                           E.call(OpCode::DispatchRaysIndex, E.getInt8(1))});
  Value *Zero = ConstantFP::get(E.getFloatTy(), 0),
        *One = ConstantFP::get(E.getFloatTy(), 1);
  E.traceRay(Scene,
             {E.vector({E.CreateUIToFP(Pixel, E.getType(Float2)), Zero}),
              E.vector({Zero, Zero, One})},
             Result);
  E.store(Image, Pixel, E.CreateLoad(E.getType(Float4), Result));
}

static Expected<std::string> build(LLVMContext &Context) {
  Type *Number = Type::getFloatTy(Context);
  auto *Payload = StructType::create(Context, FixedVectorType::get(Number, 4),
                                     "struct.Payload");
  auto *Hit = StructType::create(Context, FixedVectorType::get(Number, 2),
                                 "struct.Hit");
  ShaderBuilder S(Context, {{6, 6}, ShaderStage::Library});
  addRayGeneration(S, Payload);

  auto &Miss = S.entry("Miss", ShaderStage::Miss, Payload);
  Miss.CreateStore(Constant::getNullValue(Payload), Miss.payload());

  auto &Paint = S.entry("Paint", ShaderStage::ClosestHit, Payload, Hit);
  Value *Weights = Paint.CreateLoad(Paint.getType(Float2), Paint.attributes());
  Paint.CreateStore(
      Paint.vector({Weights, ConstantFP::get(Paint.getType(Float2), 1)}),
      Paint.payload());

  Subobject Group{"Triangles", spec::SubobjectKind::HitGroup};
  Group.ClosestHit = "Paint";
  S.subobject(Group);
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
  ExitOnError("error: ")(save("rays.dxil", build(Context)));
}
