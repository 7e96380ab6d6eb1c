// Values as they lie in memory, and memory that holds words of one type.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_CHUNKS_H
#define DXILGEN_LIB_LOWERING_MEMORY_CHUNKS_H

#include "Lowering/Common/Address.h"
#include "Lowering/Common/BitEmitter.h"

namespace dxilgen {

/// A naturally aligned scalar of 1, 2, 4 or 8 bytes, or a handle.
struct Chunk {
  uint32_t Offset;
  llvm::Type *Ty;
};

/// The chunks that a value occupies. Most lanes are one chunk. Vectors of
/// narrow lanes, integers of widths that the shader lacks and misaligned
/// scalars are regrouped.
class MemoryShape {
public:
  /// No chunk is larger than \p MaxBytes, which the value's address is a
  /// multiple of.
  MemoryShape(BitEmitter &E, llvm::Type *Ty, unsigned MaxBytes = 8);

  llvm::ArrayRef<Chunk> chunks() const { return Chunks; }
  Values toLanes(llvm::ArrayRef<llvm::Value *> ChunkValues) const;
  Values toChunks(llvm::ArrayRef<llvm::Value *> LaneValues) const;

private:
  /// One scalar or vector of the value.
  struct Run {
    llvm::Type *Lane;
    unsigned LaneCount, ChunkCount;
  };
  void add(llvm::Type *Ty, uint64_t Start, unsigned MaxBytes, bool IsField);

  BitEmitter &E;
  llvm::SmallVector<Chunk, 4> Chunks;
  llvm::SmallVector<Run, 1> Runs;
};

/// The alignment to rely on for an access at \p Bytes that claims \p Claimed.
unsigned getAlignment(const Offset &Bytes, llvm::Align Claimed,
                      const llvm::DataLayout &DL);

/// Reads and writes chunks of any size and type in an array of words.
class WordMemory {
public:
  WordMemory(BitEmitter &E, llvm::Type *Word) : E(E), Word(Word) {}
  virtual ~WordMemory() = default;

  llvm::Value *load(const Offset &Bytes, llvm::Type *Ty);
  void store(const Offset &Bytes, llvm::Value *V);

protected:
  virtual llvm::Value *readWord(const Offset &Index) = 0;
  virtual void writeWord(const Offset &Index, llvm::Value *V) = 0;
  /// Sets a word to (word & Keep) | Bits.
  virtual void writeBits(const Offset &Index, llvm::Value *Keep,
                         llvm::Value *Bits);

  BitEmitter &E;
  llvm::Type *Word;

private:
  llvm::Value *getShift(const Offset &Bytes);
};

/// The components of a constant-buffer row or of a typed element.
class ComponentMemory : public WordMemory {
public:
  ComponentMemory(BitEmitter &E, llvm::ArrayRef<llvm::Value *> Components)
      : WordMemory(E, Components[0]->getType()), Components(Components) {}

  Values Components;

private:
  llvm::Value *readWord(const Offset &Index) override;
  void writeWord(const Offset &Index, llvm::Value *V) override;
};

inline unsigned getByteSize(llvm::Type *Scalar) {
  return Scalar->getScalarSizeInBits() / 8;
}

} // namespace dxilgen

#endif
