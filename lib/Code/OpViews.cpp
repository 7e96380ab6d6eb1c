#include "dxilgen/Code/OpViews.h"

namespace dxilgen::code {

std::optional<OpCode> getOpCode(const Module &M, const Body &Code, InstId I) {
  constexpr std::string_view Prefix = "dx.op.";
  if (Code[I].Kind != InstKind::Call)
    return std::nullopt;
  Span<Value> Operands = Code.operands(I);
  FunctionId Callee = Operands.back().as<FunctionId>();
  std::optional<uint64_t> First = M.findInteger(Operands[0]);
  if (!Callee || !First || M.Types[M.typeOf(Operands[0])].width() != 32 ||
      M.Functions[Callee].Name.compare(0, Prefix.size(), Prefix))
    return std::nullopt;
  return OpCode(*First);
}

std::optional<OperationView> OperationView::match(const Module &M,
                                                  const Body &Code, InstId I) {
  std::optional<OpCode> Number = getOpCode(M, Code, I);
  const OpCodeProperty *Op = Number ? getOpCodeProperty(*Number) : nullptr;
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
