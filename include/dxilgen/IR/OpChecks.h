// The rules for calls to operations, shared by the builder and by whatever
// checks existing calls.
//
// A module is checked with one checkDeclaration for each operation and function
// that it calls, and one checkOperandValues for each call. Messages name the
// operation but not the calling function.

#ifndef DXILGEN_IR_OPCHECKS_H
#define DXILGEN_IR_OPCHECKS_H

#include "dxilgen/IR/OpTypes.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace dxilgen {

/// Fails if the opcode is reserved or unknown.
llvm::Expected<const OpCodeProperty &> lookUpOperation(OpCode Op);

/// Checks that DXIL has this shader model and this stage.
llvm::Error checkTarget(ShaderTarget Target);

/// Checks the shader model and, except in a library, the stage.
llvm::Error checkTarget(const OpCodeProperty &Op, ShaderTarget Target);

/// Checks that \p Op has these overloads, in \p Model if that is given.
llvm::Error checkOverloads(const OpCodeProperty &Op,
                           llvm::ArrayRef<llvm::Type *> Overloads,
                           std::optional<ShaderModel> Model);

/// Checks that \p Callee's overloads are legal in the target's shader model and
/// that its name and type are the right ones for them, and returns them. Leaves
/// the rest to checkTarget and checkAttributes.
llvm::Expected<OverloadList> checkDeclaration(const OpCodeProperty &Op,
                                              const llvm::Function &Callee,
                                              ShaderTarget Target);

/// Checks memory effects, nounwind, noduplicate and noreturn, and ignores every
/// other attribute.
llvm::Error checkAttributes(const OpCodeProperty &Op,
                            const llvm::Function &Callee);

/// Checks the number of operands, and their constant, enum and range rules.
/// Undef and run-time values pass unless the operand must be a constant.
/// Checks a handle's class and kind where the call that made it shows them.
llvm::Error checkOperandValues(const OpCodeProperty &Op,
                               const llvm::CallBase &Call);

} // namespace dxilgen

#endif
