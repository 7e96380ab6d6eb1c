#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Calls/Calls.h"

namespace dxilgen::code {

bool isOpFunction(const Function &F) {
  return F.Name.starts_with(OperationPrefix);
}

bool isDebugMarker(const Function &F) {
  return F.Name.starts_with("llvm.dbg.");
}

bool isMarker(const Function &F) {
  return isDebugMarker(F) || F.Name.starts_with("llvm.lifetime.");
}

std::optional<OpCode> getOpCode(const Module &M, const Body &Code, InstId I) {
  FunctionId Callee = findCallee(Code, I);
  if (!Callee || !isOpFunction(M.Functions[Callee]))
    return std::nullopt;
  Value First = Code.operands(I)[0];
  std::optional<uint64_t> Number = M.findInteger(First);
  return Number && M.Types[M.typeOf(First)].isInteger(32)
             ? std::optional(OpCode(*Number))
             : std::nullopt;
}

std::optional<OperationView> OperationView::match(const Module &M,
                                                  const Body &Code, InstId I,
                                                  const OperationSet &Known) {
  std::optional<OpCode> Number = getOpCode(M, Code, I);
  const OpCodeProperty *Op = Number ? Known.find(*Number) : nullptr;
  if (!Op || !hasOperands(Code, I, Op->Operands.size()))
    return std::nullopt;
  return OperationView(Code, I, *Op);
}

Value OperationView::findOperand(OperandRole Role) const {
  for (unsigned I = 0; I != Op->Operands.size(); ++I)
    if (Op->Operands[I].Role == Role)
      return operand(I);
  return {};
}

Value OperationView::findOperand(ResourceAccess Access) const {
  for (unsigned I = 0; I != Op->Operands.size(); ++I)
    if (Op->Operands[I].Access == Access)
      return operand(I);
  return {};
}

} // namespace dxilgen::code
