// Refuses buffers where the IR shows that its offsets are not Direct3D's. The
// host fills them by Direct3D's, so the shader would use the wrong bytes.

#ifndef DXILGEN_LIB_LOWERING_MEMORY_PACKING_H
#define DXILGEN_LIB_LOWERING_MEMORY_PACKING_H

#include "CBuffers.h"

namespace dxilgen {

/// Gives an error for the first member of each constant buffer that is used and
/// misplaced.
llvm::Error checkCBufferPacking(llvm::Module &M, CBuffers &Buffers);

/// For the element of a structured buffer.
llvm::Error checkElementPacking(llvm::Type *Element,
                                const llvm::DataLayout &DL);

/// Where the IR has something, and where Direct3D has it.
struct Offsets {
  uint64_t Given = 0, Right = 0;

  Offsets operator+(Offsets Other) const {
    return {Given + Other.Given, Right + Other.Right};
  }
};

/// The end of each of those errors.
inline constexpr const char *PackingAdvice =
    "; reorder or pad the members so that the two agree ('dxil-info layout' "
    "shows Direct3D's offsets), "
    "or give --trust-offsets if the host fills the buffer as the IR says";

inline llvm::Error refuseOffsets(const llvm::Twine &Name, Offsets At) {
  return diagnose(DiagID::Layout,
                  Name + " is at byte " + llvm::Twine(At.Given) +
                      " in the IR, but Direct3D's packing puts it at byte " +
                      llvm::Twine(At.Right) + PackingAdvice);
}

} // namespace dxilgen

#endif
