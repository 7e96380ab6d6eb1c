// Removes phis and selects of values that DXIL cannot choose between.
//
// Such a value is a root, such as a resource or a variable, and parts that
// refine it, such as an index or an offset. The parts can be chosen between, so
// each gets phis and selects of its own, which mirror the original ones. Where
// several roots are possible, one more part selects among copies of each user.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_CHOICES_H
#define DXILGEN_LIB_LOWERING_PREPARE_CHOICES_H

#include "Lowering/Common/Emitter.h"
#include "llvm/ADT/SetVector.h"

namespace dxilgen {

/// The nodes of its graph are the phis and selects, and the steps that follow
/// them: instructions that refine their first operand. Leaves are the other
/// values that reach a node.
class ChoiceResolver {
public:
  explicit ChoiceResolver(Emitter &E) : E(E) {}
  virtual ~ChoiceResolver() = default;

  void run(llvm::Function &F, llvm::function_ref<bool(llvm::Type *)> Wanted);

protected:
  enum PartKind : unsigned { Selector, ByteOffset, Index, Base };
  using Part = std::pair<unsigned, llvm::Type *>;

  virtual bool isStep(llvm::Instruction &I) = 0;
  /// Numbers the root of \p Leaf.
  virtual unsigned identify(llvm::Value *Leaf) = 0;
  virtual llvm::Value *getPart(llvm::Value *Leaf, Part P) = 0;
  /// Builds the value that \p Node has when its root is \p Root.
  virtual llvm::Value *rebuild(llvm::Instruction *Node, unsigned Root) = 0;

  /// False if \p U would be undefined behaviour with \p Root behind it.
  virtual bool isPossible(llvm::Use &U, unsigned Root) { return true; }

  /// The part \p P of \p Node, usable wherever the node is.
  llvm::Value *mirror(llvm::Instruction *Node, Part P);
  /// Whether a result of mirror() depends on the way that control took.
  bool isMerged(llvm::Value *Mirror) const { return Merged.contains(Mirror); }

  Emitter &E;

private:
  using Roots = llvm::SmallVector<unsigned, 2>;
  llvm::Instruction *asNode(llvm::Value *V) const;
  void propagateRoots();
  Roots getRoots(llvm::Instruction *Node);
  void dropTrivial(llvm::ArrayRef<llvm::Instruction *> Originals, Part P);
  void rebuildInPlace(llvm::Instruction *Node);
  void dispatch(llvm::Use &U,
                llvm::SmallVectorImpl<llvm::Instruction *> &Copies);

  llvm::SetVector<llvm::Instruction *> Nodes;
  /// A set stops growing once it is large; getRoots() then searches.
  llvm::DenseMap<llvm::Instruction *, Roots> Known;
  llvm::DenseMap<std::pair<llvm::Value *, Part>, llvm::Value *> Mirrors;
  llvm::DenseSet<llvm::Value *> Merged;
  /// Users that now have a copy in each branch, and the phis of those copies. A
  /// user's result may be a part, such as the index of the next handle.
  llvm::SmallVector<llvm::Instruction *> Dispatched;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Successors;
};

} // namespace dxilgen

#endif
