// What a barrier's constant operands ask of the stage that runs it.

#ifndef DXILGEN_LIB_ANALYSIS_BARRIERS_H
#define DXILGEN_LIB_ANALYSIS_BARRIERS_H

#include "dxilgen/IR/OpViews.h"

namespace dxilgen {

struct BarrierNeeds {
  bool Group = false, Node = false, Reorder = false;
  /// Whether the plain Barrier operation can say the same.
  bool HasPlainForm = false;
};

/// \p Op has the flag Barrier.
BarrierNeeds getBarrierNeeds(const ConstView<OperationView> &Op);

} // namespace dxilgen

#endif
