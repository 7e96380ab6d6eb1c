// Makes LLVM's types, constants, metadata and attributes from the core's, each
// when it is first asked for.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_REBUILDER_H
#define DXILGEN_LIB_LLVM_BRIDGE_REBUILDER_H

#include "DebugRebuilder.h"
#include "Interface/Pointees.h"
#include "dxilgen/Core/Code/Module.h"
#include "dxilgen/Core/Support/Result.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

namespace dxilgen::bridge {

/// After a failure its answers mean nothing, but asking for more is safe.
class Rebuilder {
public:
  Rebuilder(const code::Module &In, llvm::Module &Out);

  llvm::Type *type(code::TypeId T);
  /// Null for a global that has been deleted.
  llvm::Constant *constant(code::Value V);
  /// Null for a node of debug information.
  llvm::Metadata *metadata(code::MetadataId Root);
  llvm::AttributeList attributes(code::AttributeListId List,
                                 code::Span<code::TypeId> Signature);
  void addNamed(const code::NamedMetadata &Named);

  /// LLVM wants an i32 for each index into a struct.
  void narrowIndices(code::TypeId Source,
                     llvm::MutableArrayRef<llvm::Value *> Indices);
  void cannotExpress(std::string_view What);

  const code::Module &In;
  llvm::Module &Out;
  llvm::LLVMContext &Context;
  /// By index and by key. The caller fills in the globals, and may fill in
  /// types.
  llvm::DenseMap<uint32_t, llvm::Type *> Types;
  llvm::DenseMap<uint32_t, llvm::WeakVH> Constants;
  code::Fault Failure;
  /// Set if the module has debug information.
  std::optional<DebugRebuilder> Debug;

private:
  llvm::Type *addType(code::TypeId T);
  llvm::Constant *addConstant(code::ConstantId C);
  llvm::Constant *addScalar(llvm::Type *T, code::Span<uint64_t> Words);
  llvm::Constant *addExpression(const code::Constant &C,
                                code::Span<code::Value> Given,
                                llvm::ArrayRef<llvm::Constant *> Operands);
  /// As metadata sees \p V.
  llvm::Constant *symbol(code::Value V);

  code::Pool<code::MetadataId, llvm::Metadata *> Nodes;
  std::optional<DeclaredPointees> Declared;
};

void rebuildBody(Rebuilder &R, const code::Function &From, llvm::Function &To);

} // namespace dxilgen::bridge

#endif
