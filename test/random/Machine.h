// What a shader's operations do, for the interpreter.

#ifndef DXILGEN_TEST_RANDOM_MACHINE_H
#define DXILGEN_TEST_RANDOM_MACHINE_H

#include "Program.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen::random {

/// Values are LLVM's constants. A handle is the number of its buffer.
class Machine {
public:
  using Operands = llvm::ArrayRef<llvm::Constant *>;

  explicit Machine(const Buffers &Start) : State(Start) {}

  /// The result of a dx.op call, or null.
  llvm::Constant *call(llvm::CallInst &Call, Operands Args);

  /// A value that a right program does not depend on.
  llvm::Constant *makeJunk(llvm::Type *Ty);
  static llvm::Constant *update(llvm::AtomicRMWInst::BinOp Op,
                                llvm::Constant *Old, llvm::Constant *Operand);
  /// Keeps the first.
  void fail(const llvm::Twine &Cause);

  Buffers State;
  std::string Failure;

private:
  uint8_t *locate(Operands Place, llvm::Type *Ty, unsigned Component,
                  unsigned Claimed);
  llvm::Constant *read(const uint8_t *At, llvm::Type *Ty);
  void write(uint8_t *At, llvm::Constant *V);
  llvm::Constant *load(llvm::Type *Result, Operands Place, unsigned Mask,
                       unsigned Claimed);
  void store(Operands Args, unsigned Claimed);
  llvm::Constant *compute(unsigned Code, llvm::Type *Result, Operands Args);

  uint64_t Junk = 1;
};

} // namespace dxilgen::random

#endif
