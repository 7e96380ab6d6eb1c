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

  /// Where an operation takes a member of a local struct or array, gives it a
  /// copy in a variable of its own, as DXC does.
  void copyMembers(BitEmitter &E);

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
  void removeVectors(llvm::Value &Root, llvm::Type *Old);
  /// A call that is DXIL already has its struct in its name.
  void renameOverload(llvm::CallInst &Call, llvm::Type *Old);
  void typeOperand(BitEmitter &E, llvm::Use &U, llvm::Type *Whole);

  llvm::DenseMap<const llvm::Value *, llvm::Type *> Parameters, Others;
  VectorFreeTypes Arrays;
};

} // namespace dxilgen

#endif
