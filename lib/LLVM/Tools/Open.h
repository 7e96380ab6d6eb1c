// Reads a shader as an LLVM module, with all that its container's parts add.

#ifndef DXILGEN_LIB_LLVM_TOOLS_OPEN_H
#define DXILGEN_LIB_LLVM_TOOLS_OPEN_H

#include "dxilgen/Tools/Tools.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

struct OpenModule {
  std::unique_ptr<llvm::Module> M;
  /// The same shader, as the core has it.
  code::OpenShader Shader;
  /// What reading has dropped. It does not matter for the description.
  std::vector<std::string> Losses = {};
};

llvm::Expected<OpenModule> openModule(llvm::StringRef Input,
                                      llvm::LLVMContext &Context,
                                      const OperationTable &Operations);

} // namespace dxilgen

#endif
