// The type of an instruction's result, from its operands.

#ifndef DXILGEN_CODE_TYPING_H
#define DXILGEN_CODE_TYPING_H

#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Nothing if there are too many or too few operands, or their types do not
/// fit. An index into a struct must be a constant, and a MemberId has no type.
///
/// It serves neither terminators nor the kinds that state their type: casts,
/// phis and allocas.
///
/// \p Types is the module's table or a copy of it, and may gain the result.
TypeId inferType(const Module &M, TypeTable &Types, InstKind Kind,
                 Span<TypedValue> Operands);

/// Whether a cast of this kind can turn the one type into the other.
bool isValidCast(const TypeTable &Types, InstKind Kind, TypeId From, TypeId To);

} // namespace dxilgen::code

#endif
