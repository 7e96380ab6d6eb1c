// Reads a shader for the tools, with all that its container's parts add.

#ifndef DXILGEN_LIB_TOOLS_OPEN_H
#define DXILGEN_LIB_TOOLS_OPEN_H

#include "Container/Internal.h"

namespace dxilgen {

struct OpenShader {
  std::unique_ptr<llvm::Module> M;
  /// Nothing if the metadata is malformed, and then Problem says how.
  std::optional<ModuleInfo> Info;
  std::string Problem;
  /// How the container's parts differ from the module.
  std::vector<std::string> Disagreements;
  /// What the file has, and the module does not.
  std::vector<std::string> Losses;
};

llvm::Expected<OpenShader> openShader(llvm::StringRef Bytes,
                                      llvm::LLVMContext &Context,
                                      const OperationTable &Table);

} // namespace dxilgen

#endif
