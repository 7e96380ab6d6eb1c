#include "dxilgen/Core/Code/Cleanup.h"
#include "dxilgen/Core/Code/Graph.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

namespace {

/// The edges of the blocks that the first leads to, backwards.
class Predecessors {
public:
  explicit Predecessors(const Body &Code) : Entry(*Code.blocks()) {
    const Graph Flow(Code);
    std::vector<Graph::Edge> Edges;
    for (uint32_t From : Flow.reach({Entry.Index}))
      for (uint32_t To : Flow.next(From))
        Edges.emplace_back(To, From);
    Backward = Graph(Flow.size(), Edges);
  }

  /// The indices of the blocks that branch to \p B, once for each edge.
  Span<uint32_t> of(BlockId B) const { return Backward.next(B.Index); }
  bool isReachable(BlockId B) const { return B == Entry || !of(B).empty(); }

private:
  BlockId Entry;
  Graph Backward;
};

} // namespace

void removeUnreachableBlocks(Body &Code) {
  const Predecessors Sources(Code);
  std::vector<uint32_t> Edges(Code.countBlockIds());
  for (BlockId B : Code.blocks()) {
    if (!Sources.isReachable(B)) {
      Code.erase(B);
      continue;
    }
    for (InstId Phi = Code.first(B); Phi && Code[Phi].Kind == InstKind::Phi;
         Phi = Code.next(Phi)) {
      for (uint32_t From : Sources.of(B))
        ++Edges[From];
      Span<Value> Old = Code.operands(Phi);
      std::vector<Value> New;
      for (size_t I = 0; I != Old.size(); I += 2)
        if (uint32_t &Left = Edges[Old[I + 1].index()]) {
          --Left;
          New.insert(New.end(), {Old[I], Old[I + 1]});
        }
      for (uint32_t From : Sources.of(B))
        Edges[From] = 0;
      if (New.size() != Old.size())
        Code.setOperands(Phi, New);
    }
  }
}

void removeTrivialPhis(Body &Code, const std::function<Value(Value)> &Adjust) {
  // By the phis' indices: what stands for each, and the phis that use it.
  std::map<uint32_t, Value> Replacements;
  std::map<uint32_t, std::vector<InstId>> Users;
  std::vector<InstId> Worklist;
  for (BlockId B : Code.blocks())
    for (InstId Phi = Code.first(B); Phi && Code[Phi].Kind == InstKind::Phi;
         Phi = Code.next(Phi)) {
      Worklist.push_back(Phi);
      for (Value V : Code.operands(Phi))
        if (V.is<InstId>() && Code[V.as<InstId>()].Kind == InstKind::Phi)
          Users[V.index()].push_back(Phi);
    }
  auto Resolve = [&](Value Start) {
    auto Next = [&](Value V) {
      return V.is<InstId>() ? findIn(Replacements, V.index()) : nullptr;
    };
    Value End = Start;
    while (Value *Step = Next(End))
      End = *Step;
    // The next search is shorter.
    while (Value *Step = Next(Start))
      Start = std::exchange(*Step, End);
    return End;
  };
  while (!Worklist.empty()) {
    InstId Phi = Worklist.back();
    Worklist.pop_back();
    Value Only;
    bool IsTrivial = bool(Code.parent(Phi));
    for (size_t I = 0; IsTrivial && I != Code.operands(Phi).size(); I += 2)
      if (Value V = Resolve(Code.operands(Phi)[I]); V != Phi) {
        IsTrivial = !Only || Only == V;
        Only = V;
      }
    if (!IsTrivial || !Only)
      continue;
    Replacements[Phi.Index] = Adjust ? Adjust(Only) : Only;
    Code.erase(Phi);
    std::vector<InstId> &Own = Users[Phi.Index];
    std::erase_if(Own, [&](InstId User) { return !Code.parent(User); });
    append(Worklist, Own);
    if (Only.is<InstId>() && Code[Only.as<InstId>()].Kind == InstKind::Phi)
      append(Users[Only.index()], std::exchange(Own, {}));
  }
  if (!Replacements.empty())
    Code.mapOperands(Resolve);
}

void mergeBlocks(Body &Code) {
  const Predecessors Sources(Code);
  const BlockId Entry = *Code.blocks();
  Pool<BlockId, BlockId> Hosts;
  Hosts.resize(Code.countBlockIds());
  // Only the first of a chain takes others in, so that nothing moves twice.
  auto FindJoinable = [&](BlockId From) {
    InstId End = Code.last(From);
    if (Code[End].Kind != InstKind::Br || Code.operands(End).size() != 1)
      return BlockId();
    auto Next = Code.operands(End)[0].as<BlockId>();
    bool IsJoinable = Next != Entry && Sources.of(Next).size() == 1 &&
                      Code[Code.first(Next)].Kind != InstKind::Phi;
    return IsJoinable ? Next : BlockId();
  };
  std::vector<BlockId> Firsts;
  for (BlockId B : Code.blocks())
    if (B == Entry || (Sources.isReachable(B) &&
                       FindJoinable(BlockId(Sources.of(B)[0])) != B))
      Firsts.push_back(B);
  for (BlockId First : Firsts)
    while (BlockId Next = FindJoinable(First)) {
      Code.erase(Code.last(First));
      Code.moveInstructions(Next, First);
      Code.erase(Next);
      Hosts[Next] = First;
    }
  Code.mapOperands([&](Value V) {
    BlockId B = V.as<BlockId>();
    return B && Hosts[B] ? Hosts[B] : V;
  });
}

