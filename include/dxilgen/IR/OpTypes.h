// The name, type and attributes of the function that an operation calls, and
// the way back from types to overloads.
//
// An overload is a scalar, a vector, a named struct (an object), or a
// TypedPointerType to a named struct. Nothing here changes a module; a named
// struct that the context lacks is added to it.

#ifndef DXILGEN_IR_OPTYPES_H
#define DXILGEN_IR_OPTYPES_H

#include "dxilgen/Table/Operations.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class AttributeList;
class Function;
class FunctionType;
class LLVMContext;
class Type;
class Value;
} // namespace llvm

namespace dxilgen {

/// A type for each overload dimension.
using OverloadList = llvm::SmallVector<llvm::Type *, MaxOverloadDimensions>;

/// Nothing if no operation could have this overload.
std::optional<OverloadKind> getOverloadKind(const llvm::Type *Ty);

/// Reads a scalar or vector overload as names spell it: f32, v4i16. Null if
/// \p Name is neither.
llvm::Type *parseOverloadName(llvm::LLVMContext &Context, llvm::StringRef Name);

/// Such as "dx.op.unary.f32". \p Overloads must be the operation's: see
/// checkOverloads.
std::string getOpFunctionName(const OpCodeProperty &Op,
                              llvm::ArrayRef<llvm::Type *> Overloads);

enum class PointerStyle {
  Opaque,
  /// TypedPointerType, as LLVM 3.7 had. Such a type describes a function, but
  /// no function can have it. The fields of structs stay opaque.
  Typed,
};

/// Fails if an overload is not the operation's, or if the context has one of
/// the named structs with other fields.
llvm::Expected<llvm::FunctionType *>
getOpFunctionType(llvm::LLVMContext &Context, const OpCodeProperty &Op,
                  llvm::ArrayRef<llvm::Type *> Overloads, bool Native16Bit,
                  PointerStyle Pointers = PointerStyle::Opaque);

/// The attributes that DXC gives the function. They never include `convergent`.
llvm::AttributeList getOpAttributes(llvm::LLVMContext &Context,
                                    const OpCodeProperty &Op);

/// Finds the overloads from the operands (without the opcode) and from
/// \p ResultTy, which may be null or any struct of the right shape. A pointee
/// comes from an alloca, a global or a GEP. A dimension with one choice takes
/// it. Whether the overloads are legal is not checked.
llvm::Expected<OverloadList> inferOverloads(llvm::LLVMContext &Context,
                                            const OpCodeProperty &Op,
                                            llvm::Type *ResultTy,
                                            llvm::ArrayRef<llvm::Value *> Args);

/// Recovers the overloads from a declaration's type and, for pointees, its
/// name. Whether they are legal is not checked.
llvm::Expected<OverloadList> getOverloads(const OpCodeProperty &Op,
                                          const llvm::Function &Callee);

} // namespace dxilgen

#endif
