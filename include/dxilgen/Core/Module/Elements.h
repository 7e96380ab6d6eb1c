// Completes and checks the elements of a front end's signature.

#ifndef DXILGEN_CORE_MODULE_ELEMENTS_H
#define DXILGEN_CORE_MODULE_ELEMENTS_H

#include "dxilgen/Core/Module/EntryPoint.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

/// Finds the kind from the semantic's name, checks that the stage takes it
/// there, and chooses the interpolation if that is undefined.
code::Fault completeElement(SignatureElement &E, ShaderTarget Target,
                            spec::SignatureKind Kind);

/// Whether a completed element stays in its signature, and whether an operation
/// of its own reads it in place of LoadInput.
bool isInSignature(const SignatureElement &E, ShaderStage Stage,
                   spec::SignatureKind Kind);
bool isReadByOperation(const SignatureElement &E, ShaderStage Stage,
                       spec::SignatureKind Kind);

/// The operation that reads a column of such an element. It takes the column,
/// or no operand. Null if the element is always zero.
code::Result<const OpCodeProperty *>
findReadingOperation(const SignatureElement &E, uint32_t Column);

/// Drops the completed elements that are in no signature, and numbers, checks
/// and packs the rest.
code::Fault finishSignatures(EntryPoint &Entry, ShaderTarget Target);

/// An error that names \p E, and goes on with \p Cause.
code::Failure refuseElement(const SignatureElement &E, ShaderStage Stage,
                            spec::SignatureKind Kind, std::string_view Cause);

} // namespace dxilgen

#endif
