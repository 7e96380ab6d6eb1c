// Arithmetic on integers that are lists of i32 words, lowest first.

#ifndef DXILGEN_LIB_LOWERING_FINISH_WIDEINTEGERS_H
#define DXILGEN_LIB_LOWERING_FINISH_WIDEINTEGERS_H

#include "Lowering/Common/Emitter.h"

namespace dxilgen {

/// Operands have the same number of words, and so has the result.
class WideIntegers {
public:
  using Words = llvm::ArrayRef<llvm::Value *>;

  WideIntegers(Emitter &E, bool Native64Bit) : E(E), Native64Bit(Native64Bit) {}

  Values add(Words A, Words B) { return carry(llvm::Instruction::Add, A, B); }
  Values subtract(Words A, Words B) {
    return carry(llvm::Instruction::Sub, A, B);
  }
  Values multiply(Words A, Words B);
  Values shift(llvm::Instruction::BinaryOps Op, Words A, llvm::Value *By);

  /// One instruction, or none if a zero decides it: extension makes many.
  llvm::Value *apply(llvm::Instruction::BinaryOps Op, llvm::Value *A,
                     llvm::Value *B);

private:
  Values carry(llvm::Instruction::BinaryOps Op, Words A, Words B);
  llvm::Value *multiplyHigh(llvm::Value *A, llvm::Value *B);

  Emitter &E;
  bool Native64Bit;
};

} // namespace dxilgen

#endif
