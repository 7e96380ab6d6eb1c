// Dominators are found by the simple form of Lengauer and Tarjan's method.

#include "dxilgen/Core/Code/Graph.h"
#include "dxilgen/Core/Code/DepthFirst.h"
#include <numeric>
#include <unordered_set>

namespace dxilgen::code {

Graph::Graph(uint32_t NumNodes, Span<Edge> Edges)
    : Starts(NumNodes + 1), Targets(Edges.size()) {
  for (auto [From, To] : Edges)
    ++Starts[From];
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  for (size_t I = Edges.size(); I--;)
    Targets[--Starts[Edges[I].first]] = Edges[I].second;
}

Graph::Graph(const Body &Code) {
  std::vector<Edge> Edges;
  for (BlockId B : Code.blocks())
    if (InstId Last = Code.last(B); Last && isTerminator(Code[Last].Kind))
      for (Value Operand : Code.operands(Last))
        if (Operand.is<BlockId>())
          Edges.emplace_back(B.Index, Operand.index());
  *this = Graph(Code.countBlockIds(), Edges);
}

std::vector<Graph::Edge> Graph::edges() const {
  std::vector<Edge> All;
  for (uint32_t From = 0; From != size(); ++From)
    for (uint32_t To : next(From))
      All.emplace_back(From, To);
  return All;
}

Graph Graph::reversed() const {
  std::vector<Edge> All = edges();
  for (auto &[From, To] : All)
    std::swap(From, To);
  return {size(), All};
}

std::vector<uint32_t> Graph::reach(Span<uint32_t> Roots) const {
  // Not a bit for each node, since many searches of a large graph are short.
  std::unordered_set<uint32_t> Seen;
  std::vector<uint32_t> Found;
  for (size_t I = 0; I <= Found.size(); ++I)
    for (uint32_t Node : I ? next(Found[I - 1]) : Roots)
      if (Seen.insert(Node).second)
        Found.push_back(Node);
  return Found;
}

std::vector<bool> Graph::findNodesThatEnd() const {
  std::vector<bool> Ends(size());
  for (uint32_t Node = 0; Node != size(); ++Node)
    Ends[Node] = next(Node).empty();
  reversed().spread([&](uint32_t From, uint32_t To) {
    return Ends[From] && !Ends[To] && (Ends[To] = true);
  });
  return Ends;
}

namespace {

constexpr uint32_t None = Dominators::None;

/// It knows nodes by their places in a depth-first search.
class DominatorFinder {
public:
  DominatorFinder(const Graph &Flow, uint32_t Root,
                  std::vector<Graph::Edge> &BackEdges)
      : Places(Flow.size(), None) {
    DepthFirst<Graph::Edge> Search;
    std::vector<bool> IsOpen(Flow.size());
    auto Enter = [&](Graph::Edge Step) {
      auto [From, To] = Step;
      if (IsOpen[To])
        BackEdges.push_back(Step);
      if (Places[To] != None)
        return false;
      uint32_t Place = Places[To] = All.size();
      All.push_back({To, Places[From], Place, Place});
      IsOpen[To] = true;
      for (uint32_t Next : Flow.next(To))
        Search.follow({To, Next});
      return true;
    };
    Search.walk({Root, Root}, Enter,
                [&](Graph::Edge Step) { IsOpen[Step.second] = false; });
  }

  void solve(const Graph &Backward) {
    for (uint32_t W = All.size(); --W;) {
      for (uint32_t Before : Backward.next(All[W].Node))
        if (Places[Before] != None)
          All[W].Semi =
              std::min(All[W].Semi, All[findLeast(Places[Before])].Semi);
      All[W].NextWaiting = std::exchange(All[All[W].Semi].FirstWaiting, W);
      uint32_t Parent = All[W].Ancestor = All[W].Parent;
      for (uint32_t V = std::exchange(All[Parent].FirstWaiting, None);
           V != None; V = All[V].NextWaiting) {
        uint32_t Least = findLeast(V);
        All[V].Dominator = All[Least].Semi < All[V].Semi ? Least : Parent;
      }
    }
    for (uint32_t W = 1; W != All.size(); ++W)
      if (All[W].Dominator != All[W].Semi)
        All[W].Dominator = All[All[W].Dominator].Dominator;
  }

  struct Vertex {
    uint32_t Node, Parent, Semi, Least;
    uint32_t Ancestor = None, Dominator = None;
    /// The list of those whose semidominator this is.
    uint32_t FirstWaiting = None, NextWaiting = None;
  };
  std::vector<Vertex> All;

private:
  /// Among V and its ancestors that are done, that of the least semidominator.
  uint32_t findLeast(uint32_t V) {
    for (uint32_t At = V;
         All[At].Ancestor != None && All[All[At].Ancestor].Ancestor != None;
         At = All[At].Ancestor)
      Path.push_back(At);
    for (; !Path.empty(); Path.pop_back()) {
      Vertex &Below = All[Path.back()], &Above = All[Below.Ancestor];
      if (All[Above.Least].Semi < All[Below.Least].Semi)
        Below.Least = Above.Least;
      Below.Ancestor = Above.Ancestor;
    }
    return All[V].Least;
  }

  std::vector<uint32_t> Places, Path;
};

} // namespace

Dominators::Dominators(const Graph &Flow, uint32_t Root) : Nodes(Flow.size()) {
  DominatorFinder Finder(Flow, Root, BackEdges);
  Finder.solve(Flow.reversed());
  const auto &All = Finder.All;
  // A node's dominator comes before it.
  for (size_t I = All.size(); I--;) {
    Subtree &Own = Nodes[All[I].Node];
    ++Own.Size;
    if (!I)
      break;
    Own.Parent = All[All[I].Dominator].Node;
    Own.First = 1 + std::exchange(Nodes[Own.Parent].Size,
                                  Nodes[Own.Parent].Size + Own.Size);
  }
  for (size_t I = 1; I != All.size(); ++I)
    Nodes[All[I].Node].First += Nodes[parent(All[I].Node)].First;
}

Dominators Dominators::ofExits(const Graph &Flow) {
  std::vector<Graph::Edge> Edges = Flow.reversed().edges();
  std::vector<bool> Ends = Flow.findNodesThatEnd();
  for (uint32_t Node = 0; Node != Flow.size(); ++Node)
    if (!Ends[Node] || Flow.next(Node).empty())
      Edges.emplace_back(Flow.size(), Node);
  return {Graph(Flow.size() + 1, Edges), Flow.size()};
}

} // namespace dxilgen::code
