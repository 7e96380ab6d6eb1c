// The steps that make selected code shorter. None changes a result. Each
// returns whether it changed the code.

#ifndef DXILGEN_LIB_LOWERING_OPTIMIZE_OPTIMIZE_H
#define DXILGEN_LIB_LOWERING_OPTIMIZE_OPTIMIZE_H

#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Resource/ResourceType.h"

namespace dxilgen {

/// What calls to operations depend on, before the resources are bound.
class Effects {
public:
  Effects(ResourceTypeMap &Types, const OperationTable &Table)
      : Types(Types), Table(Table) {}

  /// Null unless \p Handle stands in for a resource's.
  const ResourceType *getResource(llvm::Value *Handle);

  /// Whether \p Call is an operation whose result follows from its operands
  /// alone: it asks no other thread, and reads only what no shader can write.
  bool isPure(const llvm::CallInst &Call);

private:
  ResourceTypeMap &Types;
  const OperationTable &Table;
};

/// Computes each value once, where an equal computation dominates it.
bool eliminateCommonSubexpressions(llvm::Function &F, Effects &Known);

/// Joins accesses to neighbouring parts of a structured buffer's element.
bool mergeAccesses(llvm::Function &F, Effects &Known, bool Native16Bit);

} // namespace dxilgen

#endif
