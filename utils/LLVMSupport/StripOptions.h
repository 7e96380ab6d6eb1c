// The options that leave parts out of a container.

#ifndef DXILGEN_UTILS_LLVMSUPPORT_STRIPOPTIONS_H
#define DXILGEN_UTILS_LLVMSUPPORT_STRIPOPTIONS_H

#include "llvm/Support/CommandLine.h"

namespace dxilgen {

struct StripOptions {
  explicit StripOptions(llvm::cl::OptionCategory &Category)
      : Reflection("strip-reflection",
                   llvm::cl::desc("Leave out names and type annotations"),
                   llvm::cl::cat(Category)),
        RootSignature("strip-root-signature",
                      llvm::cl::desc("Leave out the root signature"),
                      llvm::cl::cat(Category)) {}

  llvm::cl::opt<bool> Reflection, RootSignature;
};

} // namespace dxilgen

#endif
