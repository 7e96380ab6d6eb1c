// The table of operations, as structs for C.

#ifndef DXILGEN_LIB_CORE_CAPI_OPERATIONS_H
#define DXILGEN_LIB_CORE_CAPI_OPERATIONS_H

#include "Interface/Result.h"

namespace dxilgen::capi {

const dxilgen_operation *describeOperation(code::Arena &Memory,
                                           const OpCodeProperty &Op);

} // namespace dxilgen::capi

#endif
