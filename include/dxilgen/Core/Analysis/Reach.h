// Which functions use each global, and which entry points reach each function.

#ifndef DXILGEN_CORE_ANALYSIS_REACH_H
#define DXILGEN_CORE_ANALYSIS_REACH_H

#include "dxilgen/Core/Code/Graph.h"
#include "dxilgen/Core/Module/ModuleInfo.h"

namespace dxilgen::code {

class Reach {
public:
  Reach(const Module &M, const ModuleInfo &Info);

  /// The nodes are the indices of functions. Those with no body have no edges.
  const Graph &callees() const { return Callees; }
  const Graph &callers() const { return Callers; }

  /// The functions whose code names a global, through constants too.
  std::vector<FunctionId> findUsers(Value Global) const;
  /// By code, or by a variable's initializer.
  bool isUsed(Value Global) const { return IsUsed[getNode(Global)]; }
  /// Whether it is used other than as the callee of a call.
  bool isAddressTaken(FunctionId F) const { return IsTaken[F.Index]; }

  /// An entry point's function, its patch constant function, and all that they
  /// call and that has a body.
  std::vector<FunctionId> findFunctions(const EntryPoint &Entry) const;
  /// One entry point for each stage that reaches \p F. Listing all would take
  /// quadratic time in a large library.
  Span<const EntryPoint *> getEntries(FunctionId F) const { return Entries[F]; }

private:
  void findUses();
  void findEntries(const ModuleInfo &Info);
  /// The bodies of functions come first, and then globals and constants.
  uint32_t getNode(Value Constant) const;

  const Module &M;
  Graph Callees, Callers, Users;
  std::vector<bool> IsUsed, IsTaken;
  Pool<FunctionId, std::vector<const EntryPoint *>> Entries;
};

} // namespace dxilgen::code

#endif
