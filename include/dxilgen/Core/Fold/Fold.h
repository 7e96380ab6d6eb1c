// Folds constants, and removes the branches that they decide.
//
// The code gives the same results as before. What a device may compute in
// several ways is left to it: denormals, NaNs, inexact quotients and
// approximate operations.

#ifndef DXILGEN_CORE_FOLD_FOLD_H
#define DXILGEN_CORE_FOLD_FOLD_H

#include "dxilgen/Core/Calls/OperationSet.h"
#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// What is known of a scalar.
struct KnownBits {
  /// Bits has no bit that Mask lacks.
  uint64_t Mask = 0, Bits = 0;
};

/// Gives an integer that is a constant, as far as folding has come.
using WordFinder = std::function<std::optional<uint32_t>(Value)>;

struct FoldOptions {
  /// What the caller knows of an instruction's result. It may depend on
  /// scalars that reach the instruction through handles, pointers and structs.
  std::function<KnownBits(InstId, const WordFinder &)> Assume;
  /// Conditions become constants, but no block is removed.
  bool KeepsBranches = false;
  OperationSet Operations;
};

/// The function must pass verifyStructure. An instruction that nothing used
/// before stays, since unoptimised code has such for debuggers to stop at.
void foldConstants(Module &M, FunctionId F, const FoldOptions &Options);

} // namespace dxilgen::code

#endif
