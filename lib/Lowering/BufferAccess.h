// Reads and writes typed, structured and byte-address buffers.

#ifndef DXILGEN_LIB_LOWERING_BUFFERACCESS_H
#define DXILGEN_LIB_LOWERING_BUFFERACCESS_H

#include "Cells.h"
#include "Handles.h"

namespace dxilgen {

/// A place in a buffer. Errors go to the emitter, and the result is then empty.
class BufferAccess {
public:
  /// \p Element is a byte offset in a byte-address buffer. \p Alignment is that
  /// of \p Bytes.
  BufferAccess(OpEmitter &E, ResourceRef R, llvm::Value *Element, Offset Bytes,
               unsigned Alignment);

  /// With \p WithStatus, one more lane says whether all that was read is
  /// mapped.
  Values load(llvm::Type *Ty, bool WithStatus = false);
  void store(llvm::Type *Ty, llvm::ArrayRef<llvm::Value *> Lanes);
  /// The lanes of an atomicrmw or a cmpxchg.
  Values update(llvm::Instruction &Atomic);

private:
  class RawWords;

  bool isTyped() const {
    return R.Type->Kind == llvm::dxil::ResourceKind::TypedBuffer;
  }
  void fail(const llvm::Twine &Cause) { E.fail(R.describe() + ": " + Cause); }
  uint64_t getElementSize() const;
  bool checkRange(uint64_t Size);
  unsigned getCellLimit();
  bool hasOverload(llvm::Type *Scalar) const;
  std::pair<llvm::Value *, llvm::Value *> getCoordinates(const Offset &At);
  void noteStatus(llvm::CallInst *Load);

  llvm::SmallVector<llvm::Type *, 4> getComponentTypes();
  Values loadTyped();
  void storeTyped(llvm::ArrayRef<Cell> Cells,
                  llvm::ArrayRef<llvm::Value *> Contents);
  void loadRun(const Offset &At, llvm::Type *Ty, unsigned Count, Values &Out);
  void storeRun(const Offset &At, llvm::ArrayRef<llvm::Value *> Contents);

  OpEmitter &E;
  ResourceRef R;
  llvm::Value *Element;
  Offset Bytes;
  unsigned Alignment;
  /// Null unless it is wanted.
  llvm::Value *Status = nullptr;
};

} // namespace dxilgen

#endif
