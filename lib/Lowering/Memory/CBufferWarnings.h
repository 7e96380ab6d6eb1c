// Finds where the IR shows that its constant-buffer offsets are not Direct3D's.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_CBUFFERWARNINGS_H
#define DXILGEN_LIB_LOWERING_MEMORY_CBUFFERWARNINGS_H

#include "CBuffers.h"

namespace dxilgen {

/// Appends a warning with both offsets for each member that is used and
/// misplaced. It changes nothing.
void warnOfOffsets(llvm::Module &M, CBuffers &Buffers,
                   std::vector<std::string> &Warnings);

} // namespace dxilgen

#endif
