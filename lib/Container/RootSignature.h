// Turns clang's root signatures into the RTS0 part.

#ifndef DXILGEN_LIB_CONTAINER_ROOTSIGNATURE_H
#define DXILGEN_LIB_CONTAINER_ROOTSIGNATURE_H

#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen::container {

/// Writes nothing if the compute shader has no root signature. It is an error
/// if that is invalid or does not bind all of the shader's resources.
llvm::Error writeRootSignature(const ModuleInfo &Info, llvm::raw_ostream &OS);

} // namespace dxilgen::container

#endif
