// What each function asks of a device and of the stage that calls it.

#ifndef DXILGEN_CORE_ANALYSIS_REQUIREMENTS_H
#define DXILGEN_CORE_ANALYSIS_REQUIREMENTS_H

#include "dxilgen/Core/Analysis/ShaderView.h"

namespace dxilgen::code {

struct FunctionRequirements {
  uint64_t Flags = 0;
  /// The first that a linker can translate the function to.
  ShaderModel Model;
  /// A bit for each ShaderStage that may run it.
  uint32_t Stages = (1u << NumShaderStages) - 1;
};

/// From validator 1.8, a function's callees count too.
Result<Pool<FunctionId, FunctionRequirements>>
computeRequirements(const ShaderView &S);

/// The bytes of shared memory that each function and its callees name.
Pool<FunctionId, uint32_t> computeSharedBytes(const ShaderView &S);

} // namespace dxilgen::code

#endif
