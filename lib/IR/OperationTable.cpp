#include "TableContents.h"
#include "dxilgen/IR/OpChecks.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace dxilgen {

static StringMap<IntrinsicMapping> makeBuiltinMappings() {
  StringMap<IntrinsicMapping> All;
#define DXIL_ARG(Index) {0, Index},
#define DXIL_IMM(Bits, Value) {Bits, Value},
#define DXIL_INTRINSIC_MAPPING(Name, NumArgs, Op, ...)                         \
  All[#Name] = {getOpCodeProperty(OpCode::Op), NumArgs, {__VA_ARGS__}};
#include "dxilgen/Generated/DXILIntrinsicMap.inc"
  return All;
}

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
  static const StringMap<IntrinsicMapping> Builtin = makeBuiltinMappings();
  Intrinsic.consume_front("llvm.");
  SmallString<48> Name(Intrinsic);
  replace(Name, '.', '_');
  for (const auto *Mappings : {Own ? &Own->Mappings : &Builtin, &Builtin})
    if (auto Found = Mappings->find(Name); Found != Mappings->end())
      return &Found->second;
  return nullptr;
}

} // namespace dxilgen
