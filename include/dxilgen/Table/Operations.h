// DXIL's opcodes and operand enums, and look-ups in the table of operations.
//
// Nothing here allocates or needs LLVM. Every function takes any 32-bit value
// as an opcode.

#ifndef DXILGEN_TABLE_OPERATIONS_H
#define DXILGEN_TABLE_OPERATIONS_H

#include "dxilgen/Table/Properties.h"

namespace dxilgen {

#define DXIL_OP_ENUMS
#include "dxilgen/Generated/DXILOperation.inc"

/// The operands' enums: enums::AtomicBinOpCode, enums::BarrierMode and so on.
namespace enums {
#define DXIL_OP_OPERAND_ENUMS
#include "dxilgen/Generated/DXILOperation.inc"
} // namespace enums

/// Every operation, by rising opcode.
Rows<OpCodeProperty> getOperations();

/// Null if no operation has this opcode. Takes constant time.
const OpCodeProperty *getOpCodeProperty(OpCode Op);

/// DXC's name, such as "Sin"; empty if no operation has this opcode.
const char *getOpCodeName(OpCode Op);

/// The class in function names, such as "unary"; empty if no operation has this
/// opcode.
const char *getOpCodeClassName(OpCode Op);
inline const char *getOpCodeClassName(const OpCodeProperty &Op) {
  return Op.getClassName();
}

/// The kinds of the result and then the operands, without the opcode.
inline Rows<ParameterKind> getOpCodeParameterKind(const OpCodeProperty &Op) {
  return {Op.Tables->ParameterKinds + Op.ParameterOffset,
          Op.Operands.Count + 1};
}

std::optional<OpCode> findOpCode(std::string_view Name);

/// Whether the specification keeps this opcode unused.
bool isReservedOpCode(OpCode Op);

/// The release of DXC that the tables come from.
const char *getSpecVersion();

} // namespace dxilgen

#endif
