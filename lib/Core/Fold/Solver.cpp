#include "Solver.h"
#include "dxilgen/Core/Code/OpViews.h"

namespace dxilgen::code::fold {

/// What holds of both.
static KnownBits meet(KnownBits A, KnownBits B) {
  uint64_t Mask = A.Mask & B.Mask & ~(A.Bits ^ B.Bits);
  return {Mask, A.Bits & Mask};
}

Solver::Solver(const Module &M, FunctionId Id, const FoldOptions &Options)
    : Uses(M.Functions[Id].Code), M(M), F(M.Functions[Id]), Code(F.Code),
      Options(Options), FindWord([this](Value V) {
        Scalar S = get(V);
        return S.isConstant() ? std::optional(clampToWord(S.Bits))
                              : std::nullopt;
      }) {
  States.resize(Code.countInstIds());
  IsReached.resize(Code.countBlockIds());
  enter(*Code.blocks());
  // A block is visited whole before those that it leads to, so only a phi can
  // have an operand that has not been visited.
  while (!NewBlocks.empty() || !Worklist.empty()) {
    for (BlockId B : std::exchange(NewBlocks, {}))
      for (InstId I : Code.instructions(B))
        visit(I);
    if (NewBlocks.empty())
      for (InstId I : std::exchange(Worklist, {})) {
        States[I].IsQueued = false;
        visit(I);
      }
  }
}

unsigned Solver::getWidth(TypeId T) const {
  return T && M.Types[T].width() <= 64 ? M.Types[T].width() : 0;
}

Scalar Solver::get(Value V) const {
  const unsigned Width = getWidth(M.typeOf(F, V));
  if (M.is(V, ConstantKind::Scalar))
    return {{lowBits(Width), M.Constants[V.as<ConstantId>()].Bits}, Width};
  return {V.is<InstId>() ? States[V.as<InstId>()].Known : KnownBits(), Width};
}

BlockId Solver::findTarget(InstId Terminator) const {
  Span<Value> Operands = Code.operands(Terminator);
  if (Operands.size() < 2 || Options.KeepsBranches)
    return {};
  const Scalar Subject = get(Operands[0]);
  if (!Subject.isConstant())
    return {};
  if (Code[Terminator].Kind == InstKind::Br)
    return Operands[Subject.Bits ? 1 : 2].as<BlockId>();
  for (size_t I = 2; I != Operands.size(); I += 2)
    if (M.findInteger(Operands[I]) == Subject.Bits)
      return Operands[I + 1].as<BlockId>();
  return Operands[1].as<BlockId>();
}

void Solver::enter(BlockId B) {
  if (!std::exchange(IsReached[B], true))
    NewBlocks.push_back(B);
}

void Solver::queue(InstId I) {
  if (States[I].IsVisited && !std::exchange(States[I].IsQueued, true))
    Worklist.push_back(I);
}

void Solver::takeEdge(BlockId From, BlockId To) {
  if (!Edges.emplace(From, To).second)
    return;
  enter(To);
  for (InstId I = Code.first(To); Code[I].Kind == InstKind::Phi;
       I = Code.next(I))
    queue(I);
}

KnownBits Solver::evaluatePhi(InstId Phi) const {
  Span<Value> Operands = Code.operands(Phi);
  std::optional<KnownBits> Common;
  for (size_t I = 0; I != Operands.size(); I += 2)
    if (Edges.count({Operands[I + 1].as<BlockId>(), Code.parent(Phi)}))
      Common = Common ? meet(*Common, get(Operands[I])) : get(Operands[I]);
  return Common.value_or(KnownBits());
}

/// Reads an element of a constant table. DXC has tables of its own, named
/// "dx.", whose loads are there to keep branches from being folded.
KnownBits Solver::evaluateLoad(InstId Load) const {
  auto Address = Code.operands(Load)[0].as<InstId>();
  if (!Address || Code[Address].Kind != InstKind::GetElementPtr ||
      Code[Load].has(Volatile))
    return {};
  Span<Value> Path = Code.operands(Address);
  auto Table = Path[0].as<VariableId>();
  if (!Table || Path.size() != 3 || FindWord(Path[1]) != 0u)
    return {};
  const Variable &Own = M.Variables[Table];
  if (!Own.IsConstant || !Own.isLocal() || Own.Name.starts_with("dx.") ||
      !M.is(Own.Initializer, ConstantKind::Data))
    return {};
  Span<uint64_t> Items = M.Constants.data(Own.Initializer.as<ConstantId>());
  std::optional<uint32_t> Index = FindWord(Path[2]);
  return Index && *Index < Items.size() ? KnownBits{UINT64_MAX, Items[*Index]}
                                        : KnownBits();
}

KnownBits Solver::evaluate(InstId I, unsigned Width) const {
  const InstKind Kind = Code[I].Kind;
  Span<Value> Operands = Code.operands(I);
  if (Kind == InstKind::Phi)
    return evaluatePhi(I);
  if (Kind == InstKind::Load)
    return evaluateLoad(I);
  if (Kind == InstKind::Select) {
    const Scalar Condition = get(Operands[0]);
    return Condition.isConstant() ? get(Operands[Condition.Bits ? 1 : 2])
                                  : meet(get(Operands[1]), get(Operands[2]));
  }
  if (isBinary(Kind) || isCast(Kind) || isCompare(Kind))
    return evaluateInstruction(Code[I],
                               {get(Operands[0]), get(Operands.back())}, Width);
  if (KnownBits Given =
          Options.Assume ? Options.Assume(I, FindWord) : KnownBits();
      Given.Mask)
    return Given;

  // No operation that is folded has more operands.
  std::array<Scalar, 3> Inputs;
  auto Op = OperationView::match(M, Code, I, Options.Operations);
  const size_t Count = Op ? Op->property().Operands.size() : 0;
  if (!Count || Count > Inputs.size())
    return {};
  for (unsigned N = 0; N != Count; ++N)
    if (!(Inputs[N] = get(Op->operand(N))).isConstant())
      return {};
  Folded Bits =
      evaluateOperation(Op->property(), {Inputs.data(), Count}, Width);
  return Bits ? KnownBits{UINT64_MAX, *Bits} : KnownBits();
}

void Solver::visit(InstId I) {
  State &Own = States[I];
  const bool IsFirst = !std::exchange(Own.IsVisited, true);
  if (isTerminator(Code[I].Kind)) {
    const BlockId Only = findTarget(I);
    for (Value Target : Code.operands(I))
      if (Target.is<BlockId>() && (!Only || Target == Only))
        takeEdge(Code.parent(I), Target.as<BlockId>());
    return;
  }
  if (const unsigned Width = getWidth(Code[I].Type)) {
    KnownBits New = evaluate(I, Width);
    New = meet(New, IsFirst ? KnownBits{lowBits(Width), New.Bits} : Own.Known);
    if (std::exchange(Own.Known, New).Mask == New.Mask)
      return;
  } else if (Code[I].Kind == InstKind::Phi) {
    return;
  }
  // What is no scalar passes each change on, for the loads and assumptions that
  // look through it.
  if (!IsFirst)
    for (Use Each : Uses.of(I))
      queue(Each.User);
}

} // namespace dxilgen::code::fold
