// Turns between LLVM's types and values and what the tables say of them.

#ifndef DXILGEN_LIB_IR_INTERNAL_H
#define DXILGEN_LIB_IR_INTERNAL_H

#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace dxilgen {

/// As LLVM prints it, with a struct's name in place of its fields.
std::string describe(const llvm::Type *Ty);

llvm::Type *getScalarType(llvm::LLVMContext &Context, OverloadKind Kind);

code::Overload toOverload(const llvm::Type *Ty);
llvm::SmallVector<code::Overload, MaxOverloadDimensions>
toOverloads(llvm::ArrayRef<llvm::Type *> All);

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

/// As far as the rules of \p Info need. Of a handle, that is what the call that
/// made it shows.
code::OperandFacts describeOperand(const OperandInfo &Info,
                                   const llvm::Value &V);

/// Zero unless \p Struct is a constant with an integer there.
inline uint32_t getConstantField(const llvm::Value *Struct, unsigned I) {
  auto *Fields = llvm::dyn_cast<llvm::ConstantStruct>(Struct);
  auto *Field = Fields && I < Fields->getNumOperands()
                    ? llvm::dyn_cast<llvm::ConstantInt>(Fields->getOperand(I))
                    : nullptr;
  return Field && Field->getBitWidth() <= 32 ? Field->getZExtValue() : 0;
}

} // namespace dxilgen

#endif
