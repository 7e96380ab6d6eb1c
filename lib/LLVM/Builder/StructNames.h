// Makes a container independent of what else its LLVMContext has seen.

#ifndef DXILGEN_LIB_BUILDER_STRUCTNAMES_H
#define DXILGEN_LIB_BUILDER_STRUCTNAMES_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"

namespace dxilgen::builder {

/// A context has one struct of each name, and calls a second "Light" "Light.0".
/// While this lives, the structs of a finished module have the names that they
/// would have in a context of their own, and so do its operations' functions.
class PlainStructNames {
public:
  PlainStructNames(llvm::Module &M, const OperationTable &Table);
  PlainStructNames(const PlainStructNames &) = delete;
  PlainStructNames &operator=(const PlainStructNames &) = delete;
  ~PlainStructNames();

private:
  /// The names to give back.
  llvm::MapVector<llvm::StructType *, std::string> Structs;
  llvm::MapVector<llvm::Function *, std::string> Functions;
};

} // namespace dxilgen::builder

#endif
