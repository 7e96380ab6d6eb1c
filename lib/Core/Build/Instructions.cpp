// Appends checked instructions, and does arithmetic on groups.

#include "State.h"
#include "dxilgen/Core/Code/Typing.h"

namespace dxilgen::build {

TypedValue State::append(const code::Instruction &New,
                         Span<TypedValue> Operands) {
  if (Failed)
    return undef(M.Types[New.Type].holdsData() ? New.Type : I32);
  std::vector<code::Value> &Plain = Spare.Values;
  Plain.clear();
  for (TypedValue Operand : Operands)
    Plain.push_back(Operand.V);
  code::Body &Code = body();
  FunctionState &F = function();
  BlockId Block = IsInPrologue ? BlockId(0) : CurrentBlock;
  InstId Before = !IsInPrologue ? InstId()
                  : F.Prologue  ? Code.next(F.Prologue)
                                : Code.first(Block);
  InstId Id = Before ? Code.insertBefore(Before, New, Plain)
                     : Code.append(Block, New, Plain);
  if (Debug.Here.Line)
    Code[Id].Location = getLocation(*this);
  if (IsInPrologue)
    F.Prologue = Id;
  F.Calls.resize(Id.Index + 1, Call);
  return {Id, New.Type};
}

TypedValue State::infer(code::Instruction New, Span<TypedValue> Operands) {
  New.Type = Failed ? I32 : code::inferType(M, M.Types, New.Kind, Operands);
  if (!New.Type) {
    std::vector<std::string> Names;
    for (TypedValue Operand : Operands.takeFront(16))
      Names.push_back(Operand.Type ? describe(Operand.Type)
                                   : format("member {0}", Operand.V.index()));
    fail("{0} does not take {1}", code::getName(New.Kind),
         Names.empty() ? "no operands" : code::listChoices(Names, " and "));
    New.Type = I32;
  }
  if (IsFast && (New.Kind == InstKind::FCmp ||
                 (code::isBinary(New.Kind) && New.Kind >= InstKind::FAdd)))
    New.Flags |= code::Fast | code::NoNaNs | code::NoInfs |
                 code::NoSignedZeros | code::AllowReciprocal;
  return append(New, Operands);
}

TypedValue State::compare(Predicate Test, TypedValue A, TypedValue B) {
  if (Test > Predicate::SLE || (Test > Predicate::True && Test < Predicate::EQ))
    fail("there is no predicate {0}", unsigned(Test));
  code::Instruction New(Test < Predicate::EQ ? InstKind::FCmp : InstKind::ICmp,
                        {});
  New.Test = Test;
  return infer(New, {A, B});
}

/// A global, or one or two steps from it. Only those are folded, so that
/// constants do not nest without bound.
static bool isNearGlobal(const code::Module &M, code::Value V) {
  for (int Step = 0; Step != 2 && M.is(V, code::ConstantKind::Expression);
       ++Step)
    V = M.Constants.operands(V.as<code::ConstantId>())[0];
  return V.isGlobal();
}

/// DXC has a constant for a known place within a variable.
static TypedValue foldOrAppend(State &S, const code::Instruction &New,
                               Span<TypedValue> Operands) {
  std::vector<code::Value> Plain;
  for (TypedValue Operand : Operands)
    Plain.push_back(Operand.V);
  if (S.Failed || !isNearGlobal(S.M, Plain[0]) ||
      !code::allOf(Plain, code::Module::isConstant))
    return S.append(New, Operands);
  return {S.M.Constants.getExpression(New, Plain), New.Type};
}

TypedValue State::cast(InstKind Kind, TypedValue V, TypeId To) {
  if (!code::isCast(Kind))
    fail("it takes a kind of cast, such as InstKind::ZExt");
  else if (!code::isValidCast(M.Types, Kind, V.Type, To))
    fail("{0} cannot turn {1} into {2}", code::getName(Kind), describe(V.Type),
         describe(To));
  return foldOrAppend(*this, {Kind, To}, {V});
}

TypedValue State::address(TypedValue Pointer, Span<TypedValue> Indices) {
  Lanes Operands{Pointer};
  code::append(Operands, Indices);
  code::Instruction New(
      InstKind::GetElementPtr,
      code::inferType(M, M.Types, InstKind::GetElementPtr, Operands));
  New.Flags = code::InBounds;
  return New.Type ? foldOrAppend(*this, New, Operands) : infer(New, Operands);
}

static TypedValue getMember(uint32_t Position) {
  return {code::MemberId(std::min(Position, code::Value::MaxIndex)), {}};
}

TypedValue State::extract(TypedValue From, uint32_t Position) {
  if (!M.Types.member(From.Type, Position))
    fail("{0} has no member {1}", describe(From.Type), Position);
  return M.Types[From.Type].is(TypeClass::Vector)
             ? infer(InstKind::ExtractElement, {From, number(Position)})
             : infer(InstKind::ExtractValue, {From, getMember(Position)});
}

TypedValue State::offset(TypedValue Base, TypedValue Index, uint32_t Scale) {
  if (std::optional<uint32_t> Known = M.findWord(Index.V))
    Index = number(*Known * Scale);
  else if (Scale != 1)
    Index = infer(InstKind::Mul, {Index, number(Scale)});
  std::optional<uint32_t> A = M.findWord(Base.V), B = M.findWord(Index.V);
  return A && B    ? number(*A + *B)
         : A == 0u ? Index
         : B == 0u ? Base
                   : infer(InstKind::Add, {A ? Index : Base, A ? Base : Index});
}

TypedValue State::toStored(TypedValue V) {
  if (V.Type != I1)
    return V;
  std::optional<uint32_t> Known = M.findWord(V.V);
  return Known ? number(*Known) : cast(InstKind::ZExt, V, I32);
}

TypedValue State::fromStored(TypedValue V, TypeId T) {
  return T == I1 && V.Type != I1
             ? compare(Predicate::NE, V, constant(V.Type, 0))
             : V;
}

void State::mark(TypedValue V, const char *Name) {
  InstId I = V.V.as<InstId>();
  if (Failed || !I)
    return;
  const code::AttachmentKindId Kind = M.getAttachmentKind(Name);
  if (!MarkNode)
    MarkNode = M.Metadata.addTuple({M.Metadata.addConstant(number(1).V)});
  body().setAttachments(I, {code::Attachment{Kind, MarkNode}});
}

//===--- The user's calls -------------------------------------------------===//

void Builder::setFastMath(bool IsFast) { Self->IsFast = IsFast; }

void Builder::markPrecise(Value Call) {
  Self->begin("markPrecise");
  for (TypedValue Lane : Self->get(Call))
    Self->mark(Lane, spec::kDxilPreciseAttributeMDName);
}

Value forEachLane(State &S, Span<Value> Operands,
                  const std::function<TypedValue(Span<TypedValue>)> &Make) {
  std::vector<Lanes> Groups;
  size_t Count = 1;
  for (Value Operand : Operands) {
    size_t Own = Groups.emplace_back(S.get(Operand)).size();
    if (Own != 1 && Count != 1 && Own != Count)
      S.fail("one operand has {0} lanes, and another {1}", Count, Own);
    Count = std::max(Count, Own);
  }
  Lanes Results, Own(Groups.size());
  for (size_t Lane = 0; !S.Failed && Lane != Count; ++Lane) {
    for (auto [I, Group] : code::enumerate(Groups))
      Own[I] = Group[Lane % Group.size()];
    Results.push_back(Make(Own));
  }
  return S.give(Results);
}

static Value applyBinary(State &S, const char *Call, InstKind OfIntegers,
                         InstKind OfFloats, Value A, Value B) {
  if (S.beginCode(Call) && !code::isBinary(OfIntegers))
    S.fail("it takes a kind with two operands, such as InstKind::FDiv");
  return forEachLane(S, {A, B}, [&](Span<TypedValue> Own) {
    return S.infer(S.M.Types[S.M.Types.scalar(Own[0].Type)].isFloat()
                       ? OfFloats
                       : OfIntegers,
                   Own);
  });
}

Value Builder::binary(InstKind Kind, Value A, Value B) {
  return applyBinary(*Self, "binary", Kind, Kind, A, B);
}

Value Builder::add(Value A, Value B) {
  return applyBinary(*Self, "add", InstKind::Add, InstKind::FAdd, A, B);
}

Value Builder::sub(Value A, Value B) {
  return applyBinary(*Self, "sub", InstKind::Sub, InstKind::FSub, A, B);
}

Value Builder::mul(Value A, Value B) {
  return applyBinary(*Self, "mul", InstKind::Mul, InstKind::FMul, A, B);
}

Value Builder::compare(Predicate Test, Value A, Value B) {
  State &S = *Self;
  S.beginCode("compare");
  return forEachLane(S, {A, B}, [&](Span<TypedValue> Own) {
    return S.compare(Test, Own[0], Own[1]);
  });
}

Value Builder::cast(InstKind Kind, Value V, Type To) {
  State &S = *Self;
  S.beginCode("cast");
  TypeId T = S.getData(To);
  return forEachLane(
      S, {V}, [&](Span<TypedValue> Own) { return S.cast(Kind, Own[0], T); });
}

Value Builder::select(Value Condition, Value IfTrue, Value IfFalse) {
  State &S = *Self;
  S.beginCode("select");
  return forEachLane(
      S, {Condition, IfTrue, IfFalse},
      [&](Span<TypedValue> Own) { return S.infer(InstKind::Select, Own); });
}

Value Builder::extract(Value From, uint32_t Position) {
  State &S = *Self;
  S.beginCode("extract");
  return forEachLane(S, {From}, [&](Span<TypedValue> Own) {
    return S.extract(Own[0], Position);
  });
}

Value Builder::insert(Value Into, uint32_t Position, Value V) {
  State &S = *Self;
  S.beginCode("insert");
  return forEachLane(S, {Into, V}, [&](Span<TypedValue> Own) {
    if (!S.M.Types.member(Own[0].Type, Position))
      S.fail("{0} has no member {1}", S.describe(Own[0].Type), Position);
    return S.M.Types[Own[0].Type].is(TypeClass::Vector)
               ? S.infer(InstKind::InsertElement,
                         {Own[0], Own[1], S.number(Position)})
               : S.infer(InstKind::InsertValue,
                         {Own[0], Own[1], getMember(Position)});
  });
}

Value Builder::instruction(InstKind Kind, Span<Value> Operands) {
  State &S = *Self;
  S.beginCode("instruction");
  code::Instruction New(Kind, {});
  if (Kind == InstKind::CmpXchg)
    New.Order = New.FailureOrder = code::Ordering::SequentiallyConsistent;
  else if (Kind < InstKind::ExtractElement || Kind > InstKind::ShuffleVector)
    S.fail("it takes ExtractElement, InsertElement, ShuffleVector or CmpXchg; "
           "the other kinds have calls of their own");
  return forEachLane(S, Operands, [&](Span<TypedValue> Own) {
    if (Kind == InstKind::ShuffleVector && !Own.empty() &&
        !Own.back().V.is<code::ConstantId>())
      S.fail("a shuffle's mask must be a constant");
    return S.infer(New, Own);
  });
}

} // namespace dxilgen::build
