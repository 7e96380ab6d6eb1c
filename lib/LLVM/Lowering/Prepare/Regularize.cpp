// Rewrites, before anything folds them, the instructions and constants that
// LLVM would fold wrongly or that later steps would each have to know.

#include "Prepare.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"
#include <numeric>

using namespace llvm;
using namespace dxilgen;

static bool hasParts(const Value *V) {
  return isa<ConstantExpr, ConstantAggregate>(V);
}

static bool isComputed(const Constant *C) {
  auto *Expression = dyn_cast<ConstantExpr>(C);
  return Expression && (!C->getType()->isPointerTy() ||
                        Expression->getOpcode() == Instruction::IntToPtr);
}

/// The computed constants among the operands of \p I, at any depth.
static void findComputed(Instruction &I, SmallPtrSetImpl<Constant *> &Seen,
                         SmallVectorImpl<Constant *> &Found) {
  for (SmallVector<User *> Worklist{&I}; !Worklist.empty();)
    for (Value *Operand : Worklist.pop_back_val()->operands()) {
      auto *C = hasParts(Operand) ? cast<Constant>(Operand) : nullptr;
      if (!C || !Seen.insert(C).second)
        continue;
      Worklist.push_back(C);
      if (isComputed(C))
        Found.push_back(C);
    }
}

void dxilgen::expandConstantExpressions(Function &F) {
  SmallPtrSet<Constant *, 8> Seen;
  SmallVector<Constant *> Found;
  for (Instruction &I : instructions(F))
    if (any_of(I.operands(), hasParts))
      findComputed(I, Seen, Found);
  if (!Found.empty())
    convertUsersOfConstantsToInstructions(Found, &F,
                                          /*RemoveDeadConstants=*/false,
                                          /*IncludeSelf=*/true);
}

/// LLVM 22 folds a bitcast of vectors rightly only if one lane's width divides
/// the other's. Gives a width that divides both, or 0 if there is no need.
static unsigned getCommonLane(Instruction &I) {
  if (!isa<BitCastInst>(I) || !I.getType()->isVectorTy())
    return 0;
  unsigned From = I.getOperand(0)->getType()->getScalarSizeInBits();
  unsigned To = I.getType()->getScalarSizeInBits();
  unsigned Common = std::gcd(From, To);
  return Common == std::min(From, To) ? 0 : Common;
}

static bool isWideDivision(Instruction &I) {
  return I.isIntDivRem() && I.getType()->isIntegerTy() &&
         I.getType()->getIntegerBitWidth() > 64;
}

static bool isFrozenPointer(Instruction &I) {
  return isa<FreezeInst>(I) && I.getType()->isPointerTy();
}

bool dxilgen::isIrregular(Instruction &I) {
  return isa<PtrToAddrInst>(I) || isFrozenPointer(I) || isWideDivision(I) ||
         getCommonLane(I) || any_of(I.operands(), [](Value *V) {
           // Clang's addresses of members are the usual case, and need nothing.
           auto *GEP = hasParts(V) ? dyn_cast<GEPOperator>(V) : nullptr;
           return GEP ? any_of(GEP->operands(), hasParts) : hasParts(V);
         });
}

Error dxilgen::regularize(Function &F, Budget &Growth) {
  expandConstantExpressions(F);
  SmallVector<BinaryOperator *> Divisions;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *Operand = I.getNumOperands() ? I.getOperand(0) : nullptr;
    if (unsigned Lane = getCommonLane(I)) {
      Type *Between =
          FixedVectorType::get(Type::getIntNTy(F.getContext(), Lane),
                               I.getType()->getPrimitiveSizeInBits() / Lane);
      I.setOperand(0, new BitCastInst(Operand, Between, "", I.getIterator()));
    } else if (isFrozenPointer(I) || isa<PtrToAddrInst>(I)) {
      I.replaceAllUsesWith(
          isa<FreezeInst>(I)
              ? Operand
              : new PtrToIntInst(Operand, I.getType(), "", I.getIterator()));
      I.eraseFromParent();
    } else if (isWideDivision(I)) {
      Divisions.push_back(cast<BinaryOperator>(&I));
    }
  }
  // Last first, so that splitting a block moves each instruction once.
  for (BinaryOperator *Division : reverse(Divisions)) {
    if (Error E = Growth.spend(64, "dividing wide integers"))
      return locate(std::move(E), *Division);
    if (is_contained({Instruction::UDiv, Instruction::SDiv},
                     Division->getOpcode()))
      expandDivision(Division);
    else
      expandRemainder(Division);
  }
  return Error::success();
}
