#include "RunTool.h"
#include "Jobs.h"
#include "ShaderOutput.h"
#include "System.h"
#include "dxilgen/Core/Support/Files.h"

namespace dxilgen {

bool runEditor(const std::string &Input, const std::string &Output,
               const ToolFunction &Tool, const std::string &DebugOutput) {
  Batch One({&Input, 1}, 1, [&](size_t, std::string_view Bytes) {
    code::Result<ToolOutput> Result = Tool(Bytes);
    if (report(Result.takeFault(), Input))
      return false;
    for (const std::string &Warning : Result->Warnings)
      report(Severity::Warning, Input, Warning);
    return writeShader(Input, Output, Result->Bytes, DebugOutput);
  });
  One.runInProcesses();
  return !One.countFailures();
}

bool runTool(const std::string &Input, const std::string &Output,
             const ToolFunction &Tool, const std::string &DebugOutput) {
  if (isRegularFile(Input) && isSameFile(Input, Output))
    return fail("{0} is the input, and cannot be the output too", Input);
  return runEditor(Input, Output, Tool, DebugOutput);
}

ToolFunction takingBinary(const ToolFunction &Tool) {
  return [Tool](std::string_view Bytes) -> code::Result<ToolOutput> {
    FileKind Kind = identifyFile(Bytes);
    if (Kind != FileKind::Container && Kind != FileKind::Bitcode)
      return refuseFile(Kind, "; expected a container, or DXIL as bitcode");
    return Tool(Bytes);
  };
}

} // namespace dxilgen
