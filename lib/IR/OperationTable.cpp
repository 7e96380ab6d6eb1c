#include "TableContents.h"
#include "dxilgen/IR/OpChecks.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen {

std::vector<const OpCodeProperty *> OperationTable::operations() const {
  std::vector<const OpCodeProperty *> All;
  append_range(All, make_pointer_range(getOperations()));
  if (Own) {
    append_range(All, make_second_range(Own->ByCode));
    sort(All, [](auto *A, auto *B) { return A->Code < B->Code; });
  }
  return All;
}

const OpCodeProperty *OperationTable::findOwn(OpCode Code) const {
  auto Found = Own->ByCode.find(Code);
  return Found == Own->ByCode.end() ? nullptr : Found->second;
}

const OpCodeProperty *OperationTable::find(StringRef Name) const {
  if (std::optional<OpCode> Code = findOpCode(Name))
    return getOpCodeProperty(*Code);
  return Own ? Own->ByName.lookup(Name) : nullptr;
}

Expected<const OpCodeProperty &> OperationTable::lookUp(OpCode Code) const {
  if (const OpCodeProperty *Op = find(Code))
    return *Op;
  return lookUpOperation(Code);
}

const IntrinsicMapping *OperationTable::findMapping(StringRef Intrinsic) const {
  if (!Own)
    return nullptr;
  Intrinsic.consume_front("llvm.");
  auto Found = Own->Mappings.find(join(split(Intrinsic, '.'), "_"));
  return Found == Own->Mappings.end() ? nullptr : &Found->second;
}

} // namespace dxilgen
