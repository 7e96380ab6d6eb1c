// Decides which instructions and intrinsics keep their vectors.

#include "WholeVectors.h"
#include "Intrinsics.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;

static bool isBools(Value *V) { return V->getType()->isIntOrIntVectorTy(1); }

/// Whether each vector that \p I takes or makes can be whole, and there is one.
static bool hasOnlyWholeVectors(OpEmitter &E, Instruction &I) {
  bool HasAny = false;
  auto Serves = [&](Value *V) {
    HasAny |= V->getType()->isVectorTy();
    return !isCompound(V->getType()) ||
           (E.keepsWhole(V->getType()) && !isa<ConstantExpr>(V));
  };
  return Serves(&I) && all_of(I.operand_values(), Serves) && HasAny;
}

/// The validator refuses an undefined operand and a zero divisor, and the step
/// that mends those sees only scalars.
static bool isDelicate(Value *V, bool IsDivisor = false) {
  auto *C = dyn_cast<Constant>(V);
  if (!C || !V->getType()->isVectorTy())
    return false;
  return isa<UndefValue>(C) ||
         any_of(seq<unsigned>(countElements(V->getType())), [&](unsigned I) {
           Constant *Lane = C->getAggregateElement(I);
           return IsDivisor && (Lane->isNullValue() || isa<UndefValue>(Lane));
         });
}

static bool staysAsItIs(Lanes &L, Instruction &I) {
  Value *First = I.getOperand(0);
  if (isa<PHINode>(I))
    return true;
  // Lanes that are apart already are cheaper to move one by one.
  if (isa<ShuffleVectorInst>(I))
    return L.isWhole(First) &&
           (L.isWhole(I.getOperand(1)) || isa<Constant>(I.getOperand(1)));
  if (isa<InsertElementInst>(I)) {
    auto *Index = dyn_cast<ConstantInt>(I.getOperand(2));
    return L.isWhole(First) && Index &&
           Index->getValue().ult(countElements(I.getType()));
  }
  if (any_of(I.operand_values(), [](Value *V) { return isDelicate(V); }))
    return false;
  if (isa<BitCastInst>(I))
    return I.getType()->getScalarSizeInBits() ==
           First->getType()->getScalarSizeInBits();
  // DXIL has only logic on i1.
  if (isa<CastInst>(I))
    return !isBools(&I);
  if (isa<CmpInst>(I))
    return !isBools(First);
  if (I.isBinaryOp())
    return (!isBools(&I) || I.isBitwiseLogicOp()) &&
           !isDelicate(I.getOperand(1), I.isIntDivRem());
  return isa<SelectInst>(I);
}

/// The operation of \p Call's record, if it takes these vectors.
static Value *callMapped(OpEmitter &E, CallInst &Call, ArrayRef<Value *> Args) {
  const IntrinsicMapping *Mapping =
      E.findMapping(*Call.getCalledFunction()).Mapping;
  if (!Mapping || Mapping->NumArgs != Args.size())
    return nullptr;
  Values Operands = E.getOperands(*Mapping, Args);
  CallInst *New =
      expectedToOptional(E.Ops.createDXILOpCall(*Mapping->Op, Operands))
          .value_or(nullptr);
  if (!New || New->getType() == Call.getType())
    return New;
  New->eraseFromParent();
  return nullptr;
}

static Value *expandInteger(OpEmitter &E, CallInst &Call,
                            ArrayRef<Value *> Args) {
  Value *X = Args[0];
  Type *Ty = X->getType();
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::abs:
    return E.math(OpCode::IMax, {X, E.CreateNeg(X)});
  case Intrinsic::dx_sclamp:
    return E.math(OpCode::IMin, {E.math(OpCode::IMax, {X, Args[1]}), Args[2]});
  case Intrinsic::dx_uclamp:
    return E.math(OpCode::UMin, {E.math(OpCode::UMax, {X, Args[1]}), Args[2]});
  case Intrinsic::ctpop:
    return E.CreateZExtOrTrunc(
        E.call(Ty->getWithNewBitWidth(32), OpCode::Countbits, Ty, X), Ty);
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
    return E.call(Call.getType(),
                  ID == Intrinsic::vector_reduce_and ? OpCode::VectorReduceAnd
                                                     : OpCode::VectorReduceOr,
                  Ty, X);
  default:
    return nullptr;
  }
}

