// Recognises calls to operations and names their operands:
//
//   if (auto Load = CBufferLoadLegacyOp::match(I))
//     use(Load->getRegIndex());

#ifndef DXILGEN_IR_OPVIEWS_H
#define DXILGEN_IR_OPVIEWS_H

#include "dxilgen/Table/Operations.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// Whether the function's name starts with "dx.op.".
bool isOpFunction(const llvm::Function &F);

/// The first argument, if \p V calls a dx.op function and that is an i32
/// constant. It may be an opcode that no operation has.
std::optional<OpCode> getOpCode(const llvm::Value &V);

/// What the views of all operations share.
class OpCall {
public:
  llvm::CallInst *call() const { return Call; }
  /// Operand 0 follows the opcode.
  llvm::Value *operand(unsigned I) const { return Call->getArgOperand(I + 1); }

protected:
  explicit OpCall(llvm::CallInst &Call) : Call(&Call) {}
  static bool matches(const llvm::Value *V, uint32_t Code,
                      unsigned NumOperands);

private:
  llvm::CallInst *Call;
};

template <typename View, uint32_t Code, unsigned NumOperands>
class OpView : public OpCall {
public:
  /// A view if \p V calls this operation with the right number of operands.
  static std::optional<View> match(llvm::Value *V) {
    if (!matches(V, Code, NumOperands))
      return std::nullopt;
    return View(*llvm::cast<llvm::CallInst>(V));
  }
  static std::optional<View> match(llvm::Value &V) { return match(&V); }

protected:
  explicit OpView(llvm::CallInst &Call) : OpCall(Call) {}
};

#define DXIL_OP_VIEWS
#include "dxilgen/Generated/DXILOpBuilder.inc"

} // namespace dxilgen

#endif
