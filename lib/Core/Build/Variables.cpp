// Turns variables into phis as the code is built, after Braun and others,
// "Simple and Efficient Construction of Static Single Assignment Form". Nothing
// here recurses, and finish() removes the phis that turn out trivial.

#include "State.h"

namespace dxilgen::build {

InstId State::addPhi(BlockId B, TypeId T) {
  code::Body &Code = body();
  code::Instruction New(InstKind::Phi, T);
  InstId Phi = Code.first(B) ? Code.insertBefore(Code.first(B), New, {})
                             : Code.append(B, New, {});
  function().Calls.resize(Phi.Index + 1, Call);
  return Phi;
}

static uint64_t getKey(BlockId B, uint32_t Number) {
  return uint64_t(B.Index) << 32 | Number;
}

/// The phis of sealed blocks that still lack their operands, and their
/// variables.
using PendingPhis = std::vector<std::pair<InstId, uint32_t>>;

/// What the variable holds at the end of \p B.
static code::Value lookUp(State &S, BlockId B, uint32_t Number,
                          PendingPhis &Pending) {
  FunctionState &F = S.function();
  TypeId T = S.VariableTypes[Number];
  std::vector<BlockId> Passed;
  code::Value Found;
  while (!Found) {
    if (const code::Value *Known =
            code::findIn(F.Definitions, getKey(B, Number))) {
      Found = *Known;
      break;
    }
    Passed.push_back(B);
    BlockState &Own = F.Blocks[B];
    // The walk can go round for ever only where nothing leads.
    if (Own.IsSealed &&
        (Own.Predecessors.empty() || Passed.size() > F.Blocks.size()))
      Found = S.undef(T).V;
    else if (Own.IsSealed && Own.Predecessors.size() == 1)
      B = Own.Predecessors[0];
    else
      Found = (Own.IsSealed ? Pending : Own.Incomplete)
                  .emplace_back(S.addPhi(B, T), Number)
                  .first;
  }
  for (BlockId Each : Passed)
    F.Definitions[getKey(Each, Number)] = Found;
  return Found;
}

static void complete(State &S, PendingPhis &Pending) {
  while (!Pending.empty()) {
    auto [Phi, Number] = Pending.back();
    Pending.pop_back();
    if (S.Debug.Lanes.contains(Number))
      S.function().Debug.Phis.emplace_back(Phi, Number);
    std::vector<code::Value> Operands;
    for (BlockId From : S.function().Blocks[S.body().parent(Phi)].Predecessors)
      Operands.insert(Operands.end(), {lookUp(S, From, Number, Pending), From});
    S.body().setOperands(Phi, Operands);
  }
}

TypedValue State::read(uint32_t Number) {
  PendingPhis Pending;
  code::Value Found = lookUp(*this, CurrentBlock, Number, Pending);
  complete(*this, Pending);
  return {Found, VariableTypes[Number]};
}

void State::write(uint32_t Number, code::Value V) {
  function().Definitions[getKey(CurrentBlock, Number)] = V;
}

uint32_t State::addVariable(TypedValue Initial) {
  auto Number = uint32_t(VariableTypes.size());
  VariableTypes.push_back(Initial.Type);
  write(Number, Initial.V);
  return Number;
}

void State::seal(BlockId B) {
  function().Blocks[B].IsSealed = true;
  PendingPhis Pending = std::exchange(function().Blocks[B].Incomplete, {});
  complete(*this, Pending);
}

Variable Builder::variable(Value Initial) {
  State &S = *Self;
  S.beginCode("variable");
  Lanes Group = S.get(Initial);
  if (S.Failed)
    return {PoisonId};
  S.Variables.push_back(
      {S.Current, uint32_t(S.VariableTypes.size()), uint32_t(Group.size())});
  for (TypedValue Lane : Group)
    S.addVariable(Lane);
  return S.name<Variable>(S.Variables.size() - 1);
}

/// One with no lanes after a failure.
static State::VariableGroup findVariable(State &S, const char *Call,
                                         Variable V) {
  S.beginCode(Call);
  std::optional<uint32_t> At = S.find(V.Id, S.Variables.size(), "variable");
  if (At && S.Variables[*At].Owner != S.Current)
    S.fail("the variable belongs to the function '{0}'",
           S.M.Functions[S.Variables[*At].Owner].Name);
  return S.Failed ? State::VariableGroup{} : S.Variables[*At];
}

Value Builder::get(Variable V) {
  State &S = *Self;
  State::VariableGroup Own = findVariable(S, "get", V);
  Lanes Group;
  for (uint32_t I = 0; I != Own.Count; ++I)
    Group.push_back(S.read(Own.First + I));
  return S.give(Group);
}

void Builder::set(Variable V, Value New) {
  State &S = *Self;
  State::VariableGroup Own = findVariable(S, "set", V);
  Lanes Group = S.get(New), Wanted;
  for (uint32_t I = 0; I != Own.Count; ++I)
    Wanted.push_back({{}, S.VariableTypes[Own.First + I]});
  if (!S.Failed && !haveSameTypes(Group, Wanted))
    S.fail("the variable holds {0}, not {1}", S.describe(Wanted),
           S.describe(Group));
  for (uint32_t I = 0; !S.Failed && I != Own.Count; ++I) {
    S.write(Own.First + I, Group[I].V);
    noteAssignment(S, Own.First + I, Group[I].V);
  }
}

void Builder::seal(Block B) {
  State &S = *Self;
  S.begin("seal");
  if (BlockId Own = S.get(B); !S.Failed)
    S.seal(Own);
}

Value Builder::phi(Type T) {
  State &S = *Self;
  S.beginCode("phi");
  TypeId Own = S.getData(T);
  if (!S.Failed && S.CurrentBlock == BlockId(0))
    S.fail("nothing leads to a function's first block");
  if (S.Failed)
    return {PoisonId};
  InstId New = S.addPhi(S.CurrentBlock, Own);
  S.function().Incoming[New] = {};
  return S.give({New, Own});
}

void Builder::addIncoming(Value Phi, Value V, Block From) {
  State &S = *Self;
  S.begin("addIncoming");
  TypedValue Own = S.getOne(Phi);
  InstId Id = Own.V.as<InstId>();
  if (!Id || !S.function().Incoming.contains(Id))
    S.fail("it takes a value that phi() gave");
  code::Value Edge[] = {S.expect("the value", V, Own.Type, 1)[0].V,
                        S.get(From)};
  if (!S.Failed)
    code::append(S.function().Incoming[Id], Edge);
}

} // namespace dxilgen::build
