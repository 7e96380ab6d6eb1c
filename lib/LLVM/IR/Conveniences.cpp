// The builder's helpers for code that comes from LLVM's own.

#include "dxilgen/IR/DXILOpBuilder.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace dxilgen;

Expected<CallInst *> DXILOpBuilder::tryCreateOp(OpCode Op,
                                                ArrayRef<Value *> Args,
                                                const Twine &Name,
                                                Type *ResultTy) {
  Expected<OverloadList> Overloads = inferOverloads(Op, ResultTy, Args);
  if (!Overloads)
    return Overloads.takeError();
  Expected<CallInst *> Call = createDXILOpCall(Op, *Overloads, Args);
  if (Call && !(*Call)->getType()->isVoidTy())
    (*Call)->setName(Name);
  return Call;
}

Expected<Constant *> DXILOpBuilder::getResBind(uint32_t LowerBound,
                                               uint32_t UpperBound,
                                               uint32_t Space,
                                               spec::ResourceClass Class) {
  Expected<StructType *> T = getResBindType();
  if (!T)
    return T.takeError();
  return ConstantStruct::get(*T, B.getInt32(LowerBound), B.getInt32(UpperBound),
                             B.getInt32(Space), B.getInt8(uint8_t(Class)));
}

Expected<Constant *> DXILOpBuilder::getResProps(uint32_t Basic,
                                                uint32_t Detail) {
  Expected<StructType *> T = getResourcePropertiesType();
  if (!T)
    return T.takeError();
  return ConstantStruct::get(*T, B.getInt32(Basic), B.getInt32(Detail));
}
