// Lowers what linking has made of libraries.

#ifndef DXILGEN_LIB_LLVM_LOWERING_INTERFACE_LINKED_H
#define DXILGEN_LIB_LLVM_LOWERING_INTERFACE_LINKED_H

#include "dxilgen/Lowering/Lowering.h"

namespace dxilgen {

/// \p M is the code of finished libraries, with the metadata of the shader or
/// library that it is to become. Each resource's symbol is a variable of its
/// declared type, with one dimension at most, and may lack registers.
///
/// This inlines, drops what is not used, gives the code the forms of the
/// target, and verifies.
llvm::Expected<code::Shader> lowerLinked(llvm::Module &M);

} // namespace dxilgen

#endif
