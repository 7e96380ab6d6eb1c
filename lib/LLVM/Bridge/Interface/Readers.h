// Reads finished DXIL with LLVM's own readers, which may crash.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_READERS_H
#define DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_READERS_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Nothing else is known of the module but that LLVM could read it.
struct ShaderFile {
  std::unique_ptr<llvm::Module> M;
  bool HadDebugInfo = false;
  std::vector<std::string> Warnings;
};

/// Takes text, or the bitcode of an LLVM after 3.7, and strips debug
/// information that is not valid.
llvm::Expected<ShaderFile> readWithLLVM(llvm::StringRef Bytes,
                                        llvm::LLVMContext &Context);

/// For LLVM 22's text, or DXC's. It records the pointee types.
llvm::Expected<ShaderFile> readListing(llvm::StringRef Text,
                                       llvm::LLVMContext &Context);

/// LLVM 22 insists that bytes are aligned to bytes.
std::optional<std::string> fixDataLayout(llvm::StringRef Triple,
                                         llvm::StringRef Layout);

} // namespace dxilgen

#endif
