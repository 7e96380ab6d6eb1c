// Reads containers, and DXIL modules from any producer.

#ifndef DXILGEN_CONTAINER_READER_H
#define DXILGEN_CONTAINER_READER_H

#include "dxilgen/Table/Target.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace dxilgen {

/// A container's contents. It points into the bytes that it was read from.
struct ContainerView {
  struct Part {
    llvm::StringRef Name, Data;
  };
  llvm::SmallVector<Part, 8> Parts;

  // From the DXIL part.
  ShaderModel Model;
  ShaderStage Stage = ShaderStage::Library;
  llvm::VersionTuple DXILVersion;
  llvm::StringRef Bitcode;

  std::optional<llvm::StringRef> findPart(llvm::StringRef Name) const;
};

/// Checks the container's structure, that of each part, and its hashes. Any
/// bytes are safe.
llvm::Expected<ContainerView> readContainer(llvm::StringRef Bytes);

/// Reads a container, bitcode or text, and gives a module that has
/// !dx.shaderModel and passes LLVM's verifier. A container's parts must agree
/// with it, and what only they hold becomes metadata. For any other kind of
/// file, the error says what it seems to be.
///
/// Debug information takes LLVM 22's forms, and the data layout becomes one
/// that LLVM 22 accepts. An undefined resource symbol in bitcode becomes an
/// external variable, since an opaque pointer would lose its type.
///
/// A container or LLVM 3.7's bitcode may be any bytes. Text and newer bitcode
/// go to LLVM's own readers, which may crash on them: read those that you do
/// not trust in a process of their own, as dxil-info does.
llvm::Expected<std::unique_ptr<llvm::Module>>
readDXILModule(llvm::StringRef Bytes, llvm::LLVMContext &Context);

} // namespace dxilgen

#endif
