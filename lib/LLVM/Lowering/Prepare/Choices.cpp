// The graph of choices: its roots, its mirrors and the branches on them.

#include "Choices.h"
#include "Divergence.h"
#include "Lowering/Common/Address.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;

/// Keeping larger sets for every node of a chain would take quadratic memory.
static constexpr unsigned MaxKnownRoots = 16;

static MutableArrayRef<Use> getInputs(Instruction *I) {
  MutableArrayRef<Use> All(I->op_begin(), I->op_end());
  if (isa<PHINode>(I))
    return All;
  return isa<SelectInst>(I) ? All.drop_front() : All.take_front();
}

Instruction *ChoiceResolver::asNode(Value *V) const {
  auto *I = dyn_cast<Instruction>(V);
  return I && Nodes.contains(I) ? I : nullptr;
}

void ChoiceResolver::propagateRoots() {
  SmallVector<std::pair<Instruction *, unsigned>> Worklist;
  auto Add = [&](Instruction *Node, unsigned Root) {
    Roots &Set = Known[Node];
    if (Set.size() > MaxKnownRoots || is_contained(Set, Root))
      return;
    Set.push_back(Root);
    Worklist.push_back({Node, Root});
  };
  for (Instruction *Node : Nodes)
    for (Value *Input : getInputs(Node))
      if (!asNode(Input) && !isa<UndefValue>(Input)) {
        E.moveTo(Node);
        Add(Node, identify(Input));
      }
  while (!Worklist.empty()) {
    auto [Node, Root] = Worklist.pop_back_val();
    for (User *U : Node->users())
      if (Instruction *Next = asNode(U))
        Add(Next, Root);
  }
}

ChoiceResolver::Roots ChoiceResolver::getRoots(Instruction *Node) {
  Roots Result;
  SmallSetVector<Instruction *, 4> Seen;
  Seen.insert(Node);
  for (size_t I = 0; I != Seen.size(); ++I) {
    const Roots &Set = Known[Seen[I]];
    Result.append(Set);
    if (Set.size() <= MaxKnownRoots)
      continue;
    for (Value *Input : getInputs(Seen[I])) {
      if (Instruction *Earlier = asNode(Input))
        Seen.insert(Earlier);
      else if (!isa<UndefValue>(Input))
        Result.push_back(identify(Input));
    }
  }
  E.grow(Seen.size() / MaxKnownRoots, "branching on a pointer or handle");
  sort(Result);
  Result.erase(llvm::unique(Result), Result.end());
  return Result;
}

Value *ChoiceResolver::mirror(Instruction *Start, Part P) {
  IRBuilderBase::InsertPointGuard Guard(E);
  Value *Unset = PoisonValue::get(P.second);
  SmallVector<Instruction *> Originals;
  auto Get = [&](Value *V) -> Value * {
    // Other steps leave the part as it is.
    while (asNode(V) && !isa<PHINode, SelectInst>(V) &&
           !(P.first == ByteOffset && isa<GetElementPtrInst>(V)))
      V = cast<Instruction>(V)->getOperand(0);
    Value *&Result = Mirrors[{V, P}];
    if (Result)
      return Successors.lookup_or(Result, Result);
    if (auto *I = dyn_cast<Instruction>(V))
      E.moveTo(I);
    Instruction *Node = asNode(V);
    if (!Node)
      return Result = isa<UndefValue>(V)    ? Unset
                      : P.first == Selector ? E.getInt32(identify(V))
                                            : getPart(V, P);
    Originals.push_back(Node);
    if (auto *Phi = dyn_cast<PHINode>(Node)) {
      PHINode *New = E.CreatePHI(P.second, Phi->getNumOperands());
      for (BasicBlock *Block : Phi->blocks())
        New->addIncoming(Unset, Block);
      return Result = New;
    }
    if (isa<SelectInst>(Node))
      return Result = E.Insert(
                 SelectInst::Create(Node->getOperand(0), Unset, Unset));
    Offset Step;
    Step.add(*cast<GEPOperator>(Node), E.DL);
    return Result = E.Insert(BinaryOperator::CreateAdd(Unset, Step.emit(E)));
  };

  Get(Start);
  for (size_t I = 0; I != Originals.size(); ++I) {
    Instruction *Original = Originals[I];
    auto *Copy = cast<Instruction>(Mirrors[{Original, P}]);
    for (Use &Input : getInputs(Original))
      Copy->setOperand(Input.getOperandNo(), Get(Input));
  }
  dropTrivial(Originals, P);
  return Get(Start);
}

