#include "dxilgen/Table/Operations.h"
#include <algorithm>

using namespace dxilgen;

namespace {
namespace table {
#define DXIL_OP_OPERATION_TABLE
#include "dxilgen/Generated/DXILOperation.inc"
} // namespace table
} // namespace

Rows<OpCodeProperty> dxilgen::getOperations() { return table::Operations; }

const OpCodeProperty *dxilgen::getOpCodeProperty(OpCode Op) {
  return table::findProperty(uint32_t(Op));
}

const char *dxilgen::getOpCodeName(OpCode Op) {
  const OpCodeProperty *Property = getOpCodeProperty(Op);
  return Property ? Property->getName() : "";
}

const char *dxilgen::getOpCodeClassName(OpCode Op) {
  const OpCodeProperty *Property = getOpCodeProperty(Op);
  return Property ? Property->getClassName() : "";
}

std::optional<OpCode> dxilgen::findOpCode(std::string_view Name) {
  const uint32_t *Found = std::partition_point(
      table::ByName.begin(), table::ByName.end(),
      [&](uint32_t Row) { return table::Operations[Row].getName() < Name; });
  if (Found == table::ByName.end() ||
      table::Operations[*Found].getName() != Name)
    return std::nullopt;
  return table::Operations[*Found].Code;
}

bool dxilgen::isReservedOpCode(OpCode Op) {
  return std::binary_search(table::Reserved.begin(), table::Reserved.end(),
                            uint32_t(Op));
}

const char *dxilgen::getSpecVersion() { return table::SpecVersion; }
