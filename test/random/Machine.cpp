// The operations that the lowering of a random program can give.

#include "Machine.h"
#include "dxilgen/Table/Operations.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::random;

static APInt getBits(Constant *C) {
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return Float->getValue().bitcastToAPInt();
  return isa<UndefValue>(C) ? APInt(C->getType()->getScalarSizeInBits(), 0)
                            : C->getUniqueInteger();
}

static uint64_t getNumber(Constant *C) { return getBits(C).getZExtValue(); }

static Constant *fromBits(Type *Ty, const APInt &Bits) {
  APInt Fitted = Bits.zextOrTrunc(Ty->getScalarSizeInBits());
  if (Ty->isIntegerTy())
    return ConstantInt::get(Ty, Fitted);
  return ConstantFP::get(Ty, APFloat(Ty->getFltSemantics(), Fitted));
}

void Machine::fail(const Twine &Cause) {
  if (Failure.empty())
    Failure = Cause.str();
}

Constant *Machine::makeJunk(Type *Ty) {
  if (!Ty->getScalarSizeInBits())
    return fail("a value is not a number"), UndefValue::get(Ty);
  Junk = Junk * 6364136223846793005 + 1442695040888963407;
  return fromBits(Ty, APInt(64, Junk).rotr(32));
}

Constant *Machine::update(AtomicRMWInst::BinOp Op, Constant *Old,
                          Constant *Operand) {
  APInt A = getBits(Old), B = getBits(Operand);
  Type *Ty = Old->getType();
  switch (Op) {
  case AtomicRMWInst::Xchg:
    return Operand;
  case AtomicRMWInst::Add:
    return fromBits(Ty, A + B);
  case AtomicRMWInst::And:
    return fromBits(Ty, A & B);
  case AtomicRMWInst::Or:
    return fromBits(Ty, A | B);
  case AtomicRMWInst::Xor:
    return fromBits(Ty, A ^ B);
  case AtomicRMWInst::Max:
    return A.sgt(B) ? Old : Operand;
  case AtomicRMWInst::Min:
    return A.slt(B) ? Old : Operand;
  case AtomicRMWInst::UMax:
    return A.ugt(B) ? Old : Operand;
  case AtomicRMWInst::UMin:
    return A.ult(B) ? Old : Operand;
  default:
    return nullptr;
  }
}

/// \p Place starts with a handle and two coordinates.
uint8_t *Machine::locate(Operands Place, Type *Ty, unsigned Component,
                         unsigned Claimed) {
  unsigned Buffer = getNumber(Place[0]), Size = Ty->getScalarSizeInBits() / 8;
  uint64_t Start = getNumber(Place[1]), Inside = Component * Size;
  if (Buffer == Buffers::Typed) {
    Start *= Buffers::TypedStride;
  } else if (Buffer == Buffers::Structured) {
    if (getNumber(Place[2]) + Inside + Size > Buffers::StructuredStride)
      fail("an access is outside its element");
    Start = Start * Buffers::StructuredStride + getNumber(Place[2]);
  }
  if (Start % std::max(std::min(Size, 4u), Claimed))
    fail("an access of " + Twine(Size) + " bytes at " + Twine(Start) +
         " is misaligned");
  if (Start + Inside + Size > Buffers::Size)
    fail("an access is outside its buffer");
  return &State.Bytes[Buffer][Failure.empty() ? Start + Inside : 0];
}

Constant *Machine::read(const uint8_t *At, Type *Ty) {
  APInt Bits(Ty->getScalarSizeInBits(), 0);
  LoadIntFromMemory(Bits, At, Bits.getBitWidth() / 8);
  return fromBits(Ty, Bits);
}

void Machine::write(uint8_t *At, Constant *V) {
  if (isa<UndefValue>(V))
    fail("undef is stored");
  StoreIntToMemory(getBits(V), At, V->getType()->getScalarSizeInBits() / 8);
}

Constant *Machine::load(Type *Result, Operands Place, unsigned Mask,
                        unsigned Claimed) {
  SmallVector<Constant *> Fields;
  for (auto [I, Ty] : enumerate(Result->subtypes())) {
    bool IsRead = Mask >> I & 1;
    Fields.push_back(IsRead ? read(locate(Place, Ty, I, Claimed), Ty)
                            : makeJunk(Ty));
  }
  return ConstantStruct::get(cast<StructType>(Result), Fields);
}

void Machine::store(Operands Args, unsigned Claimed) {
  for (unsigned I = 0; I != 4; ++I)
    if (getNumber(Args[7]) >> I & 1)
      write(locate(Args, Args[3]->getType(), I, Claimed), Args[3 + I]);
}

