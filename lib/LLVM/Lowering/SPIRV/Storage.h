// Gives llc the storage buffers that constants are copied into, in a form that
// it compiles and lays out as the IR means.

#ifndef DXILGEN_LIB_LOWERING_SPIRV_STORAGE_H
#define DXILGEN_LIB_LOWERING_SPIRV_STORAGE_H

#include "Lowering/Common/BitEmitter.h"

namespace dxilgen::spirv {

/// llc replaces a module's data layout by its own, which pads vectors where
/// clang 23's does not.
class TargetLayout {
public:
  explicit TargetLayout(const llvm::Module &M)
      : Given(M.getDataLayout()), Own(M.getTargetTriple().computeDataLayout()) {
  }

  /// Whether llc would move a part of \p Ty.
  bool moves(llvm::Type *Ty);
  /// What llc gets for a storage buffer's array: the same, or one with arrays
  /// for its vectors.
  llvm::Type *chooseElements(llvm::Type *Elements);

  const llvm::DataLayout Given, Own;

private:
  /// Whether llc lays \p New out as the module does \p Old.
  bool isAlike(llvm::Type *Old, llvm::Type *New);

  VectorFreeTypes Arrays;
  llvm::DenseMap<std::pair<llvm::Type *, llvm::Type *>, bool> Alike;
};

/// Whether \p Pointer is into a storage buffer that gets another type.
bool isInRetypedStorage(llvm::Value *Pointer, TargetLayout &Layout);

/// Addresses the elements of storage buffers by their members, not by bytes.
void typeStorageAccesses(BitEmitter &E, llvm::Function &F,
                         TargetLayout &Layout);

/// After that, gives the handles their new types and the module llc's data
/// layout. Refuses whatever memory llc would still lay out otherwise.
llvm::Error adoptLayout(llvm::Module &M, TargetLayout &Layout);

} // namespace dxilgen::spirv

#endif
