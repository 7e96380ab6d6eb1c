// Writes a module as DXIL's bitcode: that of LLVM 3.7, with typed pointers.

#ifndef DXILGEN_BITCODE_WRITER_H
#define DXILGEN_BITCODE_WRITER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxilgen {

/// Appends the bitcode of \p M, which must pass LLVM's verifier, to \p Out.
/// \p Native16Bit chooses between DXIL's two data layouts.
///
/// Hints that DXIL lacks are left out, and poison becomes undef. Anything else
/// that LLVM 3.7 cannot express is an error, which leaves \p Out as it was.
llvm::Error writeBitcode(const llvm::Module &M, bool Native16Bit,
                         llvm::SmallVectorImpl<char> &Out);

} // namespace dxilgen

#endif
