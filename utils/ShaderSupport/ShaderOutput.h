// Writes a container, and perhaps its debug information beside it.

#ifndef DXILGEN_UTILS_SHADERSUPPORT_SHADEROUTPUT_H
#define DXILGEN_UTILS_SHADERSUPPORT_SHADEROUTPUT_H

#include <string>

namespace dxilgen {

/// As writeOutput. Unless \p DebugPath is empty, the debug
/// information goes there and not into the container. If that ends in a
/// separator, it is a folder, and the shader's hash names the file.
bool writeShader(const std::string &Input, const std::string &Path,
                 std::string_view Container, const std::string &DebugPath);

} // namespace dxilgen

#endif
