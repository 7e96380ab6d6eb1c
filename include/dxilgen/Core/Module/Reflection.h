// Divides a module's description between a container's DXIL and STAT parts, and
// puts it together again.

#ifndef DXILGEN_CORE_MODULE_REFLECTION_H
#define DXILGEN_CORE_MODULE_REFLECTION_H

#include "dxilgen/Core/Code/Importer.h"
#include "dxilgen/Core/Module/ModuleInfo.h"

namespace dxilgen::code {

/// Leaves what a driver or linker needs, and the module's validator knows.
void stripReflection(const Module &M, ModuleInfo &Info);

/// Makes \p All annotations of the module that \p Copy imports to.
void importAnnotations(Importer &Copy, TypeAnnotations &All);

/// Gives \p Info, which describes \p M, what \p Reflection has beyond it. That
/// describes \p Other. It is an error if the two are of different shaders.
Fault mergeReflection(Module &M, ModuleInfo &Info, const Module &Other,
                      ModuleInfo Reflection);

} // namespace dxilgen::code

#endif
