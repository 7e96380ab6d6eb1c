// The step that turns instructions and intrinsics into operations.

#ifndef DXILGEN_LIB_LOWERING_SELECT_SELECT_H
#define DXILGEN_LIB_LOWERING_SELECT_SELECT_H

namespace dxilgen {

class CBuffers;
class OpEmitter;
class ResourceTypeMap;

/// Scalarises, and lowers every access and intrinsic but those that make
/// handles.
void lowerInstructions(OpEmitter &E, ResourceTypeMap &Types, CBuffers &Buffers,
                       bool TrustOffsets);

} // namespace dxilgen

#endif
