// An IR builder that knows where it is when something is wrong.

#ifndef DXILGEN_LIB_LOWERING_COMMON_EMITTER_H
#define DXILGEN_LIB_LOWERING_COMMON_EMITTER_H

#include "Budget.h"
#include "Code.h"
#include "Types.h"
#include "dxilgen/IR/OperationTable.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

using Values = llvm::SmallVector<llvm::Value *, 8>;

/// Code that meets bad input calls fail() and goes on with poison, so that an
/// expansion reads as a formula. The loop that drives it stops at failed().
/// An emitter serves one step, which ends with takeError().
class Emitter : public llvm::IRBuilder<llvm::ConstantFolder,
                                       llvm::IRBuilderCallbackInserter> {
public:
  Emitter(llvm::Module &M, TypeFacts &Facts, Budget &Growth,
          OperationTable Table = {});

  /// Records the first error, at the place that is being built at.
  void fail(DiagID Kind, const llvm::Twine &Cause);
  void fail(llvm::Error Cause, const llvm::Twine &Prefix = "");
  /// For undefined behaviour, such as an index past the end, which is an error
  /// only if every thread meets it: unrolling leaves it on paths never taken.
  /// Control flow must be final.
  void failIfAlwaysReached(DiagID Kind, const llvm::Twine &Cause);
  bool failed() const { return Failure.has_value(); }
  llvm::Error takeError();

  /// Spends from the budget. False if that or anything else has failed.
  bool grow(uint64_t Instructions, const char *Activity);

  /// Builds before \p I.
  void moveTo(llvm::Instruction *I) {
    Shared.clear();
    SetInsertPoint(I);
  }
  /// The same, for an \p I that is not before the last place in its block.
  void advanceTo(llvm::Instruction *I) {
    if (I->getParent() != GetInsertBlock())
      Shared.clear();
    SetInsertPoint(I);
  }
  /// What is built there counts as a part of \p I in the source.
  void moveAfter(llvm::Instruction *I) {
    moveTo(&**I->getInsertionPointAfterDef());
    SetCurrentDebugLocation(I->getDebugLoc());
  }

  /// IRBuilder's, but quicker for the small numbers that every access has.
  llvm::ConstantInt *getInt8(uint8_t N) { return getSmall(Bytes, 8, N); }
  llvm::ConstantInt *getInt32(uint32_t N) { return getSmall(Words, 32, N); }

  /// Address arithmetic: builds each expression once in a block, so that equal
  /// addresses are equal values.
  llvm::Value *createOnce(llvm::Instruction::BinaryOps Op, llvm::Value *A,
                          llvm::Value *B);
  llvm::Value *createInt32Once(llvm::Value *V);

  llvm::Module &M;
  const llvm::DataLayout &DL;
  TypeFacts &Facts;
  const OperationTable Table;

private:
  using SmallNumbers = std::array<llvm::ConstantInt *, 16>;
  llvm::ConstantInt *getSmall(SmallNumbers &Known, unsigned Bits, uint32_t N) {
    if (N >= Known.size())
      return getIntN(Bits, N);
    return Known[N] ? Known[N] : Known[N] = getIntN(Bits, N);
  }

  SmallNumbers Bytes = {}, Words = {};
  Budget &Growth;
  uint64_t NumBuilt = 0;
  std::optional<llvm::Error> Failure;
  llvm::Function *Analyzed = nullptr;
  llvm::PostDominatorTree PostDominators;
  llvm::DenseMap<std::tuple<unsigned, llvm::Value *, llvm::Value *>,
                 llvm::Value *>
      Shared;
};

} // namespace dxilgen

#endif
