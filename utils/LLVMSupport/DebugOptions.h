// The options that say where a shader's debug information goes.

#ifndef DXILGEN_UTILS_LLVMSUPPORT_DEBUGOPTIONS_H
#define DXILGEN_UTILS_LLVMSUPPORT_DEBUGOPTIONS_H

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

struct DebugOptions {
  explicit DebugOptions(llvm::cl::OptionCategory &Category)
      : Strips("strip-debug", llvm::cl::desc("Leave out the debug information"),
               llvm::cl::cat(Category)),
        Output(
            "debug-output",
            llvm::cl::desc("Write the debug information to this PDB, or into "
                           "this folder if it ends in /"),
            llvm::cl::value_desc("file"), llvm::cl::cat(Category)) {}

  llvm::Error check() const {
    return Strips && !Output.empty()
               ? llvm::createStringError(
                     "give --strip-debug or --debug-output, not both")
               : llvm::Error::success();
  }

  llvm::cl::opt<bool> Strips;
  llvm::cl::opt<std::string> Output;
};

} // namespace dxilgen

#endif
