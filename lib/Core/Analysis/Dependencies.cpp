// Spreads each input's components, and the view, along data and control flow
// to the outputs.

#include "dxilgen/Core/Module/Dependencies.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <bitset>

namespace dxilgen::code {

using spec::SignatureKind;

namespace {

constexpr unsigned NumComponents = SignatureRows * SignatureColumns;

/// A bit for each component of each signature, and one for the view.
constexpr unsigned ViewBit = std::size(SignatureKinds) * NumComponents;
using Sources = std::bitset<ViewBit + 1>;

unsigned getFirstBit(SignatureKind Kind) {
  return (unsigned(Kind) - unsigned(SignatureKind::Input)) * NumComponents;
}

/// A node of its graph stands for an instruction's or an argument's value, the
/// memory behind a pointer, a block's being run, or what a function returns.
class FlowTracer {
public:
  FlowTracer(const ShaderView &S, const EntryPoint &Entry)
      : S(S), M(S.M), Entry(Entry) {
    for (FunctionId Id : S.reach().findFunctions(Entry))
      addFunction(Id);
    Graph(Reached.size(), Edges).spread([&](uint32_t From, uint32_t To) {
      return (Reached[From] & ~Reached[To]).any() &&
             (Reached[To] |= Reached[From], true);
    });
  }

  /// What each component of a signature's stream is computed from.
  std::array<Sources, NumComponents> getSources(SignatureKind Kind,
                                                uint32_t Stream) {
    std::array<Sources, NumComponents> All{};
    for (auto &[Node, Access] : Stores)
      if (Access.Kind == Kind && Access.findElement(Entry)->Stream == Stream)
        for (unsigned N : getComponents(Access))
          All[N] |= Reached[Node];
    return All;
  }

private:
  uint32_t getNode(FunctionId In, Value V, bool IsMemory = false) {
    uint64_t Scope = V.isGlobal() ? 0 : In.Index;
    auto [Known, IsNew] = Nodes.try_emplace(
        (Scope * 2 + IsMemory) << 32 | V.key(), Reached.size());
    Reached.resize(Reached.size() + IsNew);
    return Known->second;
  }
  uint32_t result(Value V) { return getNode(Current, V); }
  /// Pointers into one variable share what is stored through any of them.
  uint32_t memory(Value Pointer) {
    while (M.is(Pointer, ConstantKind::Expression))
      Pointer = M.Constants.operands(Pointer.as<ConstantId>())[0];
    return getNode(Current, Pointer, /*IsMemory=*/true);
  }
  void addEdge(uint32_t From, uint32_t To) { Edges.emplace_back(From, To); }

  bool isPointer(Value V) const {
    TypeId T = M.typeOf(*F, V);
    return T && M.Types[T].is(TypeClass::Pointer) &&
           !M.is(V, ConstantKind::Undef) && !M.is(V, ConstantKind::Zero);
  }
  void share(Value Pointer, uint32_t Memory) {
    addEdge(memory(Pointer), Memory);
    addEdge(Memory, memory(Pointer));
  }

  std::vector<unsigned> getComponents(const SignatureAccess &Access) const {
    const SignatureElement &E = *Access.findElement(Entry);
    std::vector<unsigned> All;
    for (uint32_t Row = 0; Row != E.Rows && E.hasRegister(); ++Row)
      if (Access.Row.value_or(Row) == Row)
        All.push_back((E.StartRow + Row) * SignatureColumns + E.StartColumn +
                      *Access.Column);
    return All;
  }

  void addOperation(const OperationView &Op) {
    uint32_t Node = result(Op.call());
    if (Op.property().Code == OpCode::ViewID)
      Reached[Node].set(ViewBit);
    std::optional<SignatureAccess> Access = SignatureAccess::match(M, Op);
    if (!Access || !Access->findElement(Entry))
      return;
    if (Access->Stored)
      return Stores.push_back({Node, *Access});
    for (unsigned N : getComponents(*Access))
      Reached[Node].set(getFirstBit(Access->Kind) + N);
  }

  void addCall(InstId Call) {
    if (std::optional<OperationView> Op = S.match(*F, Call))
      return addOperation(*Op);
    FunctionId Callee = findCallee(F->Code, Call);
    if (!Callee || M.Functions[Callee].Code.empty())
      return;
    addEdge(result(Callee), result(Call));
    addEdge(result(F->Code.parent(Call)),
            getNode(Callee, *M.Functions[Callee].Code.blocks()));
    for (auto [I, Given] : enumerate(F->Code.operands(Call).dropBack())) {
      addEdge(result(Given), getNode(Callee, ArgumentId(I)));
      if (isPointer(Given))
        share(Given, getNode(Callee, ArgumentId(I), /*IsMemory=*/true));
    }
  }

