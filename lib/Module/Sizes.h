// The sizes of types in DXIL's data layouts, which LLVM 22 cannot state: a
// vector is aligned as its element, and without native 16-bit types no scalar
// takes less than four bytes.

#ifndef DXILGEN_LIB_MODULE_SIZES_H
#define DXILGEN_LIB_MODULE_SIZES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

class TypeSizes {
public:
  explicit TypeSizes(bool Native16Bit) : Native16Bit(Native16Bit) {}

  /// In bytes, and at most UINT32_MAX.
  uint32_t getSize(llvm::Type *T) { return measure(T).Size; }
  uint32_t getAlignment(llvm::Type *T) { return measure(T).Alignment; }
  llvm::SmallVector<uint32_t> getOffsets(llvm::StructType *T);

  /// Of all the variables of \p M.
  uint32_t getGroupSharedSize(const llvm::Module &M);

private:
  struct Extent {
    uint32_t Size = 0, Alignment = 1;
  };
  Extent measure(llvm::Type *T);
  Extent measureFields(llvm::StructType *T,
                       llvm::SmallVectorImpl<uint32_t> &Offsets);

  bool Native16Bit;
  llvm::DenseMap<llvm::Type *, Extent> Known;
};

} // namespace dxilgen

#endif
