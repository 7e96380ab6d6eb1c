// Removes the code and the globals that a module does not need.

#ifndef DXILGEN_CORE_CODE_CLEANUP_H
#define DXILGEN_CORE_CODE_CLEANUP_H

#include "dxilgen/Core/Calls/OperationSet.h"
#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Erases the blocks that the first does not lead to, and the phis' values for
/// all edges that are gone.
void removeUnreachableBlocks(Body &Code);

/// Replaces each phi that can give only one value, besides itself. \p Adjust
/// may give another value in the place of that one.
void removeTrivialPhis(Body &Code,
                       const std::function<Value(Value)> &Adjust = {});

/// Joins each block that has no phis, and that one plain branch alone leads to,
/// to the block of that branch.
void mergeBlocks(Body &Code);

/// Erases the instructions whose results nothing needs, that have no effect,
/// and that are not among \p Kept. A debugger's variable needs no value: it
/// becomes undefined if its own is gone.
void removeDeadInstructions(Module &M, FunctionId F,
                            const OperationSet &Operations,
                            Span<InstId> Kept = {});

/// The new name of each global and constant, or nothing for one that is gone.
class Renumbering {
public:
  Value operator()(Value Old) const {
    return Old.is<FunctionId>()   ? Functions[Old.index()]
           : Old.is<VariableId>() ? Variables[Old.index()]
           : Old.is<ConstantId>() ? Constants[Old.index()]
                                  : Old;
  }

  std::vector<Value> Functions, Variables, Constants;
};

/// Keeps \p Roots, and the globals that their code and their contents lead to.
/// Metadata keeps none alive, and loses the others.
Renumbering removeUnusedGlobals(Module &M, Span<Value> Roots);

} // namespace dxilgen::code

#endif
