#include "Operations.h"

using namespace dxilgen;

const dxilgen_operation *capi::describeOperation(code::Arena &Memory,
                                                 const OpCodeProperty &Op) {
  auto *Own = Memory.keep(
      dxilgen_operation{.name = Op.getName(),
                        .class_name = Op.getClassName(),
                        .category = Op.Category,
                        .summary = Op.Summary,
                        .result_type = Op.getResultType().Name,
                        .opcode = uint32_t(Op.Code),
                        .flags = Op.Flags,
                        .stages = Op.Stages,
                        .since = {Op.Models.Since.Major, Op.Models.Since.Minor},
                        .overloads = Op.Overloads,
                        .num_overloads = Op.NumOverloads});
  Memory.fill(Own->operands, Own->num_operands, Op.Operands,
              [&](const OperandInfo &Operand) {
                return Memory.keep(dxilgen_operand{
                    Operand.Name,
                    Op.getOperandType(&Operand - Op.Operands.begin()).Name,
                    Operand.Enum ? Operand.Enum->Name : "",
                    Operand.IsConstant});
              });
  return Own;
}

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_result *dxilgen_list_operations(void) {
  auto *Out = new dxilgen_result;
  auto *Table = Out->Memory.keep(dxilgen_table{getSpecVersion()});
  Out->Memory.fill(Table->operations, Table->num_operations, getOperations(),
                   [&](const OpCodeProperty &Op) {
                     return capi::describeOperation(Out->Memory, Op);
                   });
  Out->Table = Table;
  return Out;
}

const char *dxilgen_enum_name(const char *enumeration, uint32_t value) {
  for (const EnumInfo &Each : spec::getEnums())
    if (enumeration && std::string_view(enumeration) == Each.Name)
      return Each.getName(value);
  return "";
}

// NOLINTEND(readability-identifier-naming)