/// Replaces the new mirrors that only ever hold one value, cycles included.
void ChoiceResolver::dropTrivial(ArrayRef<Instruction *> Originals, Part P) {
  // A mirror's one value: null while none is known, itself once it has several.
  DenseMap<Value *, Value *> Only;
  SmallVector<std::pair<Instruction *, Value *>> Worklist;
  SmallVector<Instruction *> Copies;
  for (Instruction *Original : Originals)
    if (isa<PHINode, SelectInst>(Original))
      Only[Copies.emplace_back(cast<Instruction>(Mirrors[{Original, P}]))];
  for (Instruction *Copy : Copies)
    for (Value *Input : getInputs(Copy))
      if (!Only.contains(Input))
        Worklist.push_back({Copy, Input});

  while (!Worklist.empty()) {
    auto [Copy, Input] = Worklist.pop_back_val();
    Value *&Old = Only[Copy];
    // Poison yields to a constant, but an instruction might not dominate.
    if (Old == Input || Old == Copy ||
        (Old && isa<UndefValue>(Input) && isa<Constant>(Old)))
      continue;
    bool Agrees = !Old || (isa<UndefValue>(Old) && isa<Constant>(Input));
    Old = Agrees && !Only.contains(Input) ? Input : Copy;
    for (User *U : Copy->users())
      if (Only.contains(U))
        Worklist.push_back({cast<Instruction>(U), Old});
  }

  for (Instruction *Original : Originals) {
    Value *&Copy = Mirrors[{Original, P}];
    Value *Single = Only.lookup(Copy);
    if (!Single || Single == Copy) {
      Merged.insert(Copy);
      continue;
    }
    Copy->replaceAllUsesWith(Single);
    cast<Instruction>(std::exchange(Copy, Single))->eraseFromParent();
  }
}

void ChoiceResolver::rebuildInPlace(Instruction *Node) {
  auto IsOutside = [&](Use &U) { return !asNode(U.getUser()); };
  const Roots &Set = Known[Node];
  if (Set.size() > 1 || none_of(Node->uses(), IsOutside))
    return;
  E.moveAfter(Node);
  Node->replaceUsesWithIf(Set.empty() ? PoisonValue::get(Node->getType())
                                      : rebuild(Node, Set[0]),
                          IsOutside);
}

void ChoiceResolver::dispatch(Use &U, SmallVectorImpl<Instruction *> &Copies) {
  auto *Node = cast<Instruction>(U.get());
  auto *Access = cast<Instruction>(U.getUser());
  E.moveTo(Access);
  if (Access->isTerminator() || isa<PHINode>(Access))
    return E.fail(DiagID::Address,
                  "a pointer or handle that leaves the function must always "
                  "name the same variable or resource");
  Roots Set = getRoots(Node);
  auto IsImpossible = [&](unsigned Root) { return !isPossible(U, Root); };
  if (!all_of(Set, IsImpossible))
    erase_if(Set, IsImpossible);
  if (Set.size() == 1) {
    U.set(rebuild(Node, Set[0]));
    return Copies.push_back(Access);
  }
  if (!E.grow(6 * Set.size(), "branching on a pointer or handle"))
    return;
  Value *Which = mirror(Node, {Selector, E.getInt32Ty()});

  BasicBlock *Head = Access->getParent(), *Tail = Head->splitBasicBlock(Access);
  SmallVector<BasicBlock *> Cases;
  for (size_t I = 0; I != Set.size(); ++I)
    BranchInst::Create(Tail, Cases.emplace_back(BasicBlock::Create(
                                 E.getContext(), "", Head->getParent(), Tail)))
        ->setDebugLoc(Access->getDebugLoc());
  Head->getTerminator()->eraseFromParent();
  E.SetInsertPoint(Head);
  SwitchInst *Switch = E.CreateSwitch(Which, Cases.back(), Set.size() - 1);
  E.moveTo(Access);
  PHINode *Result = Access->use_empty()
                        ? nullptr
                        : E.CreatePHI(Access->getType(), Set.size());

  for (auto [Root, Case] : zip(Set, Cases)) {
    if (Case != Cases.back())
      Switch->addCase(E.getInt32(Root), Case);
    E.moveTo(Case->getTerminator());
    Value *Operand = rebuild(Node, Root);
    Instruction *Copy = Copies.emplace_back(E.Insert(Access->clone()));
    Copy->setOperand(U.getOperandNo(), Operand);
    if (Result)
      Result->addIncoming(Copy, Case);
  }
  if (Result)
    Access->replaceAllUsesWith(Result);
  Successors[Access] = Result;
  Dispatched.push_back(Access);
}

void ChoiceResolver::run(Function &F, function_ref<bool(Type *)> Wanted) {
  for (Instruction &I : instructions(F))
    if (isa<PHINode, SelectInst>(I) && Wanted(I.getType()))
      Nodes.insert(&I);
  if (Nodes.empty())
    return;
  for (size_t I = 0; I != Nodes.size(); ++I)
    for (User *U : Nodes[I]->users())
      if (U->getOperand(0) == Nodes[I] && isStep(*cast<Instruction>(U)))
        Nodes.insert(cast<Instruction>(U));
  propagateRoots();
  SmallVector<Use *> Branching;
  for (Instruction *Node : Nodes)
    if (Known[Node].size() > 1)
      append_range(Branching, make_pointer_range(Node->uses()));
  if (!E.failed())
    prepareForBranches(E, F, Branching);
  for (Instruction *Node : Nodes)
    if (!E.failed())
      rebuildInPlace(Node);

  // Last first, so that splitting a block moves each instruction once.
  auto IsNode = [&](Use &U) { return asNode(U); };
  SmallVector<Instruction *> Users;
  for (Instruction &I : instructions(F))
    if (!asNode(&I) && any_of(I.operands(), IsNode))
      Users.push_back(&I);
  while (!Users.empty() && !E.failed()) {
    Instruction *Access = Users.pop_back_val();
    if (Use *U = find_if(Access->operands(), IsNode); U != Access->op_end())
      dispatch(*U, Users);
  }
  append_range(Dispatched, Nodes);
  if (!E.failed())
    eraseAll(Dispatched);
}
