// Spreads each input's components, and the view, along data and control flow
// to the outputs.

#include "Module/Dependencies.h"
#include "Module/Signatures.h"
#include "Reach.h"
#include "SignatureUse.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include <bitset>

using namespace llvm;
using namespace dxilgen;
using spec::SignatureKind;

namespace {

constexpr unsigned NumComponents = SignatureRows * SignatureColumns;

/// A bit for each component of each signature, and one for the view.
constexpr unsigned ViewBit = std::size(SignatureKinds) * NumComponents;
using Sources = std::bitset<ViewBit + 1>;

unsigned getFirstBit(SignatureKind Kind) {
  return (unsigned(Kind) - unsigned(SignatureKind::Input)) * NumComponents;
}

/// A node stands for an instruction's result, a block's being run, what a
/// function returns, or (with its flag set) the memory behind a pointer.
using Node = PointerIntPair<const Value *, 1, bool>;

class FlowGraph {
public:
  void addEdge(Node From, Node To) { Nodes[From].Next.push_back(To); }
  Sources &operator[](Node N) { return Nodes[N].Reached; }

  void spread() {
    SetVector<Node> Pending;
    for (auto &[N, State] : Nodes)
      if (State.Reached.any())
        Pending.insert(N);
    while (!Pending.empty()) {
      Node From = Pending.pop_back_val();
      State Known = Nodes[From];
      for (Node To : Known.Next) {
        Sources &Reached = Nodes[To].Reached;
        if ((Known.Reached & ~Reached).none())
          continue;
        Reached |= Known.Reached;
        Pending.insert(To);
      }
    }
  }

private:
  struct State {
    Sources Reached;
    SmallVector<Node, 2> Next;
  };
  DenseMap<Node, State> Nodes;
};

class Tracer {
public:
  Tracer(const EntryPoint &Entry, const OperationTable &Table)
      : Entry(Entry), Table(Table) {
    for (const Function *F : findReachedFunctions(Entry))
      addFunction(const_cast<Function &>(*F));
    Graph.spread();
  }

  /// What each component of a signature's stream is computed from.
  std::array<Sources, NumComponents> getSources(SignatureKind Kind,
                                                uint32_t Stream) {
    std::array<Sources, NumComponents> All{};
    for (auto [Call, Access] : Stores) {
      if (Access.Kind != Kind || Access.findElement(Entry)->Stream != Stream)
        continue;
      Sources Found = Graph[result(Call)];
      forEachComponent(Access, [&](unsigned N) { All[N] |= Found; });
    }
    return All;
  }

private:
  static Node result(const Value *V) { return {V, false}; }
  static Node memory(const Value *V) { return {V, true}; }

  void forEachComponent(const SignatureAccess &Access,
                        function_ref<void(unsigned)> Visit) {
    const SignatureElement &E = *Access.findElement(Entry);
    for (uint32_t Row = 0; Row != E.Rows && E.hasRegister(); ++Row)
      if (Access.Row.value_or(Row) == Row)
        Visit((E.StartRow + Row) * SignatureColumns + E.StartColumn +
              *Access.Column);
  }

  void addOperation(const ConstView<OperationView> &Op) {
    if (Op.property().Code == OpCode::ViewID)
      Graph[result(Op.call())].set(ViewBit);
    std::optional<SignatureAccess> Access = SignatureAccess::match(Op);
    if (!Access || !Access->findElement(Entry))
      return;
    if (Access->Stored)
      return Stores.push_back({Op.call(), *Access});
    forEachComponent(*Access, [&](unsigned N) {
      Graph[result(Op.call())].set(getFirstBit(Access->Kind) + N);
    });
  }

  /// Pointers into one variable share what is stored through any of them.
  Node getMemory(const Value *Pointer) {
    while (isa<ConstantExpr>(Pointer))
      Pointer = cast<ConstantExpr>(Pointer)->getOperand(0);
    return memory(Pointer);
  }
  void share(const Value *A, const Value *B) {
    if (!A->getType()->isPointerTy() || !B->getType()->isPointerTy() ||
        isa<ConstantData>(A))
      return;
    Graph.addEdge(getMemory(A), getMemory(B));
    Graph.addEdge(getMemory(B), getMemory(A));
  }

  void addCall(const CallInst &Call) {
    const Function *Callee = Call.getCalledFunction();
    if (auto Op = OperationView::match(Call, Table))
      return addOperation(*Op);
    if (!Callee || Callee->isDeclaration())
      return;
    Graph.addEdge(result(Callee), result(&Call));
    Graph.addEdge(result(Call.getParent()), result(&Callee->front()));
    for (auto [Given, Parameter] : zip(Call.args(), Callee->args())) {
      Graph.addEdge(result(Given), result(&Parameter));
      share(Given, &Parameter);
    }
  }

  /// A phi's value is that of the edge by which its block is reached, so it
  /// depends on all that decides whether each of those edges is taken.
  void addChoice(const PHINode &Phi) {
    if (!all_equal(Phi.incoming_values()))
      for (const BasicBlock *From : Phi.blocks())
        Graph.addEdge(result(From->getTerminator()), result(&Phi));
  }

  void addInstruction(const Instruction &I) {
    Graph.addEdge(result(I.getParent()), result(&I));
    for (const Value *Operand : I.operand_values())
      if (isa<Instruction, Argument>(Operand))
        Graph.addEdge(result(Operand), result(&I));
    if (auto *Call = dyn_cast<CallInst>(&I))
      return addCall(*Call);
    if (isa<ReturnInst>(I))
      Graph.addEdge(result(&I), result(I.getFunction()));
    if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      Graph.addEdge(getMemory(I.getOperand(0)), result(&I));
    if (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      Graph.addEdge(result(&I), getMemory(I.getOperand(isa<StoreInst>(I))));
    for (const Value *Operand : I.operand_values())
      share(Operand, &I);
  }

  void addFunction(Function &F) {
    PostDomTreeBase<BasicBlock> PostDominators;
    PostDominators.recalculate(F);
    for (BasicBlock &BB : F) {
      Graph.addEdge(result(&F.front()), result(&BB));
      // The branch decides on each block from a successor up to the join.
      const DomTreeNode *Join = PostDominators.getNode(&BB)->getIDom();
      for (BasicBlock *Next : successors(&BB))
        for (const DomTreeNode *N = PostDominators.getNode(Next);
             N && N != Join; N = N->getIDom())
          Graph.addEdge(result(BB.getTerminator()), result(N->getBlock()));
      for (const PHINode &Phi : BB.phis())
        addChoice(Phi);
      for (const Instruction &I : BB)
        addInstruction(I);
    }
  }

  const EntryPoint &Entry;
  const OperationTable &Table;
  FlowGraph Graph;
  std::vector<std::pair<const CallInst *, SignatureAccess>> Stores;
};

} // namespace

std::vector<uint32_t>
dxilgen::computeDependencies(const EntryPoint &Entry, bool UsesViewID,
                             const OperationTable &Table) {
  Tracer Flow(Entry, Table);
  DependencyTables Tables = createDependencyTables(Entry, UsesViewID);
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
