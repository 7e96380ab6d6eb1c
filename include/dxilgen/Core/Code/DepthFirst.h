// Walks a graph of any depth without recursion.

#ifndef DXILGEN_CODE_DEPTHFIRST_H
#define DXILGEN_CODE_DEPTHFIRST_H

#include <algorithm>
#include <vector>

namespace dxilgen::code {

template <typename Node> class DepthFirst {
public:
  /// Calls \p Enter for each node that is reached. It calls follow() for the
  /// node's successors, in order, and returns true; or it returns false, as for
  /// a node that it has seen. After those successors, \p Leave gets the node.
  template <typename Before, typename After>
  void walk(Node Root, Before Enter, After Leave) {
    follow(Root);
    while (!Stack.empty()) {
      auto [Current, WasEntered] = Stack.back();
      Stack.back().second = true;
      size_t Height = Stack.size();
      if (!WasEntered && Enter(Current)) {
        std::reverse(Stack.begin() + Height, Stack.end());
        continue;
      }
      Stack.resize(Height - 1);
      if (WasEntered)
        Leave(Current);
    }
  }

  void follow(Node Successor) { Stack.emplace_back(Successor, false); }

private:
  std::vector<std::pair<Node, bool>> Stack;
};

} // namespace dxilgen::code

#endif