  /// A phi's value is that of the edge by which its block is reached, so it
  /// depends on all that decides whether each of those edges is taken.
  void addChoice(InstId Phi) {
    Span<Value> Operands = F->Code.operands(Phi);
    if (anyOf(Operands,
              [&](Value V) { return !V.is<BlockId>() && V != Operands[0]; }))
      for (size_t I = 1; I < Operands.size(); I += 2)
        addEdge(result(F->Code.last(Operands[I].as<BlockId>())), result(Phi));
  }

  void addInstruction(InstId I) {
    Span<Value> Operands = F->Code.operands(I);
    InstKind Kind = F->Code[I].Kind;
    addEdge(result(F->Code.parent(I)), result(I));
    for (Value Operand : Operands)
      if (Operand.is<InstId>() || Operand.is<ArgumentId>())
        addEdge(result(Operand), result(I));
    if (Kind == InstKind::Call)
      return addCall(I);
    if (Kind == InstKind::Phi)
      addChoice(I);
    if (Kind == InstKind::Ret)
      addEdge(result(I), result(Current));
    bool IsAtomic = Kind == InstKind::AtomicRMW || Kind == InstKind::CmpXchg;
    if (IsAtomic || Kind == InstKind::Load)
      addEdge(memory(Operands[0]), result(I));
    if (IsAtomic || Kind == InstKind::Store)
      addEdge(result(I), memory(Operands[!IsAtomic]));
    for (Value Operand : isPointer(I) ? Operands : Span<Value>())
      if (isPointer(Operand))
        share(Operand, memory(I));
  }

  void addFunction(FunctionId Id) {
    Current = Id;
    F = &M.Functions[Id];
    Graph Flow(F->Code);
    Dominators After = Dominators::ofExits(Flow);
    for (BlockId B : F->Code.blocks()) {
      addEdge(result(*F->Code.blocks()), result(B));
      // The branch decides on each block from a successor up to the join.
      for (uint32_t Next : Flow.next(B.Index))
        for (; Next != After.parent(B.Index) && Next != Flow.size();
             Next = After.parent(Next))
          addEdge(result(F->Code.last(B)), result(BlockId(Next)));
      for (InstId I : F->Code.instructions(B))
        addInstruction(I);
    }
  }

  const ShaderView &S;
  const Module &M;
  const EntryPoint &Entry;
  FunctionId Current;
  const Function *F = nullptr;
  std::unordered_map<uint64_t, uint32_t> Nodes;
  std::vector<Sources> Reached;
  std::vector<Graph::Edge> Edges;
  std::vector<std::pair<uint32_t, SignatureAccess>> Stores;
};

} // namespace

std::vector<uint32_t> computeDependencies(const ShaderView &S) {
  if (S.Info.isLibrary() || S.Info.Entries.empty() ||
      !findPoint(S.Info.Entries[0].Stage, SignatureKind::Output))
    return {};
  const EntryPoint &Entry = S.Info.Entries[0];
  FlowTracer Flow(S, Entry);
  DependencyTables Tables = createDependencyTables(
      Entry, S.Info.hasFlag(spec::ShaderFlagBit::ViewID));
  // A patch function can read the control points that the shader wrote.
  auto ControlPoints = Flow.getSources(SignatureKind::Output, 0);
  for (DependencyTable &T : Tables) {
    auto Outputs = Flow.getSources(T.To, T.Stream);
    for (uint32_t Output = 0; Output != T.NumOutputs; ++Output) {
      Sources From = Outputs[Output];
      for (auto [N, Earlier] : enumerate(ControlPoints))
        if (Outputs[Output][getFirstBit(SignatureKind::Output) + N])
          From |= Earlier;
      uint32_t Word = Output / 32, Bit = 1u << Output % 32;
      if (From[ViewBit] && !T.OnView.empty())
        T.OnView[Word] |= Bit;
      for (uint32_t Input = 0; Input != T.NumInputs; ++Input)
        if (From[getFirstBit(T.From) + Input])
          T.OnInputs[Input * T.getMaskWords() + Word] |= Bit;
    }
  }
  return encodeDependencies(Tables);
}

} // namespace dxilgen::code
