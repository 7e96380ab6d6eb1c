// Guesses what a text that does not parse as LLVM IR is, for an error message.

#ifndef DXILGEN_LIB_CONTAINER_TEXTKIND_H
#define DXILGEN_LIB_CONTAINER_TEXTKIND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace dxilgen {

inline bool containsAny(llvm::StringRef Text,
                        llvm::ArrayRef<llvm::StringRef> Words) {
  return llvm::any_of(
      Words, [&](llvm::StringRef Word) { return Text.contains(Word); });
}

inline bool looksLikeHLSL(llvm::StringRef Text) {
  return containsAny(Text, {"numthreads", "SV_", "register(", "cbuffer",
                            "float4", "Buffer<", "[shader("});
}

} // namespace dxilgen

#endif
