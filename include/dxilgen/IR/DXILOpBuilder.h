// Builds checked calls to DXIL operations.

#ifndef DXILGEN_IR_DXILOPBUILDER_H
#define DXILGEN_IR_DXILOPBUILDER_H

#include "dxilgen/IR/OpTypes.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/Support/DXILABI.h"
#include <memory>

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace dxilgen {

/// Inserts calls where an IRBuilder points, and declares their functions. A
/// call that fails leaves the module unchanged. Declarations may be erased at
/// any time. \p Args never includes the opcode; OpTypes.h says what an overload
/// is.
class DXILOpBuilder {
public:
  /// The target is read from the module when it is first needed: see
  /// getModuleTarget.
  DXILOpBuilder(llvm::Module &M, llvm::IRBuilderBase &B);
  DXILOpBuilder(llvm::Module &M, llvm::IRBuilderBase &B, ShaderTarget Target);
  /// Every function that takes an OpCode then knows those of \p Table too.
  DXILOpBuilder(llvm::Module &M, llvm::IRBuilderBase &B,
                std::optional<ShaderTarget> Target, OperationTable Table);
  DXILOpBuilder(DXILOpBuilder &&);
  ~DXILOpBuilder();

  /// \p OverloadTy is null or void for an operation without overloads.
  llvm::Expected<llvm::CallInst *>
  createDXILOpCall(OpCode Op, llvm::Type *OverloadTy,
                   llvm::ArrayRef<llvm::Value *> Args);

  /// Takes a type for each dimension. A null one is inferred from the operands.
  llvm::Expected<llvm::CallInst *>
  createDXILOpCall(OpCode Op, llvm::ArrayRef<llvm::Type *> Overloads,
                   llvm::ArrayRef<llvm::Value *> Args);

  /// Infers every overload from the operands.
  llvm::Expected<llvm::CallInst *>
  createDXILOpCall(OpCode Op, llvm::ArrayRef<llvm::Value *> Args);

  /// In the order of LLVM's builder: \p ResultTy, which may be null, settles
  /// the overloads that the operands do not.
  llvm::Expected<llvm::CallInst *>
  tryCreateOp(OpCode Op, llvm::ArrayRef<llvm::Value *> Args,
              const llvm::Twine &Name = "", llvm::Type *ResultTy = nullptr);

  /// As createDXILOpCall, for an operation of any table, such as an
  /// extension's.
  llvm::Expected<llvm::CallInst *>
  createDXILOpCall(const OpCodeProperty &Op,
                   llvm::ArrayRef<llvm::Type *> Overloads,
                   llvm::ArrayRef<llvm::Value *> Args);
  llvm::Expected<llvm::CallInst *>
  createDXILOpCall(const OpCodeProperty &Op,
                   llvm::ArrayRef<llvm::Value *> Args);

  // create<Op> for each operation. It takes a type for each dimension that the
  // operands do not settle, and then the operands.
#define DXIL_OP_CREATE_FUNCTIONS
#include "dxilgen/Generated/DXILOpBuilder.inc"

  /// The function that createDXILOpCall would call, after the same checks of
  /// the target and the overloads.
  llvm::Expected<llvm::Function *>
  getOrInsertDeclaration(OpCode Op, llvm::ArrayRef<llvm::Type *> Overloads);

  /// See dxilgen::inferOverloads.
  llvm::Expected<OverloadList>
  inferOverloads(OpCode Op, llvm::Type *ResultTy,
                 llvm::ArrayRef<llvm::Value *> Args);

  /// The first overload of a function of this type: void if the operation has
  /// none, null if the type does not show it. getOverloads also reads the name.
  static llvm::Type *getOverloadTy(OpCode Op, llvm::FunctionType *FT);
  static const char *getOpCodeName(OpCode Op) {
    return dxilgen::getOpCodeName(Op);
  }

  llvm::Expected<ShaderTarget> getTarget();
  const OperationTable &getTable() const { return Table; }

  /// These fail if the context has a struct of that name with other fields.
  llvm::Expected<llvm::StructType *> getHandleType();
  llvm::Expected<llvm::StructType *> getResBindType();
  llvm::Expected<llvm::StructType *> getResourcePropertiesType();

  /// The constants that CreateHandleFromBinding and AnnotateHandle take.
  /// Resource::getAnnotation gives the two words.
  llvm::Expected<llvm::Constant *> getResBind(uint32_t LowerBound,
                                              uint32_t UpperBound,
                                              uint32_t Space,
                                              spec::ResourceClass Class);
  llvm::Expected<llvm::Constant *> getResBind(uint32_t LowerBound,
                                              uint32_t UpperBound,
                                              uint32_t Space,
                                              llvm::dxil::ResourceClass Class) {
    return getResBind(LowerBound, UpperBound, Space,
                      spec::ResourceClass(Class));
  }
  llvm::Expected<llvm::Constant *> getResProps(uint32_t Basic, uint32_t Detail);

private:
  struct Cache;
  struct Declaration;

  static llvm::Type *typeOf(llvm::Value *V) {
    return V ? V->getType() : nullptr;
  }
  llvm::Expected<Declaration> prepare(const OpCodeProperty &Op,
                                      llvm::ArrayRef<llvm::Type *> Overloads);
  llvm::Expected<llvm::CallInst *>
  createUncached(const OpCodeProperty &Op,
                 llvm::ArrayRef<llvm::Type *> Overloads,
                 llvm::ArrayRef<llvm::Value *> Args);
  llvm::Error locate(llvm::Error Failure) const;

  llvm::Module &M;
  llvm::IRBuilderBase &B;
  std::optional<ShaderTarget> Target;
  OperationTable Table;
  /// Made by the first call, so that a builder costs nothing until it is used.
  std::unique_ptr<Cache> Callees;
};

} // namespace dxilgen

#endif
