// Whether a root signature is sound, and binds a shader's resources.

#ifndef DXILGEN_LIB_ANALYSIS_ROOTBINDINGS_H
#define DXILGEN_LIB_ANALYSIS_ROOTBINDINGS_H

#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen {

/// Takes the bytes of an RTS0 part, and gives the first fault.
llvm::Error checkRootSignature(llvm::ArrayRef<uint8_t> Bytes);

/// The same for the root signature of a shader that is no library, if it has
/// one, which must also cover its resources.
llvm::Error checkRootBindings(const ModuleInfo &Info);

} // namespace dxilgen

#endif
