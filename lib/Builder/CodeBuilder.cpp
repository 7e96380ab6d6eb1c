// Calls operations with vectors for operands, and keeps the first mistake.

#include "State.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

CodeBuilder::CodeBuilder(Shader &Owner, Entry *Within, Function &F)
    : IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F)), Owner(Owner),
      Within(Within), F(F),
      Ops(Owner.M, *this, Owner.Target, Owner.Operations) {}

Value *CodeBuilder::fail(StringRef Call, const Twine &Cause, Type *Result) {
  Owner.fail(Call, Cause, Site(F, getCurrentDebugLocation().get()));
  return PoisonValue::get(Result ? Result : getInt32Ty());
}

Type *CodeBuilder::getType(DataType T) {
  Type *Found = Owner.getType("getType", T);
  return Found ? Found : getInt32Ty();
}

static unsigned countLanes(const Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

void CodeBuilder::addLanes(StringRef Call, StringRef What, Value *V,
                           Type *Scalar, unsigned Count, unsigned Slots,
                           SmallVectorImpl<Value *> &Out) {
  Type *Wanted = Count > 1 ? FixedVectorType::get(Scalar, Count) : Scalar;
  if (Count && (!V || V->getType() != Wanted))
    V = fail(Call,
             formatv("{0} must be {1}, not {2}", What, toText(Wanted),
                     V ? toText(V->getType()) : "null"),
             Wanted);
  for (unsigned I = 0; I != Slots; ++I)
    Out.push_back(I >= Count   ? nullptr
                  : Count == 1 ? V
                               : CreateExtractElement(V, I));
}

Value *CodeBuilder::vector(ArrayRef<Value *> Parts) {
  if (Parts.empty() || is_contained(Parts, nullptr) ||
      !VectorType::isValidElementType(Parts[0]->getType()->getScalarType()))
    return fail("vector", "it takes one or more scalars or vectors");
  Type *Scalar = Parts[0]->getType()->getScalarType();
  SmallVector<Value *> Lanes;
  for (Value *Part : Parts)
    addLanes("vector", "each part", Part, Scalar, countLanes(Part->getType()),
             countLanes(Part->getType()), Lanes);
  if (Lanes.size() == 1)
    return Lanes[0];
  Value *Result = PoisonValue::get(FixedVectorType::get(Scalar, Lanes.size()));
  for (auto [I, Lane] : enumerate(Lanes))
    Result = CreateInsertElement(Result, Lane, I);
  return Result;
}

/// The first fields of an operation's result, as a \p T.
Value *CodeBuilder::takeFields(Value *Result, Type *T) {
  if (!Result->getType()->isStructTy())
    return PoisonValue::get(T);
  SmallVector<Value *> Lanes;
  for (unsigned I = 0; I != countLanes(T); ++I)
    Lanes.push_back(CreateExtractValue(Result, I));
  return vector(Lanes);
}

Value *CodeBuilder::callAs(StringRef Call, OpCode Op,
                           ArrayRef<Value *> Operands, Type *Overload) {
  const OpCodeProperty *Property = Owner.Operations.find(Op);
  bool TakesLanes = Property && Property->Operands.size() != Operands.size();
  SmallVector<Value *, 16> All;
  for (Value *V : Operands) {
    unsigned Count = V && TakesLanes ? countLanes(V->getType()) : 1;
    for (unsigned I = 0; I != Count; ++I)
      All.push_back(V && TakesLanes && V->getType()->isVectorTy()
                        ? CreateExtractElement(V, I)
                        : V);
  }
  for (auto [I, V] : enumerate(All)) {
    if (V || !Property || I >= Property->Operands.size())
      continue;
    const TypeInfo &Wanted = Property->getOperandType(I);
    if (Type *T =
            Wanted.Kind == TypeKind::Scalar
                ? parseOverloadName(Context, getOverloadKindName(Wanted.Scalar))
                : Overload)
      V = UndefValue::get(T);
  }
  Expected<CallInst *> Result = Overload
                                    ? Ops.createDXILOpCall(Op, Overload, All)
                                    : Ops.createDXILOpCall(Op, All);
  if (Result)
    return *Result;
  Owner.fail(Call, Result.takeError(), F);
  return PoisonValue::get(
      Overload && Overload->isSingleValueType() ? Overload : getInt32Ty());
}

Value *CodeBuilder::call(OpCode Op, ArrayRef<Value *> Operands,
                         Type *Overload) {
  return callAs("call", Op, Operands, Overload);
}

void CodeBuilder::syncGroup() {
  using Mode = spec::BarrierMode;
  callAs("syncGroup", OpCode::Barrier,
         getInt32(spec::valueOf(Mode::SyncThreadGroup) |
                  spec::valueOf(Mode::TGSMFence)));
}

void CodeBuilder::traceRay(BoundResource Scene, const Ray &R, Value *Payload) {
  auto Number = [&](Value *Given, uint32_t Default) {
    return Given ? Given : getInt32(Default);
  };
  SmallVector<Value *, 16> Operands{
      plainHandle("traceRay", Scene),    Number(R.Flags, 0),
      Number(R.InstanceMask, UINT8_MAX), Number(R.HitGroupOffset, 0),
      Number(R.HitGroupStride, 1),       Number(R.MissIndex, 0)};
  addLanes("traceRay", "the origin", R.Origin, getFloatTy(), 3, 3, Operands);
  Operands.push_back(R.Near ? R.Near : ConstantFP::getZero(getFloatTy()));
  addLanes("traceRay", "the direction", R.Direction, getFloatTy(), 3, 3,
           Operands);
  Operands.push_back(
      R.Far ? R.Far
            : ConstantFP::get(getFloatTy(), std::numeric_limits<float>::max()));
  // The operation's name has the payload's struct, which a parameter states.
  auto *Parameter = dyn_cast_if_present<Argument>(Payload);
  Type *Pointee = Parameter ? Parameter->getParamByRefType() : nullptr;
  Operands.push_back(Payload);
  callAs("traceRay", OpCode::TraceRay, Operands,
         Pointee ? TypedPointerType::get(Pointee, 0) : nullptr);
}
