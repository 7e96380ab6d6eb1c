// Refuses types and constants too deep or too large for the code that follows.

#include "Lowering/Common/Limits.h"
#include "Input.h"
#include "Support/Interface/Nesting.h"
#include "dxilgen/Layout/LayoutTypes.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class LimitChecker {
public:
  void checkGlobal(const GlobalValue &G) {
    measure(G.getValueType());
    for (const Value *Operand : G.operands())
      if (Operand)
        measure(cast<Constant>(Operand));
    const auto *F = dyn_cast<Function>(&G);
    if (!F)
      return;
    checkAttributes(F->getAttributes());
    for (Type *Ty : F->getFunctionType()->subtypes())
      checkValue(Ty);
    for (const Instruction &I : instructions(F))
      checkInstruction(I);
  }

  std::string Failure;

private:
  struct Extent {
    unsigned Height = 0;
    uint64_t Parts = 1;
  };

  void refuse(const Twine &What, uint64_t Limit) {
    if (Failure.empty())
      Failure = (What + "; the limit is " + Twine(Limit)).str();
  }

  Extent measure(Type *Ty, unsigned Depth = 0) {
    if (Ty->isIntegerTy() && Ty->getIntegerBitWidth() > limits::IntegerBits)
      refuse("an integer type has too many bits", limits::IntegerBits);
    if ((Ty->subtypes().empty() && !Ty->isTargetExtTy()) || !Failure.empty())
      return {};
    Extent Result = Types.lookup(Ty);
    if (!Result.Height && Depth <= limits::Nesting)
      Result = Types[Ty] = measureParts(Ty, Depth);
    if (Depth + Result.Height > limits::Nesting)
      refuse("a type is nested too deeply", limits::Nesting);
    return Result;
  }

  Extent measureParts(Type *Ty, unsigned Depth) {
    Extent Result{1, 0};
    for (Type *Part : Ty->subtypes()) {
      Extent Inner = measure(Part, Depth + 1);
      Result.Height = std::max(Result.Height, Inner.Height + 1);
      Result.Parts += Inner.Parts;
    }
    if (Ty->isArrayTy() || Ty->isVectorTy())
      Result.Parts = SaturatingMultiply(
          Result.Parts, std::max<uint64_t>(countElements(Ty), 1));
    Result.Parts = std::max<uint64_t>(
        {Result.Parts, getPaddingSize(Ty).value_or(0) / 4, 1});
    if (Ty->isTargetExtTy() && Ty->getTargetExtName().ends_with(".Padding") &&
        !getPaddingSize(Ty) && Failure.empty())
      Failure = "a padding type takes one parameter, its size in bytes";
    if (Ty->isVectorTy() &&
        countElements(Ty) * Ty->getScalarSizeInBits() > limits::VectorBits)
      refuse("a vector type has too many bits", limits::VectorBits);
    if (Result.Parts > limits::TypeParts)
      refuse("a type has too many elements", limits::TypeParts);
    return Result;
  }

  unsigned measure(const Constant *C, unsigned Depth = 0) {
    measure(C->getType());
    if (isa<ConstantData, GlobalValue, BlockAddress>(C) || !Failure.empty())
      return 0;
    unsigned Height = Constants.lookup(C);
    if (!Height && Depth <= limits::Nesting) {
      if (auto *GEP = dyn_cast<GEPOperator>(C))
        measure(GEP->getSourceElementType());
      for (const Value *Operand : C->operands())
        Height =
            std::max(Height, measure(cast<Constant>(Operand), Depth + 1) + 1);
      Constants[C] = Height;
    }
    if (Depth + Height > limits::Nesting)
      refuse("a constant is nested too deeply", limits::Nesting);
    return Height;
  }

  void checkValue(Type *Ty) {
    if (!isUsual(Ty) && measure(Ty).Parts > limits::ValueScalars &&
        !Ty->isTargetExtTy())
      refuse("a value has too many scalars", limits::ValueScalars);
  }

  void checkAttributes(AttributeList List) {
    if (List.isEmpty() || !Lists.insert(List).second)
      return;
    for (AttributeSet Set : List)
      for (Attribute A : Set)
        if (A.isTypeAttribute() && A.getValueAsType())
          measure(A.getValueAsType());
  }

  void checkInstruction(const Instruction &I) {
    checkValue(I.getType());
    if (auto *Local = dyn_cast<AllocaInst>(&I))
      measure(Local->getAllocatedType());
    else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
      measure(GEP->getSourceElementType());
    else if (auto *Call = dyn_cast<CallBase>(&I))
      checkAttributes(Call->getAttributes());
    for (const Value *Operand : I.operands())
      if (auto *C = dyn_cast<Constant>(Operand);
          C && !(isa<ConstantData, GlobalValue>(C) && isUsual(C->getType()))) {
        measure(C);
        checkValue(C->getType());
      }
  }

  DenseMap<Type *, Extent> Types;
  DenseMap<const Constant *, unsigned> Constants;
  DenseSet<AttributeList> Lists;
};

} // namespace

Error dxilgen::checkLimits(const Module &M) {
  LimitChecker Checker;
  for (const GlobalValue &G : M.global_values()) {
    Checker.checkGlobal(G);
    if (Checker.Failure.empty())
      continue;
    if (auto *F = dyn_cast<Function>(&G))
      return diagnose(*F, DiagID::Limit, Checker.Failure);
    return diagnose(DiagID::Limit,
                    "in global '" + G.getName() + "': " + Checker.Failure);
  }
  return checkMetadataNesting(M);
}
