// Links libraries into a shader or into another library: what dxil-link does.

#ifndef DXILGEN_LINK_LINK_H
#define DXILGEN_LINK_LINK_H

#include "dxilgen/Core/Container/Container.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

struct LinkInput {
  /// What messages call it.
  std::string Name;
  /// A container or bitcode of any producer. Any bytes are safe.
  llvm::StringRef Bytes;
};

struct LinkOptions {
  /// A profile, such as "ps_6_6" or "lib_6_6".
  std::string Target;
  /// Of a target that is no library. The default is the one entry point of its
  /// stage, or else "main".
  std::string Entry;
  /// Of a library: "NAME", or "NEW=NAME" to rename. The default is all that the
  /// inputs export.
  std::vector<std::string> Exports;
  ContainerOptions Container;
};

/// The result is verified, and signed unless the options say otherwise.
llvm::Expected<ToolOutput> link(llvm::ArrayRef<LinkInput> Libraries,
                                const LinkOptions &Options);

} // namespace dxilgen

#endif
