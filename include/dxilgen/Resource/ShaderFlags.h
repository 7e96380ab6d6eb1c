// Another name for dxilgen/Analysis/ShaderFlags.h.

#ifndef DXILGEN_RESOURCE_SHADERFLAGS_H
#define DXILGEN_RESOURCE_SHADERFLAGS_H

#include "dxilgen/Analysis/ShaderFlags.h" // IWYU pragma: export

#endif
