// The bridge from LLVM 23's text to LLVM 22's parser. All of it can be deleted
// once the project builds on LLVM 23.

#ifndef DXILGEN_LIB_LOWERING_INPUT_NEWERTEXT_H
#define DXILGEN_LIB_LOWERING_INPUT_NEWERTEXT_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace dxilgen {

struct BridgedText {
  /// Line for line the same module. Empty if nothing had to change.
  std::string Text;
  /// Whether the data layout had `ve`: vectors are aligned as their elements.
  bool ElementAligned = false;
  /// The widths in bits of the vectors that it gave an alignment all the same.
  llvm::DenseSet<uint64_t> Exceptions;
};

/// Respells what LLVM 22 cannot read. `ve` becomes an alignment for each width
/// of vector, which is too small where two kinds of element share a width.
BridgedText bridgeNewerText(llvm::StringRef Text, llvm::LLVMContext &Context);

/// Makes up for that: wherever a type of \p M, parsed from \p From, would now
/// lie differently in memory, spells out its offsets and strides.
llvm::Error spellOutLayouts(llvm::Module &M, const BridgedText &From);

} // namespace dxilgen

#endif
