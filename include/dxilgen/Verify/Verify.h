// Checks the dx.op calls of finished DXIL from any producer against the tables.
// Findings.h verifies a whole module.

#ifndef DXILGEN_VERIFY_VERIFY_H
#define DXILGEN_VERIFY_VERIFY_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace dxilgen {

/// Checks opcodes against names and types, overloads, constant operands,
/// handles, attributes, the shader model, and the stage of each entry point
/// that reaches a call. Gives an error for each fault, up to a limit, but only
/// one for the same fault in many calls.
llvm::Error verifyOperations(const llvm::Module &M,
                             const OperationTable &Table = {});

/// The calls of one function with one opcode.
struct OperationUse {
  const OpCodeProperty *Op;
  const llvm::Function *Callee;
  uint64_t NumCalls;
  /// The first model with this overload, in the stages that reach the calls.
  ShaderModel Since;
};

/// By opcode, then by name. The module's own shader model is not checked, but
/// an opcode, overload or stage that no model has is an error.
/// The result points into \p Table.
llvm::Expected<std::vector<OperationUse>>
getOperationUses(const llvm::Module &M, const OperationTable &Table = {});

} // namespace dxilgen

#endif
