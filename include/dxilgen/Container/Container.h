// Writes a finished DXIL module as the container that Direct3D 12 loads.

#ifndef DXILGEN_CONTAINER_CONTAINER_H
#define DXILGEN_CONTAINER_CONTAINER_H

#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/IR/OperationTable.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// Appends a container to \p Out, which an error leaves as it was. \p M must
/// pass LLVM's verifier, and may call operations of \p Table. Every part is
/// made from its metadata; the same module always gives the same bytes.
llvm::Error writeContainer(const llvm::Module &M,
                           llvm::SmallVectorImpl<char> &Out,
                           const ContainerOptions &Options = {},
                           const OperationTable &Table = {});

} // namespace dxilgen

#endif
