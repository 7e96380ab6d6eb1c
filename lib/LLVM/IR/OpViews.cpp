#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace dxilgen {

bool isOpFunction(const Function &F) {
  return F.getName().starts_with(code::OperationPrefix);
}

/// The cheap half of getOpCode: it does not look the callee's name up.
static std::optional<OpCode> getFirstArgument(const CallInst *Call) {
  if (!Call || !Call->getCalledFunction() ||
      !Call->getFunctionType()->getNumParams())
    return std::nullopt;
  auto *Code = dyn_cast<ConstantInt>(Call->getOperand(0));
  if (!Code || Code->getType()->isVectorTy() || Code->getBitWidth() != 32)
    return std::nullopt;
  return OpCode(Code->getZExtValue());
}

/// CallBase::arg_size costs as much as all the rest of a match.
static unsigned countArguments(const CallInst &Call) {
  FunctionType *Signature = Call.getFunctionType();
  return Signature->isVarArg() ? Call.arg_size() : Signature->getNumParams();
}

std::optional<OpCode> getOpCode(const Value &V) {
  auto *Call = dyn_cast<CallInst>(&V);
  std::optional<OpCode> Code = getFirstArgument(Call);
  return Code && isOpFunction(*Call->getCalledFunction()) ? Code : std::nullopt;
}

bool OpCall::matches(const Value *V, uint32_t Code, unsigned NumOperands) {
  auto *Call = dyn_cast_if_present<CallInst>(V);
  return getFirstArgument(Call) == OpCode(Code) &&
         countArguments(*Call) == NumOperands + 1 &&
         isOpFunction(*Call->getCalledFunction());
}

std::optional<ConstView<OperationView>>
OperationView::match(const Value &V, const OperationTable &Table) {
  std::optional<OpCode> Code = getOpCode(V);
  const OpCodeProperty *Op = Code ? Table.find(*Code) : nullptr;
  if (!Op || countArguments(cast<CallInst>(V)) != Op->Operands.size() + 1)
    return std::nullopt;
  return ConstView(OperationView(cast<CallInst>(const_cast<Value &>(V)), *Op));
}

Value *OperationView::findOperand(OperandRole Role) const {
  for (auto [I, Info] : enumerate(Op->Operands))
    if (Info.Role == Role)
      return operand(I);
  return nullptr;
}

Value *OperationView::findOperand(ResourceAccess Access) const {
  for (auto [I, Info] : enumerate(Op->Operands))
    if (Info.Access == Access)
      return operand(I);
  return nullptr;
}

} // namespace dxilgen
