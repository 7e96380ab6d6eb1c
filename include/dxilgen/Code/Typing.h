// The type of an instruction's result, from its operands.

#ifndef DXILGEN_CODE_TYPING_H
#define DXILGEN_CODE_TYPING_H

#include "dxilgen/Code/Module.h"

namespace dxilgen::code {

/// Nothing if there are too many or too few operands, or their types do not
/// fit. An index into a struct must be a constant, and a MemberId has no type.
///
/// It serves neither terminators nor the kinds that state their type: casts,
/// phis and allocas.
TypeId inferType(Module &M, InstKind Kind, Span<TypedValue> Operands);

} // namespace dxilgen::code

#endif
