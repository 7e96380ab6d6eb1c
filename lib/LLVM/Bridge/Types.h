// Makes the core's types from LLVM's, each when it is first asked for.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_TYPES_H
#define DXILGEN_LIB_LLVM_BRIDGE_TYPES_H

#include "dxilgen/Core/Code/Types.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Type.h"

namespace dxilgen::bridge {

/// No type or constant is nested more deeply.
constexpr unsigned MaxDepth = 512;

class TypeTranslator {
public:
  explicit TypeTranslator(code::TypeTable &Out) : Out(Out) {}

  /// An opaque pointer counts as a pointer to i8, and what DXIL lacks as an
  /// opaque struct.
  code::TypeId get(llvm::Type *T);

  /// The type that each index was made for.
  llvm::DenseMap<uint32_t, llvm::Type *> Originals;
  /// The first that DXIL lacks.
  llvm::Type *Lost = nullptr;
  bool WasTooDeep = false;

private:
  code::TypeId add(llvm::Type *T);

  code::TypeTable &Out;
  llvm::DenseMap<llvm::Type *, code::TypeId> Known;
  unsigned Depth = 0;
};

} // namespace dxilgen::bridge

#endif
