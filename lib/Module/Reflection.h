// Divides a module's description between a container's DXIL and STAT parts, and
// puts it together again.

#ifndef DXILGEN_LIB_MODULE_REFLECTION_H
#define DXILGEN_LIB_MODULE_REFLECTION_H

#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen {

/// Leaves what a driver or linker needs, and the module's validator knows.
void stripReflection(ModuleInfo &Info);

/// Gives \p Info, which describes \p M, what \p Reflection has beyond it. That
/// may be of another context. It is an error if it is of another shader.
llvm::Error mergeReflection(llvm::Module &M, ModuleInfo &Info,
                            const ModuleInfo &Reflection);

} // namespace dxilgen

#endif
