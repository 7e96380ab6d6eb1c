// What a barrier's constant operands ask of the stage that runs it.

#ifndef DXILGEN_CORE_ANALYSIS_BARRIERS_H
#define DXILGEN_CORE_ANALYSIS_BARRIERS_H

#include "dxilgen/Core/Code/OpViews.h"

namespace dxilgen::code {

struct BarrierRequirements {
  bool Group = false, Node = false, Reorder = false;
  /// Whether the plain Barrier operation can say the same.
  bool HasPlainForm = false;
};

/// \p Op has the flag Barrier.
BarrierRequirements getBarrierRequirements(const Module &M,
                                           const OperationView &Op);

} // namespace dxilgen::code

#endif
