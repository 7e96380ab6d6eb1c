// Keeps debug information in a file beside its shader: a PDB, as DXC writes.

#ifndef DXILGEN_CORE_CONTAINER_DEBUGFILE_H
#define DXILGEN_CORE_CONTAINER_DEBUGFILE_H

#include "dxilgen/Core/Container/Framing.h"

namespace dxilgen::code {

/// The hash of a shader's bitcode in hexadecimal, and ".pdb".
std::string getDefaultDebugName(std::string_view Bitcode);
/// The ILDN part for a file's name.
std::string writeDebugName(std::string_view Name);

struct SeparateDebugInfo {
  /// The container, without its ILDB part and with the name of the other file.
  std::string Shader;
  std::string Name, PDB;
};
/// An empty \p Name gives the default. The digest keeps its kind.
Result<SeparateDebugInfo> separateDebugInfo(std::string_view Container,
                                            std::string_view Name = {});

/// The container that a PDB holds. Any bytes are safe.
Result<std::string> readPDB(std::string_view Bytes);

} // namespace dxilgen::code

#endif
