// The constants that say what a handle is: AnnotateHandle's properties and
// CreateHandleFromBinding's binding.

#ifndef DXILGEN_LIB_IR_HANDLEWORDS_H
#define DXILGEN_LIB_IR_HANDLEWORDS_H

#include "dxilgen/Table/Facts.h"
#include "llvm/IR/Constants.h"

namespace dxilgen {

/// Zero unless \p Struct is a constant with an integer there.
inline uint32_t getConstantField(const llvm::Value *Struct, unsigned I) {
  auto *Fields = llvm::dyn_cast<llvm::ConstantStruct>(Struct);
  auto *Field = Fields && I < Fields->getNumOperands()
                    ? llvm::dyn_cast<llvm::ConstantInt>(Fields->getOperand(I))
                    : nullptr;
  return Field && Field->getBitWidth() <= 32 ? Field->getZExtValue() : 0;
}

/// Reads a %dx.types.ResourceProperties.
struct PropertyWords {
  const llvm::Value *Words;

  uint32_t get(spec::BasicPropertyBit First) const {
    return getConstantField(Words, 0) >> spec::valueOf(First);
  }
  spec::ResourceKind getKind() const {
    return spec::ResourceKind(
        uint8_t(get(spec::BasicPropertyBit::ResourceKind)));
  }
  bool isUAV() const { return get(spec::BasicPropertyBit::IsUAV) & 1; }
  unsigned getComponentCount() const {
    return uint8_t(getConstantField(Words, 1) >>
                   spec::valueOf(spec::TypedPropertyBit::CompCount));
  }
};

/// Reads a %dx.types.ResBind.
struct BindingWords {
  const llvm::Value *Words;

  uint32_t getLowerBound() const { return getConstantField(Words, 0); }
  uint32_t getUpperBound() const { return getConstantField(Words, 1); }
  uint32_t getSpace() const { return getConstantField(Words, 2); }
  spec::ResourceClass getClass() const {
    return spec::ResourceClass(getConstantField(Words, 3));
  }
};

} // namespace dxilgen

#endif
