// Addresses memory that keeps its type by GEPs of that type.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_TYPEDMEMORY_H
#define DXILGEN_LIB_LOWERING_PREPARE_TYPEDMEMORY_H

#include "Lowering/Common/Address.h"
#include "Lowering/Common/BitEmitter.h"

namespace dxilgen {

class TypedMemory {
public:
  /// \p Root points to a \p Kept. Offsets are those of \p Whole, which has the
  /// same members.
  TypedMemory(BitEmitter &E, llvm::Value *Root, llvm::Type *Whole,
              llvm::Type *Kept)
      : E(E), Root(Root), Whole(Whole), Kept(Kept) {}

  /// Replaces a load, store or atomic at \p At by accesses to whole scalars. If
  /// only run time tells which members they are, each choice gets a branch.
  void replaceAccess(llvm::Instruction &Access, const Offset &At);

  struct Member {
    /// Null if there is no such member.
    llvm::Type *Ty = nullptr;
    Values Indices;
  };
  /// The outermost member that starts at \p At and is \p Wanted.
  Member findMember(Offset At, llvm::function_ref<bool(llvm::Type *)> Wanted);
  llvm::Value *getPointer(const Member &M);

private:
  /// An offset at which a scalar lies, and whether the access is there.
  struct Choice {
    Offset At;
    llvm::Value *IsTaken;
  };
  using Choices = llvm::SmallVector<Choice, 2>;

  Choices findChoices(const Offset &At, llvm::Type *Moved);
  void addChoices(llvm::Value *Bytes, llvm::Type *T, const Choice &Start,
                  llvm::Type *Moved, Choices &Found);
  llvm::Value *emit(llvm::Instruction &Access, const Offset &At);
  llvm::Value *move(llvm::Type *T, const Offset &At, llvm::Value *Stored);
  llvm::Value *moveScalar(llvm::Type *T, const Offset &At, llvm::Value *Stored);
  Member findScalar(const Offset &At);
  uint64_t getSize(llvm::Type *T) const { return E.DL.getTypeAllocSize(T); }
  uint64_t getOffset(llvm::Type *T, uint64_t I) const;
  void refuse(llvm::Type *T, const Offset &At);

  BitEmitter &E;
  llvm::Value *Root;
  llvm::Type *Whole, *Kept;
};

} // namespace dxilgen

#endif
