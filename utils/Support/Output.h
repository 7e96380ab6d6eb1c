// Writes a program's result.

#ifndef DXILGEN_UTILS_SUPPORT_OUTPUT_H
#define DXILGEN_UTILS_SUPPORT_OUTPUT_H

#include <string>

namespace dxilgen {

/// Writes the result for \p Input, and reports a failure. Returns whether it
/// succeeded.
bool writeOutput(std::string_view Input, const std::string &Path,
                 std::string_view Bytes);

/// Reports it, and returns false, if a container would go to a terminal.
bool checkTakesBinary(std::string_view Path);

} // namespace dxilgen

#endif
