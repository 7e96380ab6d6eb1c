// The enumerators that LLVM's IR and the core's have in common.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_CORRESPONDENCE_H
#define DXILGEN_LIB_LLVM_BRIDGE_CORRESPONDENCE_H

#include "dxilgen/Core/Code/Attributes.h"
#include "dxilgen/Core/Code/Instruction.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/AtomicOrdering.h"

namespace dxilgen::bridge {

/// The binary operators and casts, in the order of code::InstKind from Add.
inline constexpr unsigned Opcodes[] = {
    llvm::Instruction::Add,          llvm::Instruction::Sub,
    llvm::Instruction::Mul,          llvm::Instruction::UDiv,
    llvm::Instruction::SDiv,         llvm::Instruction::URem,
    llvm::Instruction::SRem,         llvm::Instruction::Shl,
    llvm::Instruction::LShr,         llvm::Instruction::AShr,
    llvm::Instruction::And,          llvm::Instruction::Or,
    llvm::Instruction::Xor,          llvm::Instruction::FAdd,
    llvm::Instruction::FSub,         llvm::Instruction::FMul,
    llvm::Instruction::FDiv,         llvm::Instruction::FRem,
    llvm::Instruction::Trunc,        llvm::Instruction::ZExt,
    llvm::Instruction::SExt,         llvm::Instruction::FPToUI,
    llvm::Instruction::FPToSI,       llvm::Instruction::UIToFP,
    llvm::Instruction::SIToFP,       llvm::Instruction::FPTrunc,
    llvm::Instruction::FPExt,        llvm::Instruction::PtrToInt,
    llvm::Instruction::IntToPtr,     llvm::Instruction::BitCast,
    llvm::Instruction::AddrSpaceCast};

inline unsigned getOpcode(code::InstKind Kind) {
  return Opcodes[unsigned(Kind) - unsigned(code::InstKind::Add)];
}

// DXIL has no `consume`, which lies in the middle.
inline code::Ordering toOrdering(llvm::AtomicOrdering Order) {
  return code::Ordering(unsigned(Order) - llvm::isStrongerThanMonotonic(Order));
}
inline llvm::AtomicOrdering fromOrdering(code::Ordering Order) {
  return llvm::AtomicOrdering(unsigned(Order) +
                              (Order > code::Ordering::Monotonic));
}

} // namespace dxilgen::bridge

#endif
