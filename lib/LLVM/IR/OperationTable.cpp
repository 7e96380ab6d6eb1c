#include "TableContents.h"
#include "dxilgen/IR/OpChecks.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen {

OperationTable::OperationTable(Rows<OpCodeProperty> Added) {
  auto All = std::make_shared<Contents>();
  for (const OpCodeProperty &Op : Added)
    if (!find(Op.Code))
      All->ByCode[Op.Code] = All->ByName[Op.getName()] = &Op;
  Own = std::move(All);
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
  const auto &Mappings = static_cast<const Contents &>(*Own).Mappings;
  auto Found = Mappings.find(join(split(Intrinsic, '.'), "_"));
  return Found == Mappings.end() ? nullptr : &Found->second;
}

} // namespace dxilgen
