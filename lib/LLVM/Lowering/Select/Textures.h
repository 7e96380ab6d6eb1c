// Lowers the intrinsics that sample, gather, load from and measure textures.

#ifndef DXILGEN_LIB_LOWERING_SELECT_TEXTURES_H
#define DXILGEN_LIB_LOWERING_SELECT_TEXTURES_H

#include "Lowering/Common/Lanes.h"
#include "Lowering/Memory/Handles.h"

namespace dxilgen {

/// False if \p Call is none of them. Buffers are measured here too.
bool lowerTextureIntrinsic(OpEmitter &E, Lanes &L, HandleCache &Handles,
                           llvm::CallInst &Call);

} // namespace dxilgen

#endif
