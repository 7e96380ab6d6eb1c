// The tables that say which outputs depend on which inputs and on the view.

#ifndef DXILGEN_CORE_MODULE_DEPENDENCIES_H
#define DXILGEN_CORE_MODULE_DEPENDENCIES_H

#include "dxilgen/Core/Module/EntryPoint.h"

namespace dxilgen {

/// From one signature to one stream of another. A component's number is four
/// times its register plus its column.
struct DependencyTable {
  spec::SignatureKind From, To;
  uint32_t Stream, NumInputs, NumOutputs;
  /// A mask of the outputs that depend on the view, if the table has one.
  std::vector<uint32_t> OnView;
  /// A mask of outputs for each input.
  std::vector<uint32_t> OnInputs;

  uint32_t getMaskWords() const { return (NumOutputs + 31) / 32; }
};
using DependencyTables = std::vector<DependencyTable>;

/// Those that \p Entry's signatures call for, with no bit set.
DependencyTables createDependencyTables(const EntryPoint &Entry,
                                        bool UsesViewID);

/// The words of !dx.viewIdState, or none if they are all zero.
std::vector<uint32_t> encodeDependencies(const DependencyTables &Tables);

/// Fills \p Tables. False if \p Words are for other signatures.
bool decodeDependencies(code::Span<uint32_t> Words, DependencyTables &Tables);

/// Whether the counts among \p Words lead past their own end when \p Tables are
/// filled. The validator then reads outside its memory, and mostly refuses the
/// shader.
bool overrunsTables(code::Span<uint32_t> Words, const DependencyTables &Tables);

} // namespace dxilgen

#endif
