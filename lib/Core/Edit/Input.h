// Where a container has modules.

#ifndef DXILGEN_LIB_CORE_EDIT_INPUT_H
#define DXILGEN_LIB_CORE_EDIT_INPUT_H

#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

/// The parts that can hold a module, from the fullest.
constexpr std::string_view ModuleParts[] = {
    spec::ShaderDebugInfoDXILPart, spec::DXILPart, spec::ShaderStatisticsPart};

} // namespace dxilgen::code

#endif
