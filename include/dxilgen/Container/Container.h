// Writes a finished DXIL module as the container that Direct3D 12 loads.

#ifndef DXILGEN_CONTAINER_CONTAINER_H
#define DXILGEN_CONTAINER_CONTAINER_H

#include "dxilgen/IR/OperationTable.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

struct ContainerOptions {
  /// Whether the header has the hash that the validator would write. If not, it
  /// has BYPASS, which runtimes before Agility SDK 1.615 refuse. Left unset, a
  /// shader gets the hash if it passes verifyShader.
  std::optional<bool> ComputeHash;
  /// Leaves out the STAT part, and so the names and types of resources.
  bool StripReflection = false;
  bool StripRootSignature = false;
  /// Writes a container that has no other part.
  bool RootSignatureOnly = false;
  /// Refuses a root signature that is unsound or does not bind the resources.
  bool CheckRootSignature = true;
};

/// Appends a container to \p Out, which an error leaves as it was. \p M must
/// pass LLVM's verifier, and may call operations of \p Table. Every part is
/// made from its metadata; the same module always gives the same bytes.
llvm::Error writeContainer(const llvm::Module &M,
                           llvm::SmallVectorImpl<char> &Out,
                           const ContainerOptions &Options = {},
                           const OperationTable &Table = {});

} // namespace dxilgen

#endif
