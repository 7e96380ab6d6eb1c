// Reads a shader for the tools, with all that its container's parts add.

#ifndef DXILGEN_CORE_CONTAINER_OPEN_H
#define DXILGEN_CORE_CONTAINER_OPEN_H

#include "dxilgen/Core/Container/Container.h"

namespace dxilgen::code {

struct OpenShader : Shader {
  enum class Contents { Program, Reflection, RootSignature };

  /// Takes a module that came with no container.
  explicit OpenShader(Module Given, InfoOptions Options = {});

  /// Refuses a file that holds no program.
  Fault checkHasCode() const;

  /// A root signature alone is in Info, with an empty module.
  Contents Holds = Contents::Program;
  /// Set if the metadata is malformed. Info is then empty.
  Fault Problem;
  std::optional<ContainerView> View;
  /// Damage that was passed over, and parts that differ from the module.
  std::vector<std::string> Warnings;
};

/// Takes a container or bare bitcode. Any bytes are safe. It refuses only what
/// cannot be read, since people open a shader to learn why it is not valid.
Result<OpenShader> openShader(std::string_view Bytes,
                              const OperationSet &Operations = {});

/// For a file that is neither a container nor bitcode of LLVM 3.7.
Failure refuseAsShader(std::string_view Bytes);

} // namespace dxilgen::code

#endif