static bool hasEffect(const Module &M, const Body &Code, InstId I,
                      const OperationSet &Operations) {
  InstKind Kind = Code[I].Kind;
  if (Kind != InstKind::Call)
    return isTerminator(Kind) || Code[I].has(Volatile) ||
           contains({InstKind::Store, InstKind::Fence, InstKind::CmpXchg,
                     InstKind::AtomicRMW},
                    Kind);
  std::optional<OpCode> Number = getOpCode(M, Code, I);
  const OpCodeProperty *Op = Number ? Operations.find(*Number) : nullptr;
  return !Op || Op->Memory < MemoryAccess::Read ||
         Code[I].Type == TypeTable::Void;
}

void removeDeadInstructions(Module &M, FunctionId F,
                            const OperationSet &Operations, Span<InstId> Kept) {
  Body &Code = M.Functions[F].Code;
  std::vector<bool> IsLive(Code.countInstIds());
  std::vector<InstId> Worklist;
  auto Mark = [&](InstId I) {
    if (I && !IsLive[I.Index]) {
      IsLive[I.Index] = true;
      Worklist.push_back(I);
    }
  };
  std::vector<InstId> Markers;
  for (InstId I : Kept)
    if (Code.parent(I))
      Mark(I);
  Code.forEachInstruction([&](InstId I) {
    if (isDebugMarker(M, Code, I)) {
      IsLive[I.Index] = true;
      Markers.push_back(I);
    } else if (hasEffect(M, Code, I, Operations)) {
      Mark(I);
    }
    while (!Worklist.empty()) {
      Span<Value> Operands = Code.operands(Worklist.back());
      Worklist.pop_back();
      for (Value V : Operands)
        Mark(V.as<InstId>());
    }
  });
  Code.forEachInstruction([&](InstId I) {
    if (!IsLive[I.Index])
      Code.erase(I);
  });
  for (InstId Marker : Markers)
    for (size_t N = 0; N != Code.operands(Marker).size(); ++N)
      if (auto Gone = Code.operands(Marker)[N].as<InstId>();
          Gone && !Code.parent(Gone))
        Code.setOperand(Marker, N, M.Constants.getUndef(Code[Gone].Type));
}

/// Each that is needed stands for itself.
static Renumbering findNeededGlobals(const Module &M, Span<Value> Roots) {
  Renumbering Needed;
  Needed.Functions.resize(M.Functions.size());
  Needed.Variables.resize(M.Variables.size());
  Needed.Constants.resize(M.Constants.size());
  std::vector<Value> Worklist;
  auto Mark = [&](Span<Value> All) {
    for (Value V : All)
      if (Module::isConstant(V) && !Needed(V)) {
        (V.is<FunctionId>()   ? Needed.Functions
         : V.is<VariableId>() ? Needed.Variables
                              : Needed.Constants)[V.index()] = V;
        Worklist.push_back(V);
      }
  };
  for (Mark(Roots); !Worklist.empty();) {
    Value V = Worklist.back();
    Worklist.pop_back();
    if (V.is<ConstantId>()) {
      Mark(M.Constants.operands(V.as<ConstantId>()));
    } else if (V.is<VariableId>()) {
      Mark({M.Variables[V.as<VariableId>()].Initializer});
    } else {
      const Body &Code = M.Functions[V.as<FunctionId>()].Code;
      Code.forEachInstruction([&](InstId I) {
        Span<Value> Operands = Code.operands(I);
        Mark(isDebugMarker(M, Code, I) ? Span(&Operands.back(), 1) : Operands);
      });
    }
  }
  return Needed;
}

template <typename IdType, typename T>
static bool compact(Pool<IdType, T> &All, std::vector<Value> &Names) {
  Pool<IdType, T> Kept;
  for (IdType Id : All.ids())
    if (Names[Id.Index])
      Names[Id.Index] = Kept.add(std::move(All[Id]));
  std::swap(All, Kept);
  return All.size() != Kept.size();
}

Renumbering removeUnusedGlobals(Module &M, Span<Value> Roots) {
  Renumbering New = findNeededGlobals(M, Roots);
  bool HasChanged = compact(M.Functions, New.Functions);
  HasChanged |= compact(M.Variables, New.Variables);
  ConstantTable Old =
      HasChanged ? std::exchange(M.Constants, {}) : ConstantTable();
  for (ConstantId C : IdRange<ConstantId>{0, uint32_t(New.Constants.size())})
    New.Constants[C.Index] =
        HasChanged ? M.Constants.copy(Old, C, std::cref(New)) : C;
  if (!HasChanged)
    return New;
  for (Variable &V : M.Variables)
    V.Initializer = New(V.Initializer);
  M.Metadata.mapConstants(std::cref(New));
  // Only a debugger's variable can still refer to what is gone.
  const Value Undefined = M.Constants.getUndef(M.Types.getInteger(32));
  for (Function &F : M.Functions)
    F.Code.mapOperands([&](Value V) {
      return !New(V) || M.Metadata.isEmptyConstant(V.as<MetadataId>())
                 ? Undefined
                 : New(V);
    });
  return New;
}

} // namespace dxilgen::code
