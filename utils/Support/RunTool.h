// Runs a tool of dxilgen::Tools from one file to another.

#ifndef DXILGEN_UTILS_SUPPORT_RUNTOOL_H
#define DXILGEN_UTILS_SUPPORT_RUNTOOL_H

#include "Jobs.h"
#include "Report.h"
#include "Support/Files.h"
#include "dxilgen/Tools/Tools.h"

namespace dxilgen {

/// Reports the tool's errors and warnings.
inline llvm::Error
runTool(const std::string &Input, llvm::StringRef Output,
        llvm::function_ref<llvm::Expected<ToolOutput>(llvm::StringRef)> Tool) {
  if (llvm::sys::fs::is_regular_file(Input) &&
      llvm::sys::fs::equivalent(Input, Output))
    return llvm::createStringError(
        Input + " is the input, and cannot be the output too");
  size_t Failed = runJobs(Input, 1, [&](size_t, llvm::StringRef Bytes) {
    llvm::Expected<ToolOutput> Result = Tool(Bytes);
    if (!Result)
      return !report(Result.takeError(), Input);
    for (const std::string &Warning : Result->Warnings)
      report(Severity::Warning, Input, Warning);
    return writeOutput(Input, Output, Result->Bytes);
  });
  return Failed ? alreadyReported() : llvm::Error::success();
}

} // namespace dxilgen

#endif
