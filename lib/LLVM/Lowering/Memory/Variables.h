// Turns allocas, static variables and shared memory into flat scalar arrays.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_VARIABLES_H
#define DXILGEN_LIB_LOWERING_MEMORY_VARIABLES_H

#include "Chunks.h"
#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen {

/// A variable as an array of words. The word suits the accesses, not the
/// declared type, which the optimiser ignores. Every byte keeps its offset.
class FlatVariable : private WordMemory {
public:
  /// With a null \p Storage, nothing reads the variable, and stores are
  /// dropped.
  FlatVariable(BitEmitter &E, const ModuleInfo &S, llvm::Type *Word,
               llvm::Value *Storage, uint64_t Size)
      : WordMemory(E, Word), S(S), Storage(Storage), Size(Size) {}

  Values load(const Offset &Bytes, llvm::LoadInst &Load);
  void store(const Offset &Bytes, llvm::StoreInst &Store,
             llvm::ArrayRef<llvm::Value *> Lanes);
  /// The lanes of an atomicrmw or a cmpxchg that expandAtomics has left.
  Values update(const Offset &Bytes, llvm::Instruction &Atomic);

private:
  bool isShared() const { return Storage->getType()->getPointerAddressSpace(); }
  /// Null if the word is outside the variable.
  llvm::Value *getPointer(const Offset &Index);
  llvm::Value *readWord(const Offset &Index) override;
  void writeWord(const Offset &Index, llvm::Value *V) override;
  void writeBits(const Offset &Index, llvm::Value *Keep,
                 llvm::Value *Bits) override;

  const ModuleInfo &S;
  llvm::Value *Storage;
  uint64_t Size;
};

class Variables {
public:
  Variables(BitEmitter &E, const ModuleInfo &S) : E(E), S(S) {}

  /// Null if \p Root must keep its type: it is no variable, it holds objects,
  /// or its address is passed on.
  FlatVariable *flatten(llvm::Value *Root);

private:
  std::unique_ptr<FlatVariable> create(llvm::Value *Root);
  llvm::Value *createGlobal(llvm::GlobalVariable &Old, llvm::Type *Ty);

  BitEmitter &E;
  const ModuleInfo &S;
  llvm::DenseMap<llvm::Value *, std::unique_ptr<FlatVariable>> Known;
};

} // namespace dxilgen

#endif
