// The metadata that DXIL attaches to instructions.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_DXILMETADATA_H
#define DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_DXILMETADATA_H

#include "dxilgen/Table/Facts.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"

namespace dxilgen {

enum class DXILMetadataKind { ControlFlowHint, NonUniform, Precise };

constexpr const char *getMetadataName(DXILMetadataKind Kind) {
  constexpr const char *Names[] = {spec::kDxilControlFlowHintMDName,
                                   spec::kDxilNonUniformAttributeMDName,
                                   spec::kDxilPreciseAttributeMDName};
  return Names[unsigned(Kind)];
}

/// Sets and tests that metadata in one context, whose names it looks up once.
class DXILMetadata {
public:
  explicit DXILMetadata(llvm::LLVMContext &Context) : Context(Context) {
    for (DXILMetadataKind Kind :
         {DXILMetadataKind::NonUniform, DXILMetadataKind::Precise,
          DXILMetadataKind::ControlFlowHint})
      Kinds[unsigned(Kind)] = Context.getMDKindID(getMetadataName(Kind));
  }

  unsigned getKindID(DXILMetadataKind Kind) const {
    return Kinds[unsigned(Kind)];
  }

  /// For NonUniform and Precise.
  void set(llvm::Instruction &I, DXILMetadataKind Kind) {
    if (!True)
      True = llvm::MDNode::get(Context, getNumber(1));
    I.setMetadata(getKindID(Kind), True);
  }
  bool has(const llvm::Instruction &I, DXILMetadataKind Kind) const {
    return I.hasMetadata(getKindID(Kind));
  }

  void setHint(llvm::Instruction &Branch, spec::ControlFlowHint Hint) {
    llvm::MDNode *Node = llvm::MDNode::getDistinct(
        Context,
        {nullptr,
         llvm::MDString::get(
             Context, getMetadataName(DXILMetadataKind::ControlFlowHint)),
         getNumber(uint32_t(Hint))});
    Node->replaceOperandWith(0, Node);
    Branch.setMetadata(getKindID(DXILMetadataKind::ControlFlowHint), Node);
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
