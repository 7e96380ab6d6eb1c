// Blocks and branches, and the conditions and loops that are made of them.

#include "State.h"

namespace dxilgen::build {

bool State::isOpen() {
  InstId Last = Current ? body().last(CurrentBlock) : InstId();
  return Current && !(Last && code::isTerminator(body()[Last].Kind));
}

BlockId State::addBlock() {
  function().Blocks.add({});
  return body().addBlock();
}

/// Blocks stand in the order in which they were first entered.
void State::enter(BlockId B) {
  CurrentBlock = function().Latest = B;
  if (!std::exchange(function().Blocks[B].IsEntered, true))
    body().moveToEnd(B);
}

void State::terminate(InstKind Kind, Span<TypedValue> Operands) {
  for (TypedValue Operand : Operands)
    if (BlockId Target = Operand.V.as<BlockId>();
        Target && !Failed && function().Blocks[Target].IsSealed)
      fail("no branch can go to a block that is sealed, or that starts its "
           "function");
  append({Kind, code::TypeTable::Void}, Operands);
  for (TypedValue Operand : Operands)
    if (BlockId Target = Operand.V.as<BlockId>(); Target && !Failed)
      function().Blocks[Target].Predecessors.push_back(CurrentBlock);
}

static void jump(State &S, BlockId Target) {
  S.terminate(InstKind::Br, {TypedValue{Target}});
}

static void split(State &S, TypedValue Condition, BlockId IfTrue,
                  BlockId IfFalse) {
  S.terminate(InstKind::Br, {Condition, {IfTrue}, {IfFalse}});
}

static TypedValue getCondition(State &S, Value V) {
  return S.expect("the condition", V, S.I1, 1)[0];
}

/// For the calls that need a function, whether its block is open or not.
static bool beginInFunction(State &S, const char *Call) {
  return S.Current ? S.begin(Call) : S.beginCode(Call);
}

Block Builder::block() {
  State &S = *Self;
  BlockId New = beginInFunction(S, "block") ? S.addBlock() : BlockId();
  return S.give(S.Current, New);
}

void Builder::enter(Block B) {
  State &S = *Self;
  S.begin("enter");
  std::optional<uint32_t> At = S.find(B.Id, S.Blocks.size(), "block");
  S.Current = At ? S.Blocks[*At].first : FunctionId();
  if (!At)
    return;
  S.enter(S.Blocks[*At].second);
  if (S.function().Entry)
    Described = S.function().Entry;
}

Block Builder::currentBlock() {
  beginInFunction(*Self, "currentBlock");
  return Self->give(Self->Current, Self->CurrentBlock);
}

bool Builder::isOpen() const { return Self->isOpen(); }

void Builder::branch(Block Target) {
  Self->beginCode("branch");
  jump(*Self, Self->get(Target));
}

void Builder::branchIf(Value Condition, Block IfTrue, Block IfFalse) {
  State &S = *Self;
  S.beginCode("branchIf");
  S.terminate(InstKind::Br,
              {getCondition(S, Condition), {S.get(IfTrue)}, {S.get(IfFalse)}});
}

void Builder::branchOn(Value Number, Block Default, Span<Value> Cases,
                       Span<Block> Targets) {
  State &S = *Self;
  S.beginCode("branchOn");
  Lanes All{S.getOne(Number), {S.get(Default)}};
  if (!S.M.Types[All[0].Type].is(TypeClass::Integer) ||
      Cases.size() != Targets.size())
    S.fail("it takes an integer, and a block for each case");
  for (size_t I = 0; !S.Failed && I != Cases.size(); ++I) {
    TypedValue Case = S.expect("a case", Cases[I], All[0].Type, 1)[0];
    if (!S.M.findInteger(Case.V))
      S.fail("case {0} is no constant", I);
    All.insert(All.end(), {Case, {S.get(Targets[I])}});
  }
  S.terminate(InstKind::Switch, All);
}

void Builder::ret(Value V) {
  State &S = *Self;
  if (!S.beginCode("ret"))
    return;
  TypeId Result = S.M.signatureOf(S.M.Functions[S.Current])[0];
  if (Result == code::TypeTable::Void && V)
    S.fail("the function returns nothing");
  S.terminate(InstKind::Ret, Result == code::TypeTable::Void
                                 ? Lanes()
                                 : S.expect("the result", V, Result, 1));
}

void Builder::unreachable() {
  Self->beginCode("unreachable");
  Self->terminate(InstKind::Unreachable, {});
}

//===--- Conditions and loops ---------------------------------------------===//

/// Goes on in \p Next, to which no later branch goes.
static void continueIn(State &S, BlockId Next) {
  S.seal(Next);
  S.enter(Next);
}

static void fallInto(State &S, BlockId Next) {
  if (S.isOpen())
    jump(S, Next);
}

/// The innermost construct, which must be of this kind. Null after a failure.
static Construct *findConstruct(State &S, const char *Call, bool IsLoop) {
  if (!beginInFunction(S, Call))
    return nullptr;
  std::vector<Construct> &All = S.function().Constructs;
  if (!All.empty() && All.back().IsLoop == IsLoop)
    return &All.back();
  S.fail("the innermost construct that is open must be from {0}()",
         IsLoop ? "beginLoop" : "beginIf");
  return nullptr;
}

void Builder::beginIf(Value Condition) {
  State &S = *Self;
  S.beginCode("beginIf");
  TypedValue Test = getCondition(S, Condition);
  // Even after a mistake, so that the calls which end it are none.
  if (!S.Current)
    return;
  BlockId Then = S.addBlock(), Rest = S.addBlock();
  split(S, Test, Then, Rest);
  S.function().Constructs.push_back({/*IsLoop=*/false, Rest});
  continueIn(S, Then);
}

void Builder::beginElse() {
  State &S = *Self;
  Construct *If = findConstruct(S, "beginElse", /*IsLoop=*/false);
  if (!If || (std::exchange(If->IsInSecondPart, true) &&
              S.fail("this condition has its else already")))
    return;
  BlockId Else = std::exchange(If->Exit, S.addBlock());
  fallInto(S, If->Exit);
  continueIn(S, Else);
}

void Builder::endIf() {
  State &S = *Self;
  if (Construct *If = findConstruct(S, "endIf", /*IsLoop=*/false)) {
    fallInto(S, If->Exit);
    continueIn(S, If->Exit);
    S.function().Constructs.pop_back();
  }
}

void Builder::beginLoop() {
  State &S = *Self;
  S.beginCode("beginLoop");
  if (!S.Current)
    return;
  Construct Loop{/*IsLoop=*/true, S.addBlock(), S.addBlock(), S.addBlock()};
  jump(S, Loop.Header);
  S.enter(Loop.Header);
  Loop.Leaves = S.addVariable(S.constant(S.I1, 0));
  Loop.WaveCallsBefore = S.WaveCalls;
  S.function().Constructs.push_back(Loop);
}

static void enterLatch(State &S, Construct &Loop) {
  Loop.IsInSecondPart = true;
  fallInto(S, Loop.Latch);
  continueIn(S, Loop.Latch);
  if (!Loop.LeavesByLatch)
    return;
  BlockId Stay = S.addBlock();
  split(S, S.read(Loop.Leaves), Loop.Exit, Stay);
  continueIn(S, Stay);
}

void Builder::beginStep() {
  State &S = *Self;
  Construct *Loop = findConstruct(S, "beginStep", /*IsLoop=*/true);
  if (Loop &&
      !(Loop->IsInSecondPart && S.fail("this loop has its step already")))
    enterLatch(S, *Loop);
}

void Builder::endLoop() {
  State &S = *Self;
  Construct *Loop = findConstruct(S, "endLoop", /*IsLoop=*/true);
  if (!Loop)
    return;
  if (!Loop->IsInSecondPart)
    enterLatch(S, *Loop);
  fallInto(S, Loop->Header);
  S.seal(Loop->Header);
  continueIn(S, Loop->Exit);
  S.function().Constructs.pop_back();
}

/// The innermost loop. Null after a failure.
static Construct *findLoop(State &S, const char *Call) {
  if (!S.beginCode(Call))
    return nullptr;
  std::vector<Construct> &All = S.function().Constructs;
  for (size_t I = All.size(); I--;)
    if (All[I].IsLoop)
      return &All[I];
  S.fail("it is outside any loop");
  return nullptr;
}

void Builder::leave() {
  State &S = *Self;
  Construct *Loop = findLoop(S, "leave");
  if (!Loop)
    return;
  // A block that can only leave is no part of the loop. A driver may run it
  // afterwards, with the threads of all turns at once.
  if (S.WaveCalls == Loop->WaveCallsBefore || Loop->IsInSecondPart)
    return jump(S, Loop->Exit);
  Loop->LeavesByLatch = true;
  S.write(Loop->Leaves, S.constant(S.I1, 1).V);
  jump(S, Loop->Latch);
}

void Builder::next() {
  State &S = *Self;
  Construct *Loop = findLoop(S, "next");
  if (Loop && !(Loop->IsInSecondPart && S.fail("it is within the loop's step")))
    jump(S, Loop->Latch);
}

void Builder::leaveIf(Value Condition) {
  State &S = *Self;
  if (Construct *Loop = findLoop(S, "leaveIf")) {
    BlockId Stay = S.addBlock();
    split(S, getCondition(S, Condition), Loop->Exit, Stay);
    continueIn(S, Stay);
  }
}

} // namespace dxilgen::build
