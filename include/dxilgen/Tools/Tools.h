// Takes finished shaders apart and puts them together: what dxil-pack,
// `dxil-info dump` and `dxil-info reflect` do.
//
// Input is a container, bitcode or text from any producer. LLVM's own readers
// may crash on damaged text or newer bitcode: see readDXILModule.

#ifndef DXILGEN_TOOLS_TOOLS_H
#define DXILGEN_TOOLS_TOOLS_H

#include "dxilgen/Container/Container.h"
#include "dxilgen/Core/Reflect/Reflect.h"

namespace dxilgen {

struct PackOptions {
  ContainerOptions Container;
  /// Discards what follows from the code and computes it again: shader flags,
  /// the signatures' masks, and the dependencies between inputs and outputs.
  bool Recompute = false;
  bool Verify = true;
  OperationTable Operations;
};

/// Makes a container of finished DXIL. \p M loses the declarations that nothing
/// uses, and its metadata is brought up to date.
llvm::Expected<ToolOutput> pack(llvm::Module &M,
                                const PackOptions &Options = {});
llvm::Expected<ToolOutput> pack(llvm::StringRef Input,
                                const PackOptions &Options = {});

/// LLVM 22 text, with comments, from which pack makes the same parts. What a
/// validator would refuse is a warning.
llvm::Expected<ToolOutput> dump(llvm::StringRef Input,
                                const OperationTable &Operations = {});

/// As code::openShader, for text and newer bitcode too.
llvm::Expected<code::OpenShader>
openShader(llvm::StringRef Input, const OperationTable &Operations = {});

/// What a program that loads the shader needs to know. A container may also
/// hold a root signature alone.
llvm::Expected<ToolOutput> reflect(llvm::StringRef Input,
                                   ReflectionFormat Format,
                                   const OperationTable &Operations = {});

} // namespace dxilgen

#endif
