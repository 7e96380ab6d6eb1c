// Recognises calls to operations and names their operands:
//
//   if (auto Load = CBufferLoadLegacyOp::match(I))
//     use(Load->getRegIndex());

#ifndef DXILGEN_IR_OPVIEWS_H
#define DXILGEN_IR_OPVIEWS_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/IR/Constants.h"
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

/// A view of a call that must not be changed.
template <typename View> class ConstView : public View {
public:
  explicit ConstView(const View &Base) : View(Base) {}
  const llvm::CallInst *call() const { return View::call(); }
};

template <typename View, uint32_t Code, unsigned NumOperands>
class OpView : public OpCall {
public:
  static constexpr OpCode Opcode = OpCode(Code);

  /// A view if \p V calls this operation with the right number of operands.
  static std::optional<View> match(llvm::Value *V) {
    if (!matches(V, Code, NumOperands))
      return std::nullopt;
    return View(*llvm::cast<llvm::CallInst>(V));
  }
  static std::optional<View> match(llvm::Value &V) { return match(&V); }

  /// A template, so that a null pointer chooses the function above.
  template <typename = void>
  static std::optional<ConstView<View>> match(const llvm::Value *V) {
    if (std::optional<View> Found = match(const_cast<llvm::Value *>(V)))
      return ConstView<View>(*Found);
    return std::nullopt;
  }
  static std::optional<ConstView<View>> match(const llvm::Value &V) {
    return match(&V);
  }

  /// Faster than match, for a call that is known to be of some operation: it
  /// does not look the callee's name up, and allows extra operands.
  static std::optional<ConstView<View>>
  matchOpCode(const llvm::CallInst &Call) {
    // With the opcode and the callee. arg_size is not inline.
    if (Call.getNumOperands() < NumOperands + 2)
      return std::nullopt;
    auto *First = llvm::dyn_cast<llvm::ConstantInt>(Call.getArgOperand(0));
    if (!First || First->getBitWidth() != 32 || First->getZExtValue() != Code)
      return std::nullopt;
    return ConstView<View>(View(const_cast<llvm::CallInst &>(Call)));
  }

protected:
  explicit OpView(llvm::CallInst &Call) : OpCall(Call) {}
};

/// A call to any operation of a table, for code that goes by the operands'
/// traits and not by their names.
class OperationView : public OpCall {
public:
  /// A view if \p V calls an operation with the right number of operands.
  static std::optional<ConstView<OperationView>>
  match(const llvm::Value &V, const OperationTable &Table = {});

  const OpCodeProperty &property() const { return *Op; }
  /// The first operand with this role or access; null if there is none.
  llvm::Value *findOperand(OperandRole Role) const;
  llvm::Value *findOperand(ResourceAccess Access) const;

private:
  OperationView(llvm::CallInst &Call, const OpCodeProperty &Op)
      : OpCall(Call), Op(&Op) {}

  const OpCodeProperty *Op;
};

#define DXIL_OP_VIEWS
#include "dxilgen/Generated/DXILOpBuilder.inc"

} // namespace dxilgen

#endif
