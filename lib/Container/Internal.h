// Writes and reads containers in steps, for callers that work between them.

#ifndef DXILGEN_LIB_CONTAINER_INTERNAL_H
#define DXILGEN_LIB_CONTAINER_INTERNAL_H

#include "dxilgen/Container/Container.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

/// \p Info stands in for the module's metadata. This does not verify, so the
/// hash is computed only if \p Options says so.
llvm::Error writeContainer(const llvm::Module &M, ModuleInfo Info,
                           llvm::SmallVectorImpl<char> &Out,
                           const ContainerOptions &Options,
                           const OperationTable &Table);

/// Whether \p Info has all that a container's parts are made from.
llvm::Error checkDescribesContainer(const ModuleInfo &Info);

/// As readContainer, but it need have no program.
llvm::Expected<ContainerView> readContainerParts(llvm::StringRef Bytes);

/// A file as it is. Nothing is known of the module but that LLVM could read it.
struct ShaderFile {
  std::optional<ContainerView> View;
  std::unique_ptr<llvm::Module> M;
  bool HadDebugInfo = false;
};
llvm::Expected<ShaderFile> readShaderFile(llvm::StringRef Bytes,
                                          llvm::LLVMContext &Context);

/// Each strips debug information, and records the pointee types.
llvm::Expected<ShaderFile> readBitcode(llvm::StringRef Bytes,
                                       llvm::LLVMContext &Context);
llvm::Expected<ShaderFile> readListing(llvm::StringRef Text,
                                       llvm::LLVMContext &Context);

/// LLVM 22 insists that bytes are aligned to bytes.
std::optional<std::string> fixDataLayout(llvm::StringRef Triple,
                                         llvm::StringRef Layout);

/// Runs LLVM's verifier, after dropping the hints that it is stricter about
/// than DXIL's.
llvm::Error checkIsValidIR(llvm::Module &M);

/// Adds to \p Info, which describes \p M, what only the other parts hold:
/// names, annotations, subobjects, the root signature, the producer's
/// version and the opaque parts.
llvm::Error restoreFromParts(const ContainerView &View, llvm::Module &M,
                             ModuleInfo &Info);

/// How a part differs from what the module calls for.
struct Disagreement {
  llvm::StringRef Part;
  std::string Cause;

  llvm::Error toError() const;
};
/// A part that is missing is no disagreement. \p Info has been restored.
std::vector<Disagreement> compareParts(const ContainerView &View,
                                       const llvm::Module &M, ModuleInfo Info,
                                       const OperationTable &Table);

} // namespace dxilgen

#endif
