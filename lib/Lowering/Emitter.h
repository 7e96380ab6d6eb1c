// The IR builder that every lowering step shares, with its first error.

#ifndef DXILGEN_LIB_LOWERING_EMITTER_H
#define DXILGEN_LIB_LOWERING_EMITTER_H

#include "Types.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

using Values = llvm::SmallVector<llvm::Value *, 8>;

/// Code that meets bad input calls fail() and goes on with poison, so that an
/// expansion reads as a formula. The loop that drives it stops at failed().
class Emitter : public llvm::IRBuilder<> {
public:
  explicit Emitter(llvm::Module &M);
  virtual ~Emitter() = default;

  /// Records an error at the place that is being built at.
  void fail(const llvm::Twine &Cause);
  void fail(llvm::Error Cause);
  llvm::Value *fail(llvm::Type *Ty, const llvm::Twine &Cause) {
    fail(Cause);
    return llvm::PoisonValue::get(Ty);
  }
  /// For undefined behaviour, such as an index past the end, which is an error
  /// only if every thread meets it: unrolling leaves it on paths never taken.
  /// Control flow must be final.
  void failIfAlwaysReached(const llvm::Twine &Cause);
  bool isAlwaysReached();
  bool failed() const { return !Failure.empty(); }
  llvm::Error takeError();

  /// Counts \p Instructions that \p Step is about to add. False beyond the
  /// limit.
  bool grow(uint64_t Instructions, const char *Step);

  /// Raises that limit in proportion to the input.
  void noteInput(uint64_t Instructions);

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
  void moveAfter(llvm::Instruction *I) {
    moveTo(&**I->getInsertionPointAfterDef());
  }

  /// Address arithmetic: builds each expression once in a block, so that equal
  /// addresses are equal values.
  llvm::Value *share(llvm::Instruction::BinaryOps Op, llvm::Value *A,
                     llvm::Value *B);
  llvm::Value *shareAsInt32(llvm::Value *V);

  /// Whether operations may take the integer type \p Ty.
  bool hasInteger(llvm::Type *Ty) const {
    unsigned Bits = Ty->getIntegerBitWidth();
    return Bits == 32 || (Bits == 16 && Native16Bit) ||
           (Bits == 64 && Native64Bit);
  }

  /// Options[Index], by selects if \p Index is not constant.
  llvm::Value *pick(llvm::ArrayRef<llvm::Value *> Options, llvm::Value *Index);

  /// Reads the bits of the scalars \p From, lowest first and after the first
  /// \p SkipBits, as scalars of the types \p To. Missing bits are zero.
  Values recast(llvm::ArrayRef<llvm::Value *> From,
                llvm::ArrayRef<llvm::Type *> To, uint64_t SkipBits = 0);

  llvm::Module &M;
  const llvm::DataLayout &DL;
  TypeFacts Facts;
  /// Whether 16-bit values and 64-bit integers are moved and computed whole.
  bool Native16Bit = true, Native64Bit = true;

protected:
  /// Doubles have their own way to 32-bit halves, which needs no 64-bit
  /// integer.
  virtual llvm::Value *joinDouble(llvm::Value *Low, llvm::Value *High);
  virtual std::pair<llvm::Value *, llvm::Value *> splitDouble(llvm::Value *V);

private:
  std::string describePlace() const;

  std::string Failure;
  llvm::Function *Analyzed = nullptr;
  llvm::PostDominatorTree PostDominators;
  uint64_t Allowance;
  llvm::DenseMap<std::tuple<unsigned, llvm::Value *, llvm::Value *>,
                 llvm::Value *>
      Shared;
};

/// The type that \p I makes or stores.
inline llvm::Type *getMovedType(const llvm::Instruction &I) {
  return llvm::isa<llvm::StoreInst>(I) ? I.getOperand(0)->getType()
                                       : I.getType();
}

/// Erases instructions that only each other use.
void eraseAll(llvm::ArrayRef<llvm::Instruction *> Dead);

} // namespace dxilgen

#endif
