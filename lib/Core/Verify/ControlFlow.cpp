// Rules for loops and for the graph of calls.

#include "Verifier.h"

namespace dxilgen::code::verify {

void checkControlFlow(Verifier &V) {
  const Body &Code = V.code();
  if (Code.countBlockIds() == 1)
    return;
  const Graph Flow(Code);
  const Dominators Tree(Flow, (*Code.blocks()).Index);
  if (Tree.backEdges().empty())
    return;
  for (auto [From, To] : Tree.backEdges())
    if (!Tree.dominates(To, From))
      return V.fail(
          RuleID::FlowReducible, Code.last(BlockId(From)),
          "this loop can be entered at several blocks; give it one header");
  std::vector<bool> Ends = Flow.findNodesThatEnd();
  for (auto [From, To] : Tree.backEdges())
    if (!Ends[To])
      return V.fail(RuleID::FlowDeadLoop, Code.last(BlockId(From)),
                    "this loop never ends; it needs a way out");
}

void checkRecursion(Verifier &V) {
  // One more node calls every function.
  std::vector<Graph::Edge> Calls = V.S.reach().callees().edges();
  const uint32_t Root = V.M.Functions.size();
  for (FunctionId F : V.M.Functions.ids())
    Calls.emplace_back(Root, F.Index);
  const Dominators Search(Graph(Root + 1, Calls), Root);
  for (auto [Caller, Callee] : Search.backEdges())
    V.fail(RuleID::FlowNoRecursion, FunctionId(Caller),
           "'{0}' reaches itself, but a shader has no stack; use a loop",
           V.M.Functions[FunctionId(Callee)].Name);
}

} // namespace dxilgen::code::verify
