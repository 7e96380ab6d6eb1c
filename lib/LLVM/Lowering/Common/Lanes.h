// Replaces vectors and aggregates by their scalars.
//
// LLVM's Scalarizer would rebuild each vector for the intrinsics around it, and
// leaves aggregates, run-time lane indices and bit vectors whole.

#ifndef DXILGEN_LIB_LOWERING_COMMON_LANES_H
#define DXILGEN_LIB_LOWERING_COMMON_LANES_H

#include "BitEmitter.h"
#include "llvm/Support/Allocator.h"

namespace dxilgen {

/// Serves one function, whose instructions must be visited in reverse
/// post-order, with the emitter before each.
class Lanes {
public:
  explicit Lanes(BitEmitter &E) : E(E) {}

  llvm::ArrayRef<llvm::Value *> get(llvm::Value *V);

  /// Makes \p New stand for \p I, which finish() erases.
  void replace(llvm::Instruction &I, llvm::ArrayRef<llvm::Value *> New);
  /// The same with one value of its type, which is split only on demand.
  void replaceWhole(llvm::Instruction &I, llvm::Value *New) {
    I.replaceAllUsesWith(New);
    remove(I);
  }
  /// Whether \p V is computed at run time, and has not been split.
  bool isWhole(llvm::Value *V) const {
    return !llvm::isa<llvm::Constant>(V) && !Known.lookup(V).Replaced;
  }
  void remove(llvm::Instruction &I) { Dead.push_back(&I); }

  /// Leaves \p I in place, with whole operands and a whole result.
  void keep(llvm::Instruction &I);

  /// Splits an instruction that only moves or computes lanes. Keeps any other.
  void split(llvm::Instruction &I);

  /// Counts the work of splitting \p I against the limit. False beyond it.
  bool payFor(llvm::Instruction &I);

  /// \p V as a whole value that will outlive finish().
  llvm::Value *gather(llvm::Value *V);
  /// Builds a value from the front of \p From, and takes those lanes off it.
  llvm::Value *assemble(llvm::Type *Ty, llvm::ArrayRef<llvm::Value *> &From);
  void disassemble(llvm::Value *Whole, Values &Out);

  /// Erases the latest replaced numbers and stores, as far as nothing uses
  /// them, so that what is built next takes their memory. The emitter must be
  /// moved afterwards.
  void sweep();
  void finish();

private:
  struct Entry {
    llvm::MutableArrayRef<llvm::Value *> Scalars;
    bool Replaced = false;
    /// The last result of gather() for a vector, which serves within its block.
    llvm::Instruction *Gathered = nullptr;
  };

  uint64_t getFirstLane(llvm::Type *Ty, llvm::ArrayRef<unsigned> Path);
  Values splitPhi(llvm::PHINode &Phi);
  void insert(llvm::Instruction &I, uint64_t First);
  void splitInsertElement(llvm::Instruction &I);
  Values splitShuffle(llvm::ShuffleVectorInst &Shuffle);
  Values splitElementwise(llvm::Instruction &I);

  BitEmitter &E;
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<llvm::Value *, Entry> Known;
  llvm::SmallVector<llvm::PHINode *> Phis, WholePhis;
  std::vector<llvm::Instruction *> Dead;
};

} // namespace dxilgen

#endif
