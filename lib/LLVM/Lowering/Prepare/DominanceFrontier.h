// Finds the blocks where the stores of a variable meet.
//
// LLVM's IDFCalculator walks the dominator tree below each store, and its
// SSAUpdater every block across which the variable lives. After inlining, both
// are most of the shader. This costs only the edges into the blocks it finds.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_DOMINANCEFRONTIER_H
#define DXILGEN_LIB_LOWERING_PREPARE_DOMINANCEFRONTIER_H

#include "llvm/IR/Dominators.h"

namespace dxilgen {

/// A block's dominance frontier is where the edges lead that start in its
/// subtree and end no deeper than it. With the edges in the tree's preorder,
/// that is a search of one range for small depths.
class FrontierFinder {
public:
  /// \p Tree must have its DFS numbers.
  explicit FrontierFinder(const llvm::DominatorTree &Tree);

  /// From now on, finds only blocks that are deeper than \p Depth.
  void ignoreDownTo(unsigned Depth);

  /// The iterated dominance frontier of \p Blocks.
  llvm::SmallVector<llvm::DomTreeNode *>
  find(llvm::ArrayRef<llvm::DomTreeNode *> Blocks);

private:
  struct Edge {
    /// The source's number in the preorder.
    unsigned From;
    llvm::DomTreeNode *To;
  };
  static constexpr unsigned Hidden = UINT_MAX;

  void setDepth(unsigned Number, unsigned Depth);
  void takeEdges(const llvm::DomTreeNode &Block,
                 llvm::SmallVectorImpl<unsigned> &Taken);

  std::vector<Edge> Edges;
  /// A complete binary tree, whose leaves are the depths of the edges' targets
  /// and whose other nodes are the lesser of their children.
  std::vector<unsigned> Least;
  /// The numbers of the edges that are not ignored yet, deepest first.
  std::vector<unsigned> Remaining;
};

} // namespace dxilgen

#endif
