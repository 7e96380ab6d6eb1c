// Bridges a module with other metadata than it has, or without its code.

#ifndef DXILGEN_LIB_BRIDGE_INTERNAL_H
#define DXILGEN_LIB_BRIDGE_INTERNAL_H

#include "Module/Internal.h"
#include "dxilgen/Bridge/Bridge.h"

namespace dxilgen {

struct BridgeContents {
  /// Stands in for all the module's named metadata.
  MetadataList Metadata;
  /// Without it, only the globals that metadata may name are declared.
  bool WithCode = true;
};

llvm::Expected<code::Module> toCode(const llvm::Module &M, bool Native16Bit,
                                    const BridgeContents &Wanted);

} // namespace dxilgen

#endif
