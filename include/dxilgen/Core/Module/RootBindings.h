// Whether a root signature is sound, and binds a shader's resources.

#ifndef DXILGEN_CORE_MODULE_ROOTBINDINGS_H
#define DXILGEN_CORE_MODULE_ROOTBINDINGS_H

#include "dxilgen/Core/Module/RootSignature.h"

namespace dxilgen {

/// Takes the bytes of an RTS0 part, and gives the first fault.
code::Fault checkRootSignature(code::Span<uint8_t> Bytes);
code::Fault checkRootSignature(const RootSignature &Root);

/// The same for the root signature of a shader that is no library, if it has
/// one, which must also cover its resources.
code::Fault checkRootBindings(const code::ModuleInfo &Info);

/// For each of \p Resources, whether the root signature binds it for some
/// stage. One that cannot be read binds none.
std::vector<bool> findBoundResources(code::Span<uint8_t> RootSignature,
                                     code::Span<ResourceRecord> Resources);

// The runtime refuses what these two do, though the validator does not.

/// A root signature holds 64 words, unless it is a local one.
code::Fault checkRootSize(const RootSignature &Root);
/// That for the root signature of a shader, or the global ones of a library,
/// which must also allow each heap that the code indexes.
code::Fault checkRuntimeDemands(const code::ModuleInfo &Info);

} // namespace dxilgen

#endif
