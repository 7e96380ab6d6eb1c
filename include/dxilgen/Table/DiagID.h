// The kinds of error that any library can return.

#ifndef DXILGEN_TABLE_DIAGID_H
#define DXILGEN_TABLE_DIAGID_H

#include <cstdint>

namespace dxilgen {

enum class DiagID : uint8_t {
#define DXILGEN_DIAGNOSTIC(Enumerator, Identifier) Enumerator,
#include "dxilgen/Table/Diagnostics.def"
};

} // namespace dxilgen

#endif
