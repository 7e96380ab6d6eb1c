// Finds what is known of each value, and which blocks can run: Wegman and
// Zadeck's sparse conditional constant propagation, on single bits.

#ifndef DXILGEN_LIB_CORE_FOLD_SOLVER_H
#define DXILGEN_LIB_CORE_FOLD_SOLVER_H

#include "Evaluate.h"
#include "dxilgen/Core/Code/Users.h"
#include <set>

namespace dxilgen::code::fold {

class Solver {
public:
  Solver(const Module &M, FunctionId F, const FoldOptions &Options);

  /// Nothing is known of a value in a block that cannot run.
  Scalar get(Value V) const;
  /// The one block that a branch or a switch can go to, or nothing.
  BlockId findTarget(InstId Terminator) const;

  const Users Uses;

private:
  struct State {
    KnownBits Known;
    bool IsVisited = false, IsQueued = false;
  };

  void enter(BlockId B);
  void takeEdge(BlockId From, BlockId To);
  void queue(InstId I);
  void visit(InstId I);
  KnownBits evaluate(InstId I, unsigned Width) const;
  KnownBits evaluatePhi(InstId Phi) const;
  KnownBits evaluateLoad(InstId Load) const;
  unsigned getWidth(TypeId T) const;

  const Module &M;
  const Function &F;
  const Body &Code;
  const FoldOptions &Options;
  const WordFinder FindWord;
  Pool<InstId, State> States;
  Pool<BlockId, uint8_t> IsReached;
  std::set<std::pair<BlockId, BlockId>> Edges;
  std::vector<BlockId> NewBlocks;
  std::vector<InstId> Worklist;
};

} // namespace dxilgen::code::fold

#endif
