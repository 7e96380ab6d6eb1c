// Runs a tool of dxilgen::Tools from one file to another.

#ifndef DXILGEN_UTILS_SUPPORT_RUNTOOL_H
#define DXILGEN_UTILS_SUPPORT_RUNTOOL_H

#include "Jobs.h"
#include "Report.h"
#include "Support/Files.h"
#include "Support/Text.h"
#include "dxilgen/Bridge/Errors.h"
#include "dxilgen/Tools/Tools.h"

namespace dxilgen {

using ToolFunction =
    llvm::function_ref<llvm::Expected<ToolOutput>(llvm::StringRef)>;

/// Reports the tool's errors and warnings. The output may replace the input.
inline llvm::Error runEditor(const std::string &Input, llvm::StringRef Output,
                             ToolFunction Tool) {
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

/// The same, for a tool whose output cannot stand in for its input.
inline llvm::Error runTool(const std::string &Input, llvm::StringRef Output,
                           ToolFunction Tool) {
  if (llvm::sys::fs::is_regular_file(Input) &&
      llvm::sys::fs::equivalent(Input, Output))
    return llvm::createStringError(
        Input + " is the input, and cannot be the output too");
  return runEditor(Input, Output, Tool);
}

/// Runs a tool of the core, which takes only containers and bitcode.
template <typename CoreTool>
llvm::Expected<ToolOutput> runOnBinary(llvm::StringRef Bytes, CoreTool Tool) {
  FileKind Kind = identifyFile(Bytes);
  if (Kind != FileKind::Container && Kind != FileKind::Bitcode)
    return refuseFile(Kind, "; expected a container, or DXIL as bitcode");
  llvm::Expected<std::string> Result = toExpected(Tool(Bytes));
  if (!Result)
    return Result.takeError();
  return ToolOutput{std::move(*Result), {}};
}

} // namespace dxilgen

#endif
