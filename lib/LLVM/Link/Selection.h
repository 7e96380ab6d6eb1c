// Chooses what of the libraries goes into the result.

#ifndef DXILGEN_LIB_LLVM_LINK_SELECTION_H
#define DXILGEN_LIB_LLVM_LINK_SELECTION_H

#include "Symbols.h"
#include "dxilgen/Link/Link.h"
#include <set>

namespace dxilgen::linking {

struct Constructor {
  Symbol Function;
  uint32_t Priority;
};

struct Selection {
  /// The functions that stay visible, with their names in the result.
  std::map<Symbol, std::string> Exports;
  /// All that those lead to, in the order of the libraries.
  std::set<Symbol> Reached;
  /// The definition of each declaration among them that has one.
  std::map<Symbol, Symbol> Definitions;
  std::vector<Constructor> Constructors;
};

code::Result<Selection> select(code::Span<Library> Libraries,
                               ShaderTarget Target, const LinkOptions &Options);

} // namespace dxilgen::linking

#endif
