// Completes and checks the elements of a front end's signature.

#ifndef DXILGEN_LIB_MODULE_ELEMENTS_H
#define DXILGEN_LIB_MODULE_ELEMENTS_H

#include "dxilgen/Module/EntryPoint.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

/// Finds the kind from the semantic's name, checks that the stage takes it
/// there, and chooses the interpolation if that is undefined.
llvm::Error completeElement(SignatureElement &E, ShaderTarget Target,
                            spec::SignatureKind Kind);

/// Refuses a semantic and index that one stream has twice.
llvm::Error checkSemanticsDiffer(const Signature &Elements, ShaderStage Stage,
                                 spec::SignatureKind Kind);

/// An error that names \p E, and goes on with \p Cause.
llvm::Error refuseElement(const SignatureElement &E, ShaderStage Stage,
                          spec::SignatureKind Kind, const llvm::Twine &Cause);

} // namespace dxilgen

#endif
