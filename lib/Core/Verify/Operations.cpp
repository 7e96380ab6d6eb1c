// Rules for the calls of operations: opcodes, declarations and operands.

#include "Verifier.h"
#include <cmath>

namespace dxilgen::code::verify {

static RuleID getOverloadRule(const OpCodeProperty &Op, const Type &Overload) {
  if (Op.Class == OpCodeClass::IsSpecialFloat && Overload.is(TypeClass::Half))
    return RuleID::SmIsSpecialFloat;
  if (Overload.width() == 64 &&
      (Op.Code == OpCode::RawBufferLoad || Op.Code == OpCode::RawBufferStore))
    return RuleID::Sm64bitRawBufferLoadStore;
  return RuleID::InstrOload;
}

/// These attributes would let a pass delete the calls.
static void checkEffects(Verifier &V, const OpCodeProperty &Op,
                         const Function &Callee, InstId Call) {
  const AttributeGroup *Group =
      V.M.findAttributes(Callee.Attributes, AttributeGroup::OfFunction);
  if (Op.Memory != MemoryAccess::Any ||
      V.code()[Call].Type != TypeTable::Void || !Group)
    return;
  if (anyOf(Group->Attributes, [](const Attribute &A) {
        return A.Kind == AttributeKind::ReadNone ||
               A.Kind == AttributeKind::ReadOnly;
      }))
    V.note(OwnRuleID::StrictAttributes, Call,
           refuse(DiagID::OpDeclaration,
                  "{0} has effects, but the attributes of @{1} say that it "
                  "writes no memory",
                  Op.getName(), Callee.Name));
}

/// False if the operands cannot be trusted to be the operation's.
static bool checkCallee(Verifier &V, const OpCodeProperty &Op, InstId Call,
                        CallKind &Kind) {
  const Function &Callee = V.M.Functions[findCallee(V.code(), Call)];
  ShaderTarget Target{V.model(), V.Info.Target.Stage};
  if (!Op.Models.contains(Target.Model) ||
      (V.Info.isLibrary() && Op.has(OpFlag::NotInLibraries)))
    return !V.note(Op.has(OpFlag::Experimental)
                       ? RuleID::InstrExpDXILOpCodeRequiresExpSM
                       : RuleID::SmOpcode,
                   Call, checkTarget(Op, Target));
  bool IsOfClass =
      takeUntil(std::string_view(Callee.Name).substr(OperationPrefix.size()),
                '.') == Op.getClassName();
  auto Fail = [&](RuleID Broken, Fault Found) {
    return V.note(IsOfClass ? Broken : RuleID::InstrIllegalDXILOpFunction, Call,
                  std::move(Found));
  };
  std::vector<TypeId> Overloads;
  if (Fail(RuleID::InstrCallOload,
           V.Typing.getOverloads(Op, Callee).moveInto(Overloads)) ||
      (!Overloads.empty() &&
       Fail(getOverloadRule(Op, V.Types[Overloads[0]]),
            V.Typing.checkOverloads(Op, Overloads, Target.Model))) ||
      Fail(RuleID::InstrCallOload,
           V.Typing.checkDeclaration(Op, Overloads, Callee)))
    return false;
  for (TypeId T : Overloads)
    if (V.Types.pointee(T))
      Kind.Pointee = V.Types.pointee(T);
    else if (V.Types[T].is(TypeClass::Vector) && !V.Options.OnlyCalls)
      checkType(V, T, Call);
  checkEffects(V, Op, Callee, Call);
  return true;
}

static void classify(Verifier &V, InstId Call, OpCode Code, CallKind &Kind) {
  const OpCodeProperty *Op = V.S.Operations.find(Code);
  if (!Op)
    V.note(isReservedOpCode(Code) ? RuleID::InstrOpCodeReserved
                                  : RuleID::InstrIllegalDXILOpCode,
           Call, refuseOpCode(Code));
  if (!Op || !checkCallee(V, *Op, Call, Kind))
    return;
  Kind.Op = Op;
  Kind.Access = spec::findAccessDemand(spec::OpCode(Code));
  const auto *Any = spec::findOperandDemand(spec::OpCode(Code), "*");
  for (auto [I, Operand] : enumerate(Op->Operands)) {
    if (Operand.Access != ResourceAccess::None)
      Kind.Handles.push_back(I);
    if (Operand.Role == OperandRole::Coordinate)
      Kind.Coordinates.push_back(I);
    if (Operand.Role == OperandRole::Offset)
      Kind.Offsets.push_back(I);
    if (Op->getOperandType(I).Kind == TypeKind::Overload)
      Kind.Values.push_back(I);
    const auto *Own = spec::findOperandDemand(spec::OpCode(Code), Operand.Name);
    Kind.Demands.push_back(Own ? Own : Any);
    Kind.UsesSignature |= Operand.Role == OperandRole::Column ||
                          Operand.Role == OperandRole::Stream;
  }
  Kind.UsesSignature |=
      contains({OpCode::DomainLocation, OpCode::OutputControlPointID,
                OpCode::Coverage, OpCode::InnerCoverage, OpCode::ViewID},
               Code);
  auto Implies = [&](spec::ShaderFlagBit Bit) {
    return anyOf(Op->ImpliedFlags, [&](const ImpliedFlag &Flag) {
      return Flag.Bit == spec::valueOf(Bit);
    });
  };
  Kind.UsesDerivatives = Implies(spec::ShaderFlagBit::UsesDerivatives);
  Kind.RequiresGroup = Implies(spec::ShaderFlagBit::RequiresGroup);
}

/// False if an operand that must be a constant is none.
static bool checkDemand(Verifier &V, const Operation &Op, unsigned I,
                        const spec::OperandDemand &Demand) {
  Value Operand = Op.operand(I);
  auto Fail = [&](Rule Broken, std::string_view Problem) {
    V.note(Broken, Op.call(), refuseOperand(Op.property(), I, Problem));
  };
  if (*Demand.ConstantRule && !V.M.isLiteral(Operand) &&
      !(Demand.TakesUndefined && V.isUndefined(Operand))) {
    Fail(Rule::demanded(Demand.ConstantRule), "must be a constant");
    return false;
  }
  if (*Demand.DefinedRule && V.isUndefined(Operand))
    Fail(Rule::demanded(Demand.DefinedRule), "is undefined, but needs a value");
  std::optional<uint32_t> N = V.getNumber(Operand);
  if (N && Demand.Bound && *N >= Demand.Bound)
    Fail(RuleID::InstrOperandRange,
         format("is {0}, but must be from 0 to {1}", *N, Demand.Bound - 1));
  if (N && Demand.Multiple && *N % Demand.Multiple)
    Fail(RuleID::InstrParamMultiple,
         format("is {0}, but must be a multiple of {1}", *N, Demand.Multiple));
  return true;
}

/// Handles and their like have no value unless an operation made them.
static void checkObject(Verifier &V, const Operation &Op, unsigned I) {
  Value Operand = Op.operand(I);
  std::string_view Name = V.Types.name(V.typeOf(Operand));
  // These only pass a handle on, and it may never be used.
  if (!V.M.isConstant(Operand) || Op.property().Operands[I].IsConstant ||
      contains({OpCode::AnnotateHandle, OpCode::AnnotateNodeHandle,
                OpCode::AnnotateNodeRecordHandle, OpCode::CreateHandleForLib},
               Op.property().Code))
    return;
  V.note(Name == "dx.types.HitObject" ? RuleID::InstrUndefHitObject
                                      : RuleID::InstrNoReadingUninitialized,
         Op.call(),
         refuseOperand(Op.property(), I,
                       "has no value; it must come from another operation"));
}

/// The validator takes any constant but an infinity.
static void checkDomain(Verifier &V, const Operation &Op) {
  if (!std::isinf(V.M.findReal(Op.operand(0)).value_or(0)))
    return;
  const OpCodeProperty &Property = Op.property();
  if (Property.has(OpFlag::Derivative) ||
      contains({OpCode::Asin, OpCode::Acos, OpCode::Log}, Property.Code))
    V.fail(Property.Code == OpCode::Asin   ? RuleID::InstrNoIndefiniteAsin
           : Property.Code == OpCode::Acos ? RuleID::InstrNoIndefiniteAcos
           : Property.Code == OpCode::Log  ? RuleID::InstrNoIndefiniteLog
                                           : RuleID::InstrNoIndefiniteDsxy,
           Op.call(),
           "{0} is given an infinite constant, but needs a finite one",
           Property.getName());
}

static void checkRayQueryFlags(Verifier &V, const Operation &Op) {
  constexpr uint32_t Force = spec::valueOf(spec::RayFlag::ForceOMM2State);
  constexpr uint32_t Allow =
      spec::valueOf(spec::RayQueryFlag::AllowOpacityMicromaps);
  if (*V.getNumber(Op.operand(0)) & Force &&
      !(*V.getNumber(Op.operand(1)) & Allow))
    V.fail(RuleID::DeclAllowOpacityMicromapsExpectedGivenForceOMM2State,
           Op.call(),
           "a query with the ray flag ForceOMM2State needs the query flag "
           "AllowOpacityMicromaps");
}

static void checkReorderHint(Verifier &V, const Operation &Op) {
  if (V.getNumber(Op.operand(2)) != 0u && V.isUndefined(Op.operand(1)))
    V.fail(RuleID::InstrMayReorderThreadUndefCoherenceHintParam, Op.call(),
           "MaybeReorderThread needs a coherence hint, unless it has 0 bits");
}

static bool isStatus(Verifier &V, Value Given) {
  if (!V.is(Given, InstKind::ExtractValue))
    return false;
  Span<Value> Operands = V.code().operands(Given.as<InstId>());
  TypeId From = V.typeOf(Operands[0]);
  return V.Types.name(From).starts_with("dx.types.ResRet.") &&
         Operands[1].index() + 1 == V.Types.countMembers(From);
}

static void checkStatus(Verifier &V, const Operation &Op) {
  if (!isStatus(V, Op.operand(0)))
    V.fail(
        RuleID::InstrCheckAccessFullyMapped, Op.call(),
        "CheckAccessFullyMapped takes only the status of a load or a sample");
}

static void checkByRules(Verifier &V, const Operation &Op,
                         const CallKind &Kind) {
  const OpCodeProperty &Property = Op.property();
  bool HasConstants = true;
  for (unsigned I = 0; I != Property.Operands.size(); ++I) {
    if (V.Types[V.typeOf(Op.operand(I))].is(TypeClass::Struct))
      checkObject(V, Op, I);
    if (Kind.Demands[I])
      HasConstants &= checkDemand(V, Op, I, *Kind.Demands[I]);
  }
  if (!HasConstants)
    return;
  if (Property.getResultType().Kind == TypeKind::Struct)
    checkHandleCreation(V, Op);
  checkAccess(V, Op, Kind);
  if (Kind.UsesSignature)
    checkSignatureAccess(V, Op, Kind);
  if (Property.has(OpFlag::Barrier))
    checkBarrier(V, Op, Kind);
  if (!V.Matrices.empty())
    checkMatrices(V, Op);
  if (Property.Operands.size() == 1)
    checkDomain(V, Op);

  switch (Property.Code) {
  case OpCode::AllocateRayQuery2:
    return checkRayQueryFlags(V, Op);
  case OpCode::MaybeReorderThread:
    return checkReorderHint(V, Op);
  case OpCode::CheckAccessFullyMapped:
    return checkStatus(V, Op);
  case OpCode::SetMeshOutputCounts:
  case OpCode::StoreVertexOutput:
  case OpCode::StorePrimitiveOutput:
  case OpCode::EmitIndices:
  case OpCode::GetMeshPayload:
  case OpCode::DispatchMesh:
  case OpCode::OutputComplete:
    return V.facts().Ordered.push_back({{V.Current, Op.call()}, &Kind});
  default:
    return;
  }
}

static OperandFacts describeOperand(Verifier &V, Value Operand) {
  if (std::optional<uint64_t> Number = V.M.findInteger(Operand))
    return {OperandFacts::Integer, V.Types[V.typeOf(Operand)].width(), *Number};
  if (!Operand.is<InstId>())
    return {V.isUndefined(Operand)   ? OperandFacts::Undefined
            : V.M.isLiteral(Operand) ? OperandFacts::OtherLiteral
                                     : OperandFacts::Computed};
  HandleFacts Handle = V.Types[V.typeOf(Operand)].is(TypeClass::Struct)
                           ? V.Handles.trace(V.Current, Operand)
                           : HandleFacts();
  return {OperandFacts::Computed, 0, 0, Handle.Class, Handle.Kind};
}

static Fault checkByTables(Verifier &V, const Operation &Op) {
  for (auto [I, Info] : enumerate(Op.property().Operands))
    if (Info.hasRules())
      if (OperandFacts Given = describeOperand(V, Op.operand(I));
          !Given.obeys(Info))
        return refuseOperand(Op.property(), I, Given);
  return {};
}

void checkOperation(Verifier &V, InstId Call) {
  FunctionId Callee = findCallee(V.code(), Call);
  std::optional<OpCode> Code = getOpCode(V.M, V.code(), Call);
  if (!Code) {
    V.note(RuleID::InstrOpConst, Call,
           refuseMissingOpCode(V.M.Functions[Callee].Name));
    return;
  }
  auto [Known, IsNew] =
      V.Kinds.try_emplace(uint64_t(Callee.Index) << 32 | uint32_t(*Code));
  CallKind &Kind = Known->second;
  if (IsNew)
    classify(V, Call, *Code, Kind);
  std::optional<Operation> Op =
      Kind.Op ? V.S.match(V.M.Functions[V.Current], Call) : std::nullopt;
  if (!Op)
    return;
  FunctionFacts &Facts = V.facts();
  const KnownCall Own{{V.Current, Call}, &Kind};
  if (std::exchange(Kind.LastCaller, V.Current) != V.Current)
    Facts.Operations.push_back(Own);
  if (Kind.UsesDerivatives && !Facts.Derivative)
    Facts.Derivative = Own;
  if (Kind.RequiresGroup && !Facts.GroupOperation)
    Facts.GroupOperation = Own;

  // The tables forbid more than the validator does. It has no say on a user's
  // own operations.
  Fault ByTables = checkByTables(V, *Op);
  uint64_t Before = V.countFaults();
  if (!V.Options.OnlyCalls && !(ByTables && V.Options.IsLowered))
    checkByRules(V, *Op, Kind);
  if (ByTables && V.countFaults() == Before)
    V.note(enforcedIf(!getOpCodeProperty(*Code), RuleID::InstrOperandRange,
                      OwnRuleID::StrictOperand),
           Call, std::move(ByTables));
}

} // namespace dxilgen::code::verify
