// Finds the source code that a compiler has embedded in a shader.

#ifndef DXILGEN_CORE_REFLECT_SOURCES_H
#define DXILGEN_CORE_REFLECT_SOURCES_H

#include "dxilgen/Core/Code/DebugInfo.h"

namespace dxilgen::code {

/// Takes a container, bare bitcode or a PDB. Any bytes are safe. It fails if
/// there is no source.
Result<Sources> findSources(std::string_view Bytes);

/// A path for each file, to be joined to a folder. Whatever the names are, no
/// path leads out of that folder or to a device, and no two are the same.
std::vector<std::string> getSafePaths(Span<SourceFile> Files);

} // namespace dxilgen::code

#endif
