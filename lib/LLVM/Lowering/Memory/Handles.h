// The %dx.types.Handle that stands for each typed handle of a function.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_HANDLES_H
#define DXILGEN_LIB_LOWERING_MEMORY_HANDLES_H

#include "Lowering/Common/OpEmitter.h"
#include "dxilgen/Resource/ResourceType.h"
#include "llvm/Support/Allocator.h"

namespace dxilgen {

class BindingCall;

struct ResourceRef {
  /// Null after an error.
  llvm::Value *Handle = nullptr;
  /// Null for a handle that no binding call and no typed cast describes.
  const ResourceType *Type = nullptr;

  explicit operator bool() const { return Handle; }
  /// How a message names it.
  std::string describe() const;
};

/// Each result is a cast of a binding call. Only bindResources, once dead code
/// is gone, knows which resources remain, and so their registers and numbers.
class HandleCache {
public:
  HandleCache(OpEmitter &E, ResourceTypeMap &Types, bool TrustOffsets)
      : E(E), Types(Types), TrustOffsets(TrustOffsets) {}

  ResourceRef get(llvm::Value *Handle);
  /// The same, but one without a type is an error.
  ResourceRef getTyped(llvm::Value *Handle);
  /// The handle of a binding call with these constant arguments.
  /// \p Existing, such a call that has been passed already, may serve.
  ResourceRef get(llvm::Function *Create, llvm::ArrayRef<llvm::Value *> Args,
                  llvm::CallInst *Existing = nullptr);

  /// Call before each function.
  void clear() {
    ByValue.clear();
    ByBinding.clear();
  }

private:
  ResourceRef resolve(llvm::Value *Handle);
  ResourceRef getFixed(BindingCall &Binding);
  ResourceRef cast(llvm::CallInst &Binding);
  llvm::Error checkElement(const ResourceType &Type) const;

  OpEmitter &E;
  ResourceTypeMap &Types;
  bool TrustOffsets;
  llvm::DenseMap<llvm::Type *, llvm::Function *> Casts;
  llvm::DenseMap<llvm::Value *, ResourceRef> ByValue;
  llvm::DenseMap<llvm::ArrayRef<llvm::Value *>, ResourceRef> ByBinding;
  llvm::BumpPtrAllocator Keys;
};

} // namespace dxilgen

#endif
