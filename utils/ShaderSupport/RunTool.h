// Runs a tool from one file to another.

#ifndef DXILGEN_UTILS_SHADERSUPPORT_RUNTOOL_H
#define DXILGEN_UTILS_SHADERSUPPORT_RUNTOOL_H

#include "dxilgen/Core/Support/Result.h"
#include <functional>

namespace dxilgen {

using ToolFunction = std::function<code::Result<ToolOutput>(std::string_view)>;

/// Reports the tool's errors and warnings. The output may replace the input.
/// \p DebugOutput is for writeShader.
bool runEditor(const std::string &Input, const std::string &Output,
               const ToolFunction &Tool, const std::string &DebugOutput = "");
/// The same, for a tool whose output cannot stand in for its input.
bool runTool(const std::string &Input, const std::string &Output,
             const ToolFunction &Tool, const std::string &DebugOutput = "");

/// Makes \p Tool refuse all but containers and bitcode.
ToolFunction takingBinary(const ToolFunction &Tool);

} // namespace dxilgen

#endif
