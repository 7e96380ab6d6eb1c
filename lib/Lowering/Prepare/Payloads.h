// The memory that keeps its type because another shader or function sees it:
// payloads, attributes, node records, and the parameters of exported functions.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_PAYLOADS_H
#define DXILGEN_LIB_LOWERING_PREPARE_PAYLOADS_H

#include "Lowering/Common/BitEmitter.h"
#include "dxilgen/IR/OperationTable.h"
#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen {

class Payloads {
public:
  /// Finds what the pointer parameters of \p F point to: from an attribute such
  /// as byref, or else from the code. It must not be split up yet.
  void findTypes(llvm::Function &F);

  /// Turns each access to such memory into accesses to its scalars, through
  /// GEPs of its own type. Outside a library, its vectors become arrays.
  void typeAccesses(BitEmitter &E, llvm::Function &F, bool InLibrary);

  /// Gives the entry points the sizes of their payloads and attributes. Returns
  /// a sentence if the type of one is not known.
  std::string measure(ModuleInfo &Info, const OperationTable &Table) const;

  /// Records the types for the bitcode.
  void declare(llvm::Module &M) const;

private:
  llvm::Type *findType(llvm::Value *Root, bool InLibrary);
  llvm::Type *withoutVectors(llvm::Type *T);
  void removeVectors(llvm::Value &Root, llvm::StructType *Old);

  llvm::DenseMap<const llvm::Value *, llvm::Type *> Parameters, Others;
  llvm::DenseMap<llvm::Type *, llvm::Type *> Replaced;
};

} // namespace dxilgen

#endif
