// Finds and removes a module's debug information.

#ifndef DXILGEN_CORE_CODE_DEBUGINFO_H
#define DXILGEN_CORE_CODE_DEBUGINFO_H

#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

inline constexpr char CompileUnitsName[] = "llvm.dbg.cu";

bool hasDebugInfo(const Module &M);

/// Removes the locations, the calls that describe variables, the nodes and the
/// embedded sources. The declarations of what was called stay.
void removeDebugInfo(Module &M);

} // namespace dxilgen::code

#endif
