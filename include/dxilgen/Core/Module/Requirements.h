// What a module's description must say, for those that make one, verify one or
// write a container from one. Each failure names the validator's rule, and not
// the entry point.

#ifndef DXILGEN_CORE_MODULE_REQUIREMENTS_H
#define DXILGEN_CORE_MODULE_REQUIREMENTS_H

#include "dxilgen/Core/Module/ModuleInfo.h"

namespace dxilgen::code {

/// The version of DXIL is that of the shader model.
Fault checkVersion(const ModuleInfo &Info);
/// A shader that is no library has one entry point, of its own stage.
Fault checkEntryList(const ModuleInfo &Info);
/// The first entry record names the module's resources. No rule demands it.
Fault checkResourceList(const ModuleInfo &Info);

/// The entry point has the properties that its stage needs.
Fault checkRequiredTags(const EntryPoint &Entry);
/// \p Stage must have thread groups.
Fault checkGroupSize(ShaderStage Stage, const Extent3D &Size);
Fault checkWaveSize(WaveSize Wave);
/// For a front end's wave size, where a range of one size becomes that size.
/// The message goes on from its name.
Fault completeWaveSize(WaveSize &Wave, ShaderModel Model);

} // namespace dxilgen::code

#endif