/// Null where the lanes must be computed apart.
static Value *expand(OpEmitter &E, CallInst &Call, ArrayRef<Value *> Args) {
  Value *X = Args[0];
  Type *Ty = X->getType();
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::dx_all || ID == Intrinsic::dx_any) {
    if (!isBools(X))
      X = Ty->isFPOrFPVectorTy()
              ? E.CreateFCmpUNE(X, Constant::getNullValue(Ty))
              : E.CreateIsNotNull(X);
    return E.call(E.getInt1Ty(),
                  ID == Intrinsic::dx_all ? OpCode::VectorReduceAnd
                                          : OpCode::VectorReduceOr,
                  X->getType(), X);
  }
  if (Ty->isIntOrIntVectorTy())
    return isBools(X) ? nullptr : expandInteger(E, Call, Args);
  auto Dot = [&](Value *Y) {
    return E.call(Ty->getScalarType(), OpCode::FDot, Ty, {X, Y});
  };
  bool IsDouble = Ty->getScalarType()->isDoubleTy();
  switch (ID) {
  case Intrinsic::dx_fdot:
    return IsDouble ? nullptr : Dot(Args[1]);
  case Intrinsic::dx_normalize:
    if (IsDouble)
      return nullptr;
    return E.CreateFMul(X, E.splat(Ty, E.math(OpCode::Rsqrt, Dot(X))));
  case Intrinsic::pow:
    // A whole exponent is multiplied out, which a negative base needs.
    if (isa<Constant>(Args[1]))
      return nullptr;
    [[fallthrough]];
  // The formulas of these serve for vectors as they are.
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::fma:
  case Intrinsic::dx_nclamp:
  case Intrinsic::dx_degrees:
  case Intrinsic::dx_radians:
  case Intrinsic::dx_lerp:
  case Intrinsic::dx_step: {
    if (ID == Intrinsic::pow && !Call.hasNoNaNs())
      return nullptr;
    Values Result = expandFloatLane(E, ID, Args, Call.getType());
    return Result.empty() ? nullptr : Result[0];
  }
  default:
    return nullptr;
  }
}

static bool lowerCall(OpEmitter &E, Lanes &L, CallInst &Call) {
  // Constants fold away lane by lane.
  if (!Call.getCalledFunction()->isIntrinsic() || Call.arg_empty() ||
      !Call.getArgOperand(0)->getType()->isVectorTy() ||
      all_of(Call.args(), IsaPred<Constant>))
    return false;
  IRBuilderBase::FastMathFlagGuard Guard(E);
  if (isa<FPMathOperator>(Call))
    E.setFastMathFlags(Call.getFastMathFlags());
  Values Args;
  for (Value *Arg : Call.args()) {
    if (isDelicate(Arg))
      return false;
    Args.push_back(L.gather(Arg));
  }
  Value *New = E.findMapping(*Call.getCalledFunction()).IsUsers
                   ? nullptr
                   : expand(E, Call, Args);
  if (!New)
    New = callMapped(E, Call, Args);
  if (!New || New->getType() != Call.getType())
    return false;
  L.replaceWhole(Call, New);
  return true;
}

bool dxilgen::lowerWhole(OpEmitter &E, Lanes &L, Instruction &I) {
  if (!E.Info.hasModel(9) || !I.getNumOperands() || !hasOnlyWholeVectors(E, I))
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I))
    return lowerCall(E, L, *Call);
  if (I.getOpcode() == Instruction::FNeg && !isa<Constant>(I.getOperand(0))) {
    L.replaceWhole(I, E.CreateFSubFMF(ConstantFP::getNegativeZero(I.getType()),
                                      L.gather(I.getOperand(0)), &I));
    return true;
  }
  if (!staysAsItIs(L, I))
    return false;
  if (isa<InsertElementInst>(I))
    I.setOperand(2, E.CreateZExtOrTrunc(I.getOperand(2), E.getInt32Ty()));
  L.keep(I);
  return true;
}
