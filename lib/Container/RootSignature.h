// Turns clang's !dx.rootsignatures into the RTS0 part.

#ifndef DXILGEN_LIB_CONTAINER_ROOTSIGNATURE_H
#define DXILGEN_LIB_CONTAINER_ROOTSIGNATURE_H

#include "../Resource/Records.h"

namespace dxilgen::container {

/// Writes nothing if the compute shader \p Entry has no root signature. It is
/// an error if that is invalid or does not bind all of \p Used.
llvm::Error writeRootSignature(const llvm::Function &Entry,
                               const records::Resources &Used,
                               llvm::raw_ostream &OS);

} // namespace dxilgen::container

#endif
