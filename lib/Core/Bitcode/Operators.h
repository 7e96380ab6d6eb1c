// The codes of the operators that instructions and constant expressions share.

#ifndef DXILGEN_LIB_CORE_BITCODE_OPERATORS_H
#define DXILGEN_LIB_CORE_BITCODE_OPERATORS_H

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

/// These take the next operands. They set all but the type of \p I.
void readBinary(Reader &R, uint64_t Code, TypeId OfOperands, Instruction &I);
void readCast(Reader &R, Instruction &I);
void readComparison(Reader &R, TypeId OfOperands, Instruction &I);

uint64_t getBinaryCode(InstKind Kind);
inline uint64_t getCastCode(InstKind Kind) {
  return uint64_t(Kind) - uint64_t(InstKind::Trunc);
}
/// Adds the flags of a binary operator or a comparison, if it has any.
void addFlags(Writer &W, uint16_t Flags);

} // namespace dxilgen::code

#endif
