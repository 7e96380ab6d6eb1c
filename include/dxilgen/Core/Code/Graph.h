// Directed graphs, such as those of blocks and of calls, and their dominators.

#ifndef DXILGEN_CORE_CODE_GRAPH_H
#define DXILGEN_CORE_CODE_GRAPH_H

#include "dxilgen/Core/Code/Body.h"

namespace dxilgen::code {

/// Its nodes are numbered from zero.
class Graph {
public:
  using Edge = std::pair<uint32_t, uint32_t>;

  Graph(uint32_t NumNodes = 0, Span<Edge> Edges = {});
  /// The nodes are the indices of the blocks.
  explicit Graph(const Body &Code);

  uint32_t size() const { return Starts.size() - 1; }
  /// In the order of the edges. One that was given twice is there twice.
  Span<uint32_t> next(uint32_t Node) const {
    return {Targets.data() + Starts[Node], Starts[Node + 1] - Starts[Node]};
  }
  std::vector<Edge> edges() const;
  Graph reversed() const;

  /// \p Roots and all that they lead to, each once.
  std::vector<uint32_t> reach(Span<uint32_t> Roots) const;

  /// For each node, whether it leads to one that has no successor.
  std::vector<bool> findNodesThatEnd() const;

  /// Calls `Merge(From, To)` for the edges until it changes nothing. It returns
  /// whether it changed what is known of To.
  template <typename Merger> void spread(Merger Merge) const {
    std::vector<uint32_t> Worklist;
    for (uint32_t Node = size(); Node--;)
      Worklist.push_back(Node);
    while (!Worklist.empty()) {
      uint32_t From = Worklist.back();
      Worklist.pop_back();
      for (uint32_t To : next(From))
        if (Merge(From, To))
          Worklist.push_back(To);
    }
  }

private:
  std::vector<uint32_t> Starts, Targets;
};

class Dominators {
public:
  static constexpr uint32_t None = UINT32_MAX;

  Dominators(const Graph &Flow, uint32_t Root);
  /// Post-dominators. The root is one more node, Flow.size(), which follows
  /// each node that has no successor or that leads to none such.
  static Dominators ofExits(const Graph &Flow);

  bool isReachable(uint32_t Node) const { return Nodes[Node].Size; }
  /// None for the root, and for a node that it does not reach.
  uint32_t parent(uint32_t Node) const { return Nodes[Node].Parent; }
  /// Any node dominates one that is not reachable.
  bool dominates(uint32_t A, uint32_t B) const {
    return !isReachable(B) || Nodes[B].First - Nodes[A].First < Nodes[A].Size;
  }
  /// The edges to a node that a depth-first search has open. Each cycle that
  /// the root reaches has one.
  Span<Graph::Edge> backEdges() const { return BackEdges; }

private:
  /// The nodes that one dominates have consecutive numbers, from its own.
  struct Subtree {
    uint32_t Parent = None, First = 0, Size = 0;
  };
  std::vector<Subtree> Nodes;
  std::vector<Graph::Edge> BackEdges;
};

} // namespace dxilgen::code

#endif
