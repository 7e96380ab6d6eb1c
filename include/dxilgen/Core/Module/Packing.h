// How the elements of a signature share its registers.

#ifndef DXILGEN_CORE_MODULE_PACKING_H
#define DXILGEN_CORE_MODULE_PACKING_H

#include "dxilgen/Core/Module/EntryPoint.h"
#include "dxilgen/Core/Support/Result.h"

namespace dxilgen {

/// Why two elements cannot lie where they do. These are the packing constraints
/// of DXIL's specification.
enum class Conflict {
  None,
  /// They have a component in common.
  Overlap,
  /// A system value lies in the rows of an array. A tessellation factor may, if
  /// all of the array lies within its own rows.
  Indexing,
  /// A row has one interpolation mode.
  Interpolation,
  /// The components of a row have one width.
  Width,
  /// From left to right, a row holds the user's values, system values, and the
  /// values that the system generates.
  Order
};

/// Both have registers in one stream, and \p A came first.
Conflict findConflict(const SignatureElement &A, const SignatureElement &B,
                      const spec::SignaturePoint &Point, bool Native16Bit);

bool isDistance(const SignatureElement &E);

/// A bit for each row that \p E has.
uint64_t getRowMask(const SignatureElement &E);

/// Gives registers to the completed elements that have none yet, by the rules
/// in docs/reference/stages.md. An element's place depends only on those before
/// it, so a signature packs as the start of any longer one.
code::Fault packSignature(Signature &Elements, ShaderTarget Target,
                          spec::SignatureKind Kind);

} // namespace dxilgen

#endif
