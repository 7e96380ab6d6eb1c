// Arithmetic on offsets, and the walk from a pointer to its root.

#include "Address.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include <numeric>

using namespace llvm;
using namespace dxilgen;

void Offset::add(Value *V, int64_t Scale, bool NoWrap) {
  using namespace PatternMatch;
  // A byte offset hides its stride and its constant in the arithmetic above it.
  if (Scale == 1 && V->getType()->isIntegerTy(32)) {
    Value *Inner;
    const APInt *C;
    auto Descend = [&] {
      if (auto *Step = dyn_cast<OverflowingBinaryOperator>(V))
        NoWrap &= Step->hasNoSignedWrap();
      V = Inner;
    };
    if (match(V, m_AddLike(m_Value(Inner), m_APInt(C)))) {
      Fixed = int32_t(Fixed + C->getSExtValue());
      Descend();
    }
    if (match(V, m_Mul(m_Value(Inner), m_APInt(C)))) {
      Scale = C->getSExtValue();
      Descend();
    } else if (match(V, m_Shl(m_Value(Inner), m_APInt(C))) && C->ult(31)) {
      Scale = int64_t(1) << C->getZExtValue();
      Descend();
    }
  }
  if (auto *Known = dyn_cast<ConstantInt>(V))
    Fixed = int32_t(Fixed + Known->getValue().sextOrTrunc(32).getSExtValue() *
                                int32_t(Scale));
  else if (int32_t(Scale) && !isa<UndefValue>(V))
    Terms.push_back({V, int32_t(Scale), NoWrap});
}

void Offset::add(const GEPOperator &GEP, const DataLayout &DL) {
  for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
    Value *Index = Step.getOperand();
    if (StructType *Struct = Step.getStructTypeOrNull())
      Fixed = int32_t(Fixed + DL.getStructLayout(Struct)->getElementOffset(
                                  cast<ConstantInt>(Index)->getZExtValue()));
    else
      add(Index, Step.getSequentialElementStride(DL),
          GEP.hasNoUnsignedSignedWrap());
  }
}

void Offset::add(const Offset &Other, int64_t Scale) {
  Fixed = int32_t(Fixed + Other.Fixed * Scale);
  for (const Term &T : Other.Terms)
    Terms.push_back({T.V, int32_t(T.Scale * Scale), T.NoWrap});
}

bool Offset::mayWrap(const DataLayout &DL) const {
  // However many terms of this size an address has, they stay below 2^31.
  constexpr unsigned SmallBits = 24;
  return any_of(Terms, [&](const Term &T) {
    if (T.NoWrap)
      return false;
    unsigned Bits =
        T.V->getType()->getScalarSizeInBits() -
        ComputeNumSignBits(T.V, DL, nullptr, nullptr, nullptr, false);
    return Bits + Log2_64_Ceil(std::abs(int64_t(T.Scale))) > SmallBits;
  });
}

uint64_t Offset::getStep(const DataLayout &DL) const {
  uint64_t Step = 0;
  for (const Term &T : Terms) {
    uint64_t Multiple = std::abs(int64_t(T.Scale));
    // Known bits are slow to find, so only where they can change the result.
    if (Multiple % 16 && (!Step || Multiple % Step))
      Multiple <<=
          std::min(4u, computeKnownBits(T.V, DL).countMinTrailingZeros());
    Step = std::gcd(Step, Multiple);
  }
  return isPowerOf2_64(Step) || !mayWrap(DL) ? Step : MinAlign(Step, 0);
}

unsigned Offset::getAlignment(const DataLayout &DL) const {
  return MinAlign(getStep(DL) | uint32_t(Fixed), 16);
}

bool Offset::dividesScales(uint64_t Divisor) const {
  return all_of(Terms,
                [&](const Term &T) { return !(T.Scale % int64_t(Divisor)); });
}

Offset Offset::quotient(Emitter &E, uint64_t Divisor) const {
  bool Wraps = mayWrap(E.DL);
  if (dividesScales(Divisor) && (!Wraps || isPowerOf2_64(Divisor))) {
    Offset Result = divideFloorSigned(int64_t(Fixed), int64_t(Divisor));
    for (const Term &T : Terms)
      Result.Terms.push_back({T.V, int32_t(T.Scale / int64_t(Divisor)), true});
    return Wraps ? Offset(E.createOnce(Instruction::And, Result.emit(E),
                                       E.getInt32(UINT32_MAX / Divisor)))
                 : Result;
  }
  // Only the whole sum is sure not to be negative.
  Value *Sum = emit(E);
  return Offset(
      isPowerOf2_64(Divisor)
          ? E.createOnce(Instruction::LShr, Sum, E.getInt32(Log2_64(Divisor)))
          : E.createOnce(Instruction::UDiv, Sum, E.getInt32(Divisor)));
}

