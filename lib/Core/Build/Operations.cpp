// Checks and makes the calls of DXIL's operations.

#include "State.h"
#include "dxilgen/Core/Module/Sizes.h"

namespace dxilgen::build {

static std::vector<code::Attribute> getAttributes(const OpCodeProperty &Op) {
  using Kind = code::AttributeKind;
  std::vector<code::Attribute> All;
  for (auto [Holds, Own] :
       {std::pair(Op.Memory == MemoryAccess::Arguments, Kind::ArgMemOnly),
        {Op.has(OpFlag::NoDuplicate), Kind::NoDuplicate},
        {Op.has(OpFlag::NoReturn), Kind::NoReturn},
        {true, Kind::NoUnwind},
        {Op.Memory == MemoryAccess::None, Kind::ReadNone},
        {Op.Memory == MemoryAccess::Read, Kind::ReadOnly}})
    if (Holds)
      All.push_back({Own});
  return All;
}

/// Nothing after a failure.
static FunctionId getCallee(State &S, const OpCodeProperty &Op,
                            Span<TypeId> Overloads) {
  decltype(S.Callees)::key_type Key{uint32_t(Op.Code)};
  for (auto [I, T] : code::enumerate(Overloads))
    Key[1 + I] = T.Index;
  FunctionId &Known = S.Callees[Key];
  TypeId Signature;
  if (Known || S.fail(code::checkTarget(Op, S.Target)) ||
      S.fail(S.Typing.checkOverloads(Op, Overloads, S.Target.Model)) ||
      S.fail(S.Typing.getFunctionType(Op, Overloads).moveInto(Signature)))
    return Known;
  // The operations of a class share their functions.
  std::string Name = S.Typing.getName(Op, Overloads);
  if (!S.Globals.contains(Name))
    addAttributes(S, addFunction(S, Name, Signature), getAttributes(Op));
  FunctionId Callee = S.Globals[Name].as<FunctionId>();
  if (!S.fail(S.Typing.checkDeclaration(Op, Overloads, S.M.Functions[Callee])))
    Known = Callee;
  return Known;
}

static code::OperandFacts describeOperand(const code::Module &M, TypedValue V) {
  using Facts = code::OperandFacts;
  if (std::optional<uint64_t> Number = M.findInteger(V.V))
    return {Facts::Integer, M.Types[V.Type].width(), *Number};
  return {M.is(V.V, code::ConstantKind::Undef) ? Facts::Undefined
          : M.isLiteral(V.V)                   ? Facts::OtherLiteral
                                               : Facts::Computed};
}

static TypedValue checkOperand(State &S, const OpCodeProperty &Op, size_t I,
                               TypedValue Given, TypeId Wanted) {
  if (!Given.V)
    Given = S.undef(Wanted);
  if (const code::Type &T = S.M.Types[Wanted];
      Given.Type == S.I32 && T.is(TypeClass::Integer) && T.Number <= 8)
    if (std::optional<uint32_t> Number = S.M.findWord(Given.V);
        Number && *Number <= code::lowBits(T.width()))
      Given = S.constant(Wanted, *Number);
  if (Given.Type != Wanted)
    S.fail(code::refuseOperand(Op, I,
                               format("is {0}, but must be {1}",
                                      S.describe(Given.Type),
                                      S.describe(Wanted))));
  else if (const OperandInfo &Info = Op.Operands[I]; Info.hasRules())
    if (code::OperandFacts Facts = describeOperand(S.M, Given);
        !Facts.obeys(Info))
      S.fail(code::refuseOperand(Op, I, Facts));
  return Given;
}

/// The one struct that the operations of a mesh or amplification shader take is
/// its payload.
static void notePayload(State &S, Span<TypeId> Overloads) {
  EntryPoint *Entry = S.getEntry();
  TypeId Struct =
      Overloads.empty() ? TypeId() : S.M.Types.pointee(Overloads[0]);
  if (Struct && Entry &&
      (Entry->Stage == ShaderStage::Mesh ||
       Entry->Stage == ShaderStage::Amplification))
    Entry->PayloadSize =
        code::TypeSizes(S.M.Types, S.Target.Native16Bit).getSize(Struct);
}

TypedValue State::call(OpCode Code, Span<TypedValue> Operands,
                       Span<TypeId> Given) {
  const OpCodeProperty *Op = Operations.find(Code);
  if (Failed ||
      fail(Op ? code::checkOperandCount(*Op, Operands.size())
              : code::refuseOpCode(Code)) ||
      (!Given.empty() && fail(code::checkOverloadCount(*Op, Given.size()))))
    return undef(I32);
  std::vector<TypeId> &Overloads = Spare.Overloads, &Types = Spare.Types;
  Overloads.assign(Given.begin(), Given.end());
  Overloads.resize(Op->NumOverloads);
  if (code::contains(Overloads, TypeId())) {
    Types.clear();
    for (TypedValue Operand : Operands)
      Types.push_back(Operand.Type);
    if (fail(Typing.inferOverloads(*Op, Types, Overloads)))
      return undef(I32);
  }
  FunctionId Callee = getCallee(*this, *Op, Overloads);
  if (!Callee)
    return undef(I32);

  TypeId Signature = M.Types.pointee(M.Functions[Callee].Type);
  Lanes &All = Spare.Arguments;
  All.assign({number(uint32_t(Code))});
  for (auto [I, Operand] : code::enumerate(Operands))
    All.push_back(checkOperand(*this, *Op, I, Operand,
                               M.Types.elements(Signature)[I + 2]));
  All.push_back({Callee, {}});
  WaveCalls += Op->has(OpFlag::Wave);
  notePayload(*this, Overloads);
  return append({InstKind::Call, M.Types.elements(Signature)[0]}, All);
}

TypedValue State::getRecord(OpCode Op, unsigned Operand,
                            Span<uint32_t> Fields) {
  TypeId T;
  if (fail(Typing.resolve(getOpCodeProperty(Op)->getOperandType(Operand), {})
               .moveInto(T)))
    return undef(I32);
  std::vector<code::Value> Parts;
  for (auto [I, Field] : code::enumerate(Fields))
    Parts.push_back(constant(M.Types.member(T, I), Field).V);
  return {M.Constants.getAggregate(M.Types, T, Parts), T};
}

Value Builder::call(OpCode Code, Span<Value> Operands, Span<Type> Overloads) {
  State &S = *Self;
  const OpCodeProperty *Op = S.Operations.find(Code);
  S.beginCode(Op ? Op->getName() : "call");
  std::vector<TypeId> Types;
  for (Type T : Overloads)
    Types.push_back(T ? S.get(T) : TypeId());
  if (Op && Operands.size() == Op->Operands.size() &&
      code::isElementwise(*Op) && code::allOf(Operands, &Value::Id))
    return forEachLane(S, Operands, [&](Span<TypedValue> Own) {
      return S.call(Code, Own, Types);
    });

  Lanes All;
  for (Value Operand : Operands) {
    Lanes Group = Operand ? S.get(Operand) : Lanes(1);
    if (Op && Group.size() > 1 && All.size() < Op->Operands.size())
      S.fail(code::checkRoomForLanes(*Op, All.size(), Group.size()));
    code::append(All, Group);
  }
  return S.give(S.call(Code, All, Types));
}

void Builder::syncGroup() {
  using Mode = spec::BarrierMode;
  Self->beginCode("syncGroup");
  Self->call(OpCode::Barrier, {Self->number(valueOf(Mode::SyncThreadGroup) |
                                            valueOf(Mode::TGSMFence))});
}

} // namespace dxilgen::build
