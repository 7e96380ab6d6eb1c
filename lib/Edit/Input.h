// Finds and reads the modules of a container, or of bare bitcode.

#ifndef DXILGEN_LIB_EDIT_INPUT_H
#define DXILGEN_LIB_EDIT_INPUT_H

#include "dxilgen/Encoding/Encoding.h"
#include "dxilgen/Framing/Framing.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

/// The parts that can hold a module, from the fullest.
constexpr std::string_view ModuleParts[] = {
    spec::ShaderDebugInfoDXILPart, spec::DXILPart, spec::ShaderStatisticsPart};

/// \p Bitcode lies in \p Input. \p PartName is empty for bare bitcode.
inline Result<Module> readModuleIn(std::string_view Input,
                                   std::string_view PartName,
                                   std::string_view Bitcode) {
  ReadOptions Options;
  Options.Offset = Bitcode.data() - Input.data();
  Result<Module> M = readModule(Bitcode, Options);
  if (!M)
    M.failure().Message.insert(0, PartName.empty()
                                      ? "cannot read the bitcode: "
                                      : "cannot read the " +
                                            std::string(PartName) + " part: ");
  return M;
}

} // namespace dxilgen::code

#endif
