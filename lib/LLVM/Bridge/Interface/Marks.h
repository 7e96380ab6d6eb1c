// The metadata that DXIL attaches to instructions.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_MARKS_H
#define DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_MARKS_H

#include "dxilgen/Table/Facts.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"

namespace dxilgen {

enum class Mark { ControlFlowHint, NonUniform, Precise };

constexpr const char *getMarkName(Mark Kind) {
  constexpr const char *Names[] = {spec::kDxilControlFlowHintMDName,
                                   spec::kDxilNonUniformAttributeMDName,
                                   spec::kDxilPreciseAttributeMDName};
  return Names[unsigned(Kind)];
}

/// Sets and tests the marks of one context, whose names it looks up once.
class Marks {
public:
  explicit Marks(llvm::LLVMContext &Context) : Context(Context) {
    for (Mark Kind : {Mark::NonUniform, Mark::Precise, Mark::ControlFlowHint})
      Kinds[unsigned(Kind)] = Context.getMDKindID(getMarkName(Kind));
  }

  unsigned getKindID(Mark Kind) const { return Kinds[unsigned(Kind)]; }

  /// For NonUniform and Precise.
  void set(llvm::Instruction &I, Mark Kind) {
    if (!True)
      True = llvm::MDNode::get(Context, getNumber(1));
    I.setMetadata(getKindID(Kind), True);
  }
  bool has(const llvm::Instruction &I, Mark Kind) const {
    return I.hasMetadata(getKindID(Kind));
  }

  void setHint(llvm::Instruction &Branch, spec::ControlFlowHint Hint) {
    llvm::MDNode *Node = llvm::MDNode::getDistinct(
        Context,
        {nullptr,
         llvm::MDString::get(Context, getMarkName(Mark::ControlFlowHint)),
         getNumber(uint32_t(Hint))});
    Node->replaceOperandWith(0, Node);
    Branch.setMetadata(getKindID(Mark::ControlFlowHint), Node);
  }

private:
  llvm::Metadata *getNumber(uint32_t N) {
    return llvm::ConstantAsMetadata::get(
        llvm::ConstantInt::get(llvm::Type::getInt32Ty(Context), N));
  }

  llvm::LLVMContext &Context;
  unsigned Kinds[3];
  llvm::MDNode *True = nullptr;
};

} // namespace dxilgen

#endif