Offset Offset::remainder(Emitter &E, uint64_t Divisor) const {
  if ((isPowerOf2_64(Divisor) && dividesScales(Divisor)) ||
      getStep(E.DL) % Divisor == 0)
    return mod(int64_t(Fixed), int64_t(Divisor));
  return Offset(
      isPowerOf2_64(Divisor)
          ? E.createOnce(Instruction::And, emit(E), E.getInt32(Divisor - 1))
          : E.createOnce(Instruction::URem, emit(E), E.getInt32(Divisor)));
}

Offset Offset::takeMultiples(uint64_t Stride) {
  int64_t Step = Stride;
  Offset Count(Fixed / Step);
  Fixed %= Step;
  erase_if(Terms, [&](const Term &T) {
    if (T.Scale % Step == 0)
      Count.add(T.V, T.Scale / Step, T.NoWrap);
    return T.Scale % Step == 0;
  });
  return Count;
}

Value *Offset::emit(Emitter &E) const {
  Value *Sum = nullptr;
  for (const Term &T : Terms) {
    Value *Part = E.createInt32Once(T.V);
    if (T.Scale != 1)
      Part = E.createOnce(Instruction::Mul, Part, E.getInt32(T.Scale));
    Sum = Sum ? E.createOnce(Instruction::Add, Sum, Part) : Part;
  }
  if (!Sum)
    return E.getInt32(Fixed);
  return Fixed ? E.createOnce(Instruction::Add, Sum, E.getInt32(Fixed)) : Sum;
}

Value *dxilgen::getRoot(Value *Pointer) {
  while (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(Pointer))
    Pointer = cast<User>(Pointer)->getOperand(0);
  return Pointer;
}

Address dxilgen::getAddress(Value *Pointer, const DataLayout &DL) {
  Address Result{getRoot(Pointer), {}};
  for (; Pointer != Result.Root; Pointer = cast<User>(Pointer)->getOperand(0))
    if (auto *GEP = dyn_cast<GEPOperator>(Pointer))
      Result.Bytes.add(*GEP, DL);
  return Result;
}

bool dxilgen::isTexelPointer(const Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  return Call &&
         Call->getCalledOperand()->getName().starts_with(TexelPointerName);
}

CallInst *dxilgen::asResourcePointer(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  return ID == Intrinsic::dx_resource_getpointer ||
                 ID == Intrinsic::spv_resource_getpointer ||
                 (!ID && isTexelPointer(V))
             ? Call
             : nullptr;
}

/// The type of the handle that \p Root points into, or null.
static TargetExtType *getHandleType(Value *Root) {
  CallInst *Call = asResourcePointer(Root);
  return Call ? dyn_cast<TargetExtType>(Call->getArgOperand(0)->getType())
              : nullptr;
}

bool dxilgen::isReadOnly(Value *Root) {
  if (auto *Global = dyn_cast<GlobalVariable>(Root))
    return Global->isConstant();
  TargetExtType *Handle = getHandleType(Root);
  return Handle &&
         is_contained(
             {"dx.RawBuffer", "dx.TypedBuffer", "dx.Texture", "dx.MSTexture"},
             Handle->getName()) &&
         Handle->getNumIntParameters() && !Handle->getIntParameter(0);
}

bool dxilgen::isInCBuffer(Value *Root) {
  TargetExtType *Handle = getHandleType(Root);
  return Handle ? Handle->getName() == "dx.CBuffer"
                : Root->getType()->getPointerAddressSpace() ==
                      spec::kCBufferAddrSpace;
}

Type *dxilgen::getDeclaredType(Value *Root) {
  if (auto *Local = dyn_cast<AllocaInst>(Root))
    return Local->getAllocatedType();
  if (auto *Global = dyn_cast<GlobalVariable>(Root))
    return Global->getValueType();
  TargetExtType *Handle = getHandleType(Root);
  if (!Handle || !Handle->getNumTypeParameters() ||
      !(Handle->getName().ends_with("Buffer") ||
        Handle->getName().ends_with("Texture")) ||
      Handle->getName() == "dx.CBuffer")
    return nullptr;
  Type *Element = Handle->getTypeParameter(0);
  // A byte-address buffer has no element.
  return Element->isSized() && !Element->isIntegerTy(8) ? Element : nullptr;
}

Offset dxilgen::getOffsetInObject(const Address &A, const DataLayout &DL) {
  Offset Result = A.Bytes;
  if (CallInst *Call = asResourcePointer(A.Root);
      Call && !isTexelPointer(Call)) {
    Type *Element = getDeclaredType(Call);
    Result.add(Call->getArgOperand(1),
               Element ? DL.getTypeAllocSize(Element).getFixedValue() : 1);
  }
  return Result;
}
