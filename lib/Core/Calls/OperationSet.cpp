#include "dxilgen/Core/Calls/OperationSet.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

std::vector<const OpCodeProperty *> OperationSet::operations() const {
  std::vector<const OpCodeProperty *> All;
  for (const OpCodeProperty &Op : getOperations())
    All.push_back(&Op);
  if (Own)
    for (auto [Code, Op] : Own->ByCode)
      All.push_back(Op);
  std::sort(All.begin(), All.end(),
            [](auto *A, auto *B) { return A->Code < B->Code; });
  return All;
}

const OpCodeProperty *OperationSet::findOwn(OpCode Code) const {
  auto *Found = code::findIn(Own->ByCode, Code);
  return Found ? *Found : nullptr;
}

const OpCodeProperty *OperationSet::find(std::string_view Name) const {
  if (std::optional<OpCode> Code = findOpCode(Name))
    return getOpCodeProperty(*Code);
  auto *Found = Own ? code::findIn(Own->ByName, Name) : nullptr;
  return Found ? *Found : nullptr;
}

code::Failure code::refuseMissingOpCode(std::string_view Callee) {
  return refuse(DiagID::OpUnknown,
                "the opcode in a call of '{0}' is not an i32 constant", Callee);
}

code::Failure code::refuseOpCode(OpCode Code) {
  return refuse(DiagID::OpUnknown, "opcode {0} is {1}", uint32_t(Code),
                isReservedOpCode(Code) ? "reserved" : "not a DXIL operation");
}

} // namespace dxilgen
