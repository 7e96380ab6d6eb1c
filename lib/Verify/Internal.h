// Verifies for a caller that knows the module's metadata already.

#ifndef DXILGEN_LIB_VERIFY_INTERNAL_H
#define DXILGEN_LIB_VERIFY_INTERNAL_H

#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Verify/Verify.h"

namespace dxilgen {

llvm::Error verifyOperations(const llvm::Module &M, const ModuleInfo &Info,
                             const OperationTable &Table);

} // namespace dxilgen

#endif
