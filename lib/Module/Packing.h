// Completes a front end's signatures, and gives their elements registers.

#ifndef DXILGEN_LIB_MODULE_PACKING_H
#define DXILGEN_LIB_MODULE_PACKING_H

#include "dxilgen/Module/EntryPoint.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Finds the kind from the semantic's name, checks that the stage takes it
/// there, and chooses the interpolation if that is undefined.
llvm::Error completeElement(SignatureElement &E, ShaderTarget Target,
                            spec::SignatureKind Kind);

/// Places the elements that have no register yet, as DXC does by default: each
/// in the first place that it may have, so that a signature packs as the start
/// of any longer one.
llvm::Error packSignature(Signature &Elements, ShaderTarget Target,
                          spec::SignatureKind Kind);

} // namespace dxilgen

#endif
