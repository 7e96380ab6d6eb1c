// The flags that say which optional features a shader needs. Each is the maskOf
// a spec::ShaderFlagBit.

#ifndef DXILGEN_CORE_ANALYSIS_SHADERFLAGS_H
#define DXILGEN_CORE_ANALYSIS_SHADERFLAGS_H

#include "dxilgen/Core/Analysis/ShaderView.h"

namespace dxilgen {

/// The content of a container's SFI0 part for these flags.
uint64_t getFeatureBits(uint64_t Flags);

namespace code {

/// As getFeatureBits, with the features that only a function has.
uint64_t getFunctionFeatures(uint64_t Flags);

/// Those of each function's own code and signatures.
Result<Pool<FunctionId, uint64_t>> computeOwnFlags(const ShaderView &S);

/// The flags that Microsoft's validator computes, from the code and from the
/// validator's version, the resources and the entry points.
///
/// The caller adds those that are choices: DisableOptimizations,
/// DisableMathRefactoring, ForceEarlyDepthStencil and AllResourcesBound.
Result<uint64_t> computeShaderFlags(const ShaderView &S);

/// The flags that a finished module should have: those that it computes to, and
/// the choices among those that it has.
Result<uint64_t> recomputeShaderFlags(const ShaderView &S);

} // namespace code

} // namespace dxilgen

#endif
