// Which variables of constant buffers the code reads.

#ifndef DXILGEN_CORE_ANALYSIS_VARIABLEUSE_H
#define DXILGEN_CORE_ANALYSIS_VARIABLEUSE_H

#include "dxilgen/Core/Analysis/ShaderView.h"

namespace dxilgen::code {

/// Sets IsUsed, which metadata has only from validator 1.5. A load at a
/// run-time row counts for the variable at which its array starts. \p All are
/// the shader's annotations, or a copy.
void markUsedVariables(const ShaderView &S, TypeAnnotations &All);

} // namespace dxilgen::code

#endif
