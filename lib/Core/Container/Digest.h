// The hashes in a container.

#ifndef DXILGEN_LIB_CORE_CONTAINER_DIGEST_H
#define DXILGEN_LIB_CORE_CONTAINER_DIGEST_H

#include "dxilgen/Core/Container/Framing.h"
#include "dxilgen/Core/Support/Bytes.h"

namespace dxilgen::code {

constexpr size_t DigestSize = 16;

std::string computeMD5(std::string_view Bytes);
/// \p Covered is all of a container that follows its digest.
std::string computeDigest(std::string_view Covered, DigestKind Kind);

Fault checkShaderHash(Span<Part> Parts);

inline Failure damaged(const std::string &Cause) {
  return {DiagID::Damaged, "damaged container: " + Cause};
}

} // namespace dxilgen::code

#endif
