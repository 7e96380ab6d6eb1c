// Reads and writes typed, structured and byte-address buffers, and texels.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_BUFFERACCESS_H
#define DXILGEN_LIB_LOWERING_MEMORY_BUFFERACCESS_H

#include "Chunks.h"
#include "Handles.h"

namespace dxilgen {

/// The last store to part of a typed element or of a word. If the next access
/// stores more of the same, the two become one, which may need no load.
struct OpenStore {
  /// The handle and the coordinates. Null when there is none.
  std::array<llvm::Value *, 4> Place{};
  /// A typed element's components, or the bits of a word to keep and to set.
  Values Contents;
  llvm::SmallVector<llvm::CallInst *, 2> Writes;

  void close() { Place = {}; }
};

/// Whether the first handle of \p Op may be of the type \p T.
bool canTake(const OpCodeProperty &Op, const ResourceType &T);

/// A place in a buffer or texture. Errors go to the emitter, and the result is
/// then empty.
class BufferAccess {
public:
  /// \p Where is an index, a byte offset in a byte-address buffer, or a texel's
  /// coordinates. \p Claimed is the alignment that the IR promises for the
  /// whole address.
  BufferAccess(OpEmitter &E, OpenStore &Open, ResourceRef R,
               llvm::ArrayRef<llvm::Value *> Where, Offset Bytes,
               llvm::Align Claimed);

  /// With \p WithStatus, one more lane says whether all that was read is
  /// mapped.
  Values load(llvm::Type *Ty, bool WithStatus = false);
  void store(llvm::Type *Ty, llvm::ArrayRef<llvm::Value *> Lanes);
  /// Whether one of shader model 6.9's operations moves a \p Ty unsplit.
  bool movesWhole(llvm::Type *Ty);
  llvm::Value *loadWhole(llvm::Type *Ty);
  void storeWhole(llvm::Value *Vector);
  /// The lanes of an atomicrmw or a cmpxchg.
  Values update(llvm::Instruction &Atomic);

private:
  class RawWords;

  bool isTyped() const { return R.Type->ComponentCount; }
  bool isTexture() const {
    return isTyped() && R.Type->Kind != spec::ResourceKind::TypedBuffer;
  }
  void fail(DiagID Kind, const llvm::Twine &Cause) {
    E.fail(Kind, R.describe() + ": " + Cause);
  }
  uint64_t getElementSize() const;
  /// False if there is nothing to access, with or without an error.
  bool checkRange(uint64_t Size);
  bool checkWritable();
  unsigned getChunkLimit();
  bool hasOverload(llvm::Type *Scalar) const;
  std::array<llvm::Value *, 3> getCoordinates(const Offset &At);
  void noteStatus(llvm::CallInst *Load);

  llvm::SmallVector<llvm::Type *, 4> getComponentTypes();
  Values loadTyped();
  void storeTyped(llvm::ArrayRef<Chunk> Chunks,
                  llvm::ArrayRef<llvm::Value *> Contents);
  void loadRun(const Offset &At, llvm::Type *Ty, unsigned Count, Values &Out);
  llvm::CallInst *storeRun(const Offset &At,
                           llvm::ArrayRef<llvm::Value *> Contents);
  bool reopen(const Offset &At);
  bool isBool(llvm::Type *Ty) const;
  llvm::CallInst *callAtomic(enums::AtomicBinOpCode Code, const Offset &At,
                             llvm::Value *Operand);

  OpEmitter &E;
  OpenStore &Open;
  ResourceRef R;
  /// The first coordinate, and a texel's other two.
  llvm::Value *Element, *Row, *Slice;
  Offset Bytes;
  unsigned Alignment;
  /// Null unless it is wanted.
  llvm::Value *Status = nullptr;
};

} // namespace dxilgen

#endif
