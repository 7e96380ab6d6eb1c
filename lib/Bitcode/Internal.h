// Writes a module with other metadata than it has, or without its code.

#ifndef DXILGEN_LIB_BITCODE_INTERNAL_H
#define DXILGEN_LIB_BITCODE_INTERNAL_H

#include "Module/Internal.h"

namespace dxilgen {

struct BitcodeContents {
  /// Stands in for all the module's named metadata.
  MetadataList Metadata;
  /// Without it, only the globals that metadata may name are declared.
  bool WithCode = true;
};

llvm::Error writeBitcode(const llvm::Module &M, bool Native16Bit,
                         const BitcodeContents &Wanted,
                         llvm::SmallVectorImpl<char> &Out);

} // namespace dxilgen

#endif
