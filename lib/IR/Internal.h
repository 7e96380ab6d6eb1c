// What the files of the IR library share.

#ifndef DXILGEN_LIB_IR_INTERNAL_H
#define DXILGEN_LIB_IR_INTERNAL_H

#include "dxilgen/IR/OpChecks.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// As LLVM prints it, with a struct's name in place of its fields.
std::string describe(const llvm::Type *Ty);

/// "a, b or c".
std::string listChoices(llvm::ArrayRef<std::string> Items,
                        llvm::StringRef Last = " or ");

llvm::Type *getScalarType(llvm::LLVMContext &Context, OverloadKind Kind);

/// An overload's part of a function's name.
std::string getOverloadName(const llvm::Type *Ty);

/// \p Overloads must have passed checkOverloads.
llvm::Expected<llvm::Type *> resolveType(llvm::LLVMContext &Context,
                                         const TypeInfo &Info,
                                         llvm::ArrayRef<llvm::Type *> Overloads,
                                         bool Native16Bit,
                                         PointerStyle Pointers);

/// Null unless the dimension has one choice, a scalar.
llvm::Type *getOnlyOverload(llvm::LLVMContext &Context,
                            const OpCodeProperty &Op, unsigned Dimension);

/// Fills the null entries of \p Overloads, as inferOverloads does.
llvm::Error completeOverloads(llvm::LLVMContext &Context,
                              const OpCodeProperty &Op, llvm::Type *ResultTy,
                              llvm::ArrayRef<llvm::Value *> Args,
                              llvm::MutableArrayRef<llvm::Type *> Overloads);

/// The overloads that a function's type shows; the others are null.
OverloadList getVisibleOverloads(const OpCodeProperty &Op,
                                 const llvm::FunctionType &FT);

/// Checks that what a module has under the function's name can be called.
llvm::Error checkExisting(const OpCodeProperty &Op,
                          const llvm::GlobalValue &Existing,
                          const llvm::FunctionType &FT);

llvm::Error checkOverloadCount(const OpCodeProperty &Op, size_t Count);
llvm::Error checkOperandCount(const OpCodeProperty &Op, size_t Count);

/// "operand 'value' of Sin" followed by \p Problem.
llvm::Error operandError(const OpCodeProperty &Op, size_t I,
                         const llvm::Twine &Problem);

/// Says which rule \p V breaks, given that obeysRules refused it.
llvm::Error ruleError(const OpCodeProperty &Op, size_t I, const llvm::Value &V);

/// False if \p Handle shows a class or kind that the operand does not take.
bool suitsAccess(const OperandInfo &Info, const llvm::CallInst &Handle);
llvm::Error accessError(const OpCodeProperty &Op, size_t I,
                        const llvm::CallInst &Handle);

/// Whether every bit of \p V is known.
bool isLiteral(const llvm::Value &V);

inline int64_t getOperandValue(const OperandInfo &Info,
                               const llvm::ConstantInt &C) {
  // No rule is on a wider operand, so one can only be a mistake.
  if (C.getBitWidth() > 64)
    return INT64_MIN;
  return Info.Min < 0 ? C.getSExtValue() : int64_t(C.getZExtValue());
}

bool obeysRules(const OperandInfo &Info, const llvm::Value &V);

} // namespace dxilgen

#endif
