// Calls operations with vectors for operands.

#include "Request.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

CodeBuilder::CodeBuilder(Shader &Owner, EntryPoint *Within, Function &F)
    : IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F)), Owner(Owner),
      Within(Within), F(F),
      Ops(Owner.M, *this, Owner.Target, Owner.Operations) {}

Type *CodeBuilder::getType(DataType T) {
  Type *Found = Owner.getType("getType", T);
  return Found ? Found : getInt32Ty();
}

Type *CodeBuilder::getType(const Layout &L) {
  if (!L.error())
    return Owner.Layouts.getValueType(L);
  Owner.fail("getType", L.error()->message(), {}, DiagID::Layout);
  return getInt32Ty();
}

Value *CodeBuilder::vector(ArrayRef<Value *> Parts) {
  Request R(*this, "vector");
  if (Parts.empty() || is_contained(Parts, nullptr) ||
      !VectorType::isValidElementType(Parts[0]->getType()->getScalarType()))
    return R.fail("it takes one or more scalars or vectors");
  Type *Scalar = Parts[0]->getType()->getScalarType();
  Values Lanes;
  for (Value *Part : Parts)
    R.addLanes("each part", Part, Scalar, countLanes(Part->getType()),
               countLanes(Part->getType()), Lanes);
  return R.give(R.join(Lanes));
}

static bool hasLanes(const Value *V) {
  return V && isa<FixedVectorType>(V->getType());
}

/// Replaces each vector that stands for several operands by its lanes.
static Values spread(Request &R, const OpCodeProperty &Op,
                     ArrayRef<Value *> Operands) {
  Values All;
  for (Value *V : Operands) {
    if (!hasLanes(V) || !code::isLaneOperand(Op, All.size())) {
      All.push_back(V);
      continue;
    }
    unsigned Count = countLanes(V->getType());
    if (Error Cause = toError(code::checkRoomForLanes(Op, All.size(), Count)))
      R.fail(std::move(Cause));
    for (unsigned I = 0; I != Count; ++I)
      All.push_back(R.B.CreateExtractElement(V, I));
  }
  return All;
}

/// Whether \p Op has an overload with the vector \p T for this operand.
static bool takesWhole(const OpCodeProperty &Op, size_t Operand, Type *T,
                       ShaderModel Model) {
  const TypeInfo &Wanted = Op.getOperandType(Operand);
  std::optional<OverloadKind> Kind = getOverloadKind(T);
  return Wanted.Kind == TypeKind::Overload && Kind && countLanes(T) > 1 &&
         Op.getModels(Wanted.Dimension, *Kind).contains(Model);
}

/// A scalar serves every lane.
static Value *callForLanes(Request &R, const OpCodeProperty &Op,
                           Values Operands, Type *Overload) {
  unsigned Count = countLanes((*find_if(Operands, hasLanes))->getType());
  bool IsWhole = true;
  for (auto [I, V] : enumerate(Operands)) {
    if (!hasLanes(V))
      continue;
    V = R.expect(Twine("operand '") + Op.Operands[I].Name + "' of " +
                     Op.getName(),
                 V, FixedVectorType::get(V->getType()->getScalarType(), Count));
    IsWhole &= takesWhole(Op, I, V->getType(), R.S.Target.Model);
  }
  Type *Scalar = Overload ? Overload->getScalarType() : nullptr;
  if (IsWhole) {
    for (auto [I, V] : enumerate(Operands))
      if (V && Op.getOperandType(I).Kind == TypeKind::Overload &&
          VectorType::isValidElementType(V->getType()))
        V = R.B.CreateVectorSplat(Count, V);
    return R.call(Op.Code, Operands,
                  Scalar && VectorType::isValidElementType(Scalar)
                      ? FixedVectorType::get(Scalar, Count)
                      : Overload);
  }
  SmallVector<Value *> Results;
  for (unsigned Lane = 0; Lane != Count; ++Lane) {
    Values Own;
    for (Value *V : Operands)
      Own.push_back(hasLanes(V) ? R.B.CreateExtractElement(V, Lane) : V);
    Results.push_back(R.call(Op.Code, Own, Scalar));
  }
  return VectorType::isValidElementType(Results[0]->getType()) ? R.join(Results)
                                                               : Results[0];
}

Value *CodeBuilder::call(OpCode Code, ArrayRef<Value *> Operands,
                         Type *Overload) {
  Request R(*this, "call");
  const OpCodeProperty *Op = Owner.Operations.find(Code);
  if (!Op)
    return R.call(Code, Operands, Overload);
  Values All = spread(R, *Op, Operands);
  if (All.size() == Op->Operands.size() && any_of(All, hasLanes) &&
      code::isElementwise(*Op))
    return R.give(callForLanes(R, *Op, All, Overload));
  return R.give(R.call(Code, All, Overload));
}

void CodeBuilder::syncGroup() {
  using Mode = spec::BarrierMode;
  Request(*this, "syncGroup")
      .call(OpCode::Barrier, getInt32(spec::valueOf(Mode::SyncThreadGroup) |
                                      spec::valueOf(Mode::TGSMFence)));
}

void CodeBuilder::traceRay(BoundResource Scene, const Ray &Traced,
                           Value *Payload) {
  Request R(*this, "traceRay");
  auto Number = [&](Value *Given, uint32_t Default) {
    return Given ? Given : getInt32(Default);
  };
  Values Operands{R.getHandle(Scene),
                  Number(Traced.Flags, 0),
                  Number(Traced.InstanceMask, UINT8_MAX),
                  Number(Traced.HitGroupOffset, 0),
                  Number(Traced.HitGroupStride, 1),
                  Number(Traced.MissIndex, 0)};
  R.addLanes("the origin", Traced.Origin, getFloatTy(), 3, 3, Operands);
  Operands.push_back(Traced.Near ? Traced.Near
                                 : ConstantFP::getZero(getFloatTy()));
  R.addLanes("the direction", Traced.Direction, getFloatTy(), 3, 3, Operands);
  Operands.push_back(
      Traced.Far
          ? Traced.Far
          : ConstantFP::get(getFloatTy(), std::numeric_limits<float>::max()));
  // The operation's name has the payload's struct, which a parameter states.
  auto *Parameter = dyn_cast_if_present<Argument>(Payload);
  Type *Pointee = Parameter ? Parameter->getParamByRefType() : nullptr;
  Operands.push_back(Payload);
  R.call(OpCode::TraceRay, Operands,
         Pointee ? TypedPointerType::get(Pointee, 0) : nullptr);
}