Constant *Machine::compute(unsigned Code, Type *Result, Operands Args) {
  APInt X = getBits(Args[0]);
  unsigned Width = X.getBitWidth();
  auto Count = [&](unsigned N) {
    return ConstantInt::getSigned(Result, X.isZero() ? -1 : int(N));
  };
  auto Float = [&](unsigned I) {
    return APFloat(Args[I]->getType()->getFltSemantics(), getBits(Args[I]));
  };
  auto Round = [&](RoundingMode How) {
    APFloat Value = Float(0);
    Value.roundToIntegral(How);
    return ConstantFP::get(Result, Value);
  };
  switch (auto Op = OpCode(Code)) {
  case OpCode::Bfrev:
    return fromBits(Result, X.reverseBits());
  case OpCode::Countbits:
    return ConstantInt::get(Result, X.popcount());
  case OpCode::FirstbitLo:
    return Count(X.countr_zero());
  case OpCode::FirstbitHi:
    return Count(X.countl_zero());
  case OpCode::IMax:
    return update(AtomicRMWInst::Max, Args[0], Args[1]);
  case OpCode::IMin:
    return update(AtomicRMWInst::Min, Args[0], Args[1]);
  case OpCode::UMax:
    return update(AtomicRMWInst::UMax, Args[0], Args[1]);
  case OpCode::UMin:
    return update(AtomicRMWInst::UMin, Args[0], Args[1]);
  case OpCode::FAbs:
    return fromBits(Result, X.getLoBits(Width - 1));
  case OpCode::IsNaN:
    return ConstantInt::getBool(Result, Float(0).isNaN());
  case OpCode::IsInf:
    return ConstantInt::getBool(Result, Float(0).isInfinity());
  case OpCode::IsFinite:
    return ConstantInt::getBool(Result, Float(0).isFinite());
  case OpCode::Round_ne:
    return Round(RoundingMode::NearestTiesToEven);
  case OpCode::Round_ni:
    return Round(RoundingMode::TowardNegative);
  case OpCode::Round_pi:
    return Round(RoundingMode::TowardPositive);
  case OpCode::Round_z:
    return Round(RoundingMode::TowardZero);
  case OpCode::FMax:
  case OpCode::FMin:
    // Hardware may give either zero.
    return Args[Float(0).isNaN() || (Op == OpCode::FMax ? Float(0) < Float(1)
                                                        : Float(1) < Float(0))];
  case OpCode::MakeDouble:
    return fromBits(Result, getBits(Args[1]).concat(X));
  case OpCode::SplitDouble: {
    Type *Half = Result->getStructElementType(0);
    return ConstantStruct::get(cast<StructType>(Result), fromBits(Half, X),
                               fromBits(Half, X.lshr(32)));
  }
  case OpCode::LegacyF16ToF32:
    return ConstantFoldCastInstruction(
        Instruction::FPExt, fromBits(Type::getHalfTy(Result->getContext()), X),
        Result);
  default:
    fail("the interpreter lacks opcode " + Twine(Code));
    return nullptr;
  }
}

Constant *Machine::call(CallInst &Call, Operands Args) {
  unsigned Code = getNumber(Args.consume_front());
  Type *Result = Call.getType();
  auto GetHandle = [&](Constant *Class, Constant *Register) {
    return ConstantInt::get(Register->getType(),
                            getNumber(Class) + getNumber(Register));
  };
  switch (OpCode(Code)) {
  case OpCode::CreateHandle:
    return GetHandle(Args[0], Args[2]);
  case OpCode::CreateHandleFromBinding:
    return GetHandle(Args[0]->getAggregateElement(3), Args[1]);
  case OpCode::AnnotateHandle:
    return Args[0];
  case OpCode::BufferLoad: {
    unsigned Used = 0;
    for (User *U : Call.users())
      Used |= 1 << cast<ExtractValueInst>(U)->getIndices()[0];
    return load(Result, Args, Used, 0);
  }
  case OpCode::RawBufferLoad:
    return load(Result, Args, getNumber(Args[3]), getNumber(Args[4]));
  case OpCode::BufferStore:
    return store(Args, 0), nullptr;
  case OpCode::RawBufferStore:
    return store(Args, getNumber(Args[8])), nullptr;
  case OpCode::AtomicBinOp: {
    using Op = AtomicRMWInst;
    static constexpr Op::BinOp ByCode[] = {Op::Add,  Op::And,  Op::Or,
                                           Op::Xor,  Op::Min,  Op::Max,
                                           Op::UMin, Op::UMax, Op::Xchg};
    uint8_t *At = locate({Args[0], Args[2], Args[3]}, Result, 0,
                         Result->getScalarSizeInBits() / 8);
    Constant *Old = read(At, Result);
    write(At, update(ByCode[getNumber(Args[1])], Old, Args[5]));
    return Old;
  }
  case OpCode::AtomicCompareExchange: {
    uint8_t *At = locate(Args, Result, 0, Result->getScalarSizeInBits() / 8);
    Constant *Old = read(At, Result);
    if (getBits(Old) == getBits(Args[4]))
      write(At, Args[5]);
    return Old;
  }
  default:
    return compute(Code, Result, Args);
  }
}
