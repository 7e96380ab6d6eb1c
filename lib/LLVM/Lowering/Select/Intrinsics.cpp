// Lowers an intrinsic lane by lane, by its record or by an expansion.

#include "Intrinsics.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxilgen;

/// \p ID is not_intrinsic for one that is newer than LLVM 22.
static Values lowerMapped(OpEmitter &E, Intrinsic::ID ID, OpEmitter::Mapped How,
                          ArrayRef<Value *> Args, Type *ResultTy) {
  auto [Mapping, IsUsers] = How;
  Type *First =
      Args.empty() || IsUsers || !ID ? E.getVoidTy() : Args[0]->getType();
  Values Result;
  if (First->isFloatingPointTy())
    Result = expandFloatLane(E, ID, Args, ResultTy);
  else if (First->isIntegerTy())
    Result = expandIntegerLane(E, ID, Args, ResultTy);
  if (!Result.empty() || !Mapping || Mapping->NumArgs != Args.size())
    return Result;

  Values Operands = E.getOperands(*Mapping, Args);
  // What only moves a value between lanes can move a bool as a word.
  if (!IsUsers && Mapping->Op->Code == OpCode::QuadOp &&
      ResultTy->isIntegerTy(1) && Args[0]->getType() == ResultTy)
    return {E.CreateIsNotNull(lowerMapped(
        E, ID, How, E.CreateZExt(Args[0], E.getInt32Ty()), E.getInt32Ty())[0])};
  bool IsEmulated = !Args.empty() && E.isEmulated(Args[0]->getType());
  CallInst *Call = E.check(E.Ops.createDXILOpCall(
      *Mapping->Op, IsEmulated ? E.extendHalves(Operands) : Operands));
  if (Call && IsEmulated && Call->getType()->isFloatTy() &&
      ResultTy->isHalfTy())
    return {E.CreateFPTrunc(Call, ResultTy)};
  if (Call && Call->getType()->isStructTy())
    E.appendFields(Call, nullptr, countElements(Call->getType()), Result);
  else
    Result.push_back(Call ? Call : (Value *)PoisonValue::get(ResultTy));
  return Result;
}

Values dxilgen::lowerLane(OpEmitter &E, Intrinsic::ID ID,
                          ArrayRef<Value *> Args, Type *ResultTy) {
  return lowerMapped(E, ID, E.findMapping(ID), Args, ResultTy);
}

/// A result of several fields has all the lanes of one, then all of the next.
static std::optional<Values> lowerEachLane(OpEmitter &E, Lanes &L,
                                           CallInst &Call) {
  SmallVector<ArrayRef<Value *>, 4> Args;
  size_t Count = 1;
  for (Value *Arg : Call.args()) {
    if (!Arg->getType()->isIntOrIntVectorTy() &&
        !Arg->getType()->isFPOrFPVectorTy())
      return std::nullopt;
    size_t Own = Args.emplace_back(L.get(Arg)).size();
    if (Own != 1 && Count != 1 && Own != Count)
      return std::nullopt;
    Count = std::max(Count, Own);
  }
  Type *Ty = Call.getType();
  Type *Scalar =
      (Ty->isStructTy() && countElements(Ty) ? Ty->subtypes().back() : Ty)
          ->getScalarType();

  OpEmitter::Mapped How = E.findMapping(*Call.getCalledFunction());
  Values Result, Scalars;
  for (size_t Lane = 0; Lane != Count && !E.failed(); ++Lane) {
    Scalars.clear();
    for (ArrayRef<Value *> Arg : Args)
      Scalars.push_back(Arg[Arg.size() == 1 ? 0 : Lane]);
    Values Fields = lowerMapped(E, Call.getIntrinsicID(), How, Scalars, Scalar);
    if (Fields.empty())
      return std::nullopt;
    Result.resize(Count * Fields.size());
    for (auto [Number, Field] : enumerate(Fields))
      Result[Number * Count + Lane] = Field;
  }
  return Result;
}

void dxilgen::lowerIntrinsic(OpEmitter &E, Lanes &L, CallInst &Call) {
  IRBuilderBase::FastMathFlagGuard Guard(E);
  if (isa<FPMathOperator>(Call))
    E.setFastMathFlags(Call.getFastMathFlags());
  std::optional<Values> Result;
  if (!E.findMapping(*Call.getCalledFunction()).IsUsers)
    Result = expandAcrossLanes(E, L, Call);
  if (!Result)
    Result = lowerEachLane(E, L, Call);
  if (E.failed())
    return;

  // LLVM's declarations of the dx intrinsics allow more types than make sense.
  SmallVector<Type *, 8> Wanted;
  E.Facts.appendLaneTypes(Call.getType(), Wanted);
  auto TypeOf = [](Value *V) { return V->getType(); };
  if (!Result || !(Call.getType()->isVoidTy() ||
                   equal(map_range(*Result, TypeOf), Wanted)))
    return E.fail(DiagID::Unsupported,
                  Call.getCalledFunction()->getName() + " has no DXIL form");
  L.replace(Call, *Result);
}
