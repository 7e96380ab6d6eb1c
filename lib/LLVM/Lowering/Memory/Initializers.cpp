// Lays a constant out in memory.

#include "Initializers.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class ByteWriter {
public:
  ByteWriter(Emitter &E, GlobalVariable &G,
             function_ref<uint32_t(Constant *)> GetAddress)
      : Bytes(E.DL.getTypeAllocSize(G.getValueType()), 0), E(E), G(G),
        GetAddress(GetAddress) {}

  void write(Constant *C, uint64_t Start) {
    Type *Ty = C->getType();
    if (C->isNullValue() || isa<UndefValue>(C))
      return;
    if (auto *Data = dyn_cast<ConstantDataSequential>(C)) {
      copy(Data->getRawDataValues(), &Bytes[Start]);
    } else if (auto *Struct = dyn_cast<StructType>(Ty)) {
      for (auto [I, At] :
           enumerate(E.DL.getStructLayout(Struct)->getMemberOffsets()))
        write(C->getAggregateElement(I), Start + At);
    } else if (Ty->isArrayTy()) {
      uint64_t Stride = E.DL.getTypeAllocSize(getElement(Ty, 0));
      for (uint64_t I = 0, N = countElements(Ty); I != N; ++I)
        write(C->getAggregateElement(I), Start + I * Stride);
    } else {
      StoreIntToMemory(getBits(C), reinterpret_cast<uint8_t *>(&Bytes[Start]),
                       E.DL.getTypeStoreSize(Ty));
    }
  }

  std::string Bytes;

private:
  APInt getBits(Constant *C) {
    Type *Ty = C->getType();
    APInt Bits(E.DL.getTypeSizeInBits(Ty), 0);
    auto *Cast = dyn_cast<ConstantExpr>(C);
    if (C->isNullValue() || isa<UndefValue>(C))
      return Bits;
    if (Cast && is_contained({Instruction::BitCast, Instruction::PtrToInt,
                              Instruction::IntToPtr, Instruction::Trunc},
                             Cast->getOpcode()))
      return getBits(Cast->getOperand(0)).zextOrTrunc(Bits.getBitWidth());
    if (Ty->isVectorTy() && !Cast) {
      for (uint64_t I = 0, N = countElements(Ty); I != N; ++I)
        Bits.insertBits(getBits(C->getAggregateElement(I)),
                        I * Bits.getBitWidth() / N);
      return Bits;
    }
    if (auto *Integer = dyn_cast<ConstantInt>(C))
      return Integer->getValue();
    if (auto *Float = dyn_cast<ConstantFP>(C))
      return Float->getValue().bitcastToAPInt();
    if (Ty->isPointerTy() && GetAddress)
      return Bits + GetAddress(C);
    E.fail(DiagID::Variable,
           "the initialiser of '" + G.getName() + "' is not made of numbers");
    return Bits;
  }

  Emitter &E;
  GlobalVariable &G;
  function_ref<uint32_t(Constant *)> GetAddress;
};

} // namespace

std::string
dxilgen::getInitialBytes(Emitter &E, GlobalVariable &G,
                         function_ref<uint32_t(Constant *)> GetAddress) {
  if (!E.grow(E.DL.getTypeAllocSize(G.getValueType()) / 64,
              "flattening an initialiser"))
    return "";
  ByteWriter Writer(E, G, GetAddress);
  Writer.write(G.getInitializer(), 0);
  return std::move(Writer.Bytes);
}
