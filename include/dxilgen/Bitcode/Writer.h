// Writes a module as DXIL's bitcode: that of LLVM 3.7, with typed pointers.

#ifndef DXILGEN_BITCODE_WRITER_H
#define DXILGEN_BITCODE_WRITER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// Appends the bitcode of what toCode makes of \p M. An error leaves \p Out as
/// it was.
llvm::Error writeBitcode(const llvm::Module &M, bool Native16Bit,
                         llvm::SmallVectorImpl<char> &Out);

} // namespace dxilgen

#endif
