// Rules for the calls of operations: opcodes, declarations and operands.

#include "IR/Internal.h"
#include "Verifier.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;

static const char *getOverloadRule(const OpCodeProperty &Op, Type *Overload) {
  if (Op.Class == OpCodeClass::IsSpecialFloat && Overload->isHalfTy())
    return "Sm.IsSpecialFloat";
  bool IsWide = Overload->isDoubleTy() || Overload->isIntegerTy(64);
  if (IsWide &&
      (Op.Code == OpCode::RawBufferLoad || Op.Code == OpCode::RawBufferStore))
    return "Sm.64bitRawBufferLoadStore";
  return "Instr.Oload";
}

/// False if the operands cannot be trusted to be the operation's.
static bool checkCallee(Verifier &V, const OpCodeProperty &Op,
                        const CallInst &Call, CallKind &Kind) {
  const Function &Callee = *Call.getCalledFunction();
  ShaderTarget Target = V.Info.Target;
  if (!Op.Models.contains(Target.Model) ||
      (V.Info.isLibrary() && Op.has(OpFlag::NotInLibraries)))
    return !V.note(Op.has(OpFlag::Experimental)
                       ? "Instr.ExpDXILOpCodeRequiresExpSM"
                       : "Sm.Opcode",
                   Call, checkTarget(Op, Target));
  Expected<OverloadList> Overloads = checkDeclaration(Op, Callee, Target);
  if (!Overloads) {
    const char *Rule = "Instr.CallOload";
    StringRef Class =
        Callee.getName().drop_front(strlen("dx.op.")).split('.').first;
    if (Class != Op.getClassName())
      Rule = "Instr.IllegalDXILOpFunction";
    else if (auto Given = expectedToOptional(getOverloads(Op, Callee));
             Given && !Given->empty() && Given->front() &&
             errorToBool(checkOverloads(Op, *Given, Target.Model)))
      Rule = getOverloadRule(Op, Given->front());
    return !V.note(Rule, Call, Overloads.takeError());
  }
  for (Type *T : *Overloads)
    if (auto *Pointer = dyn_cast<TypedPointerType>(T))
      Kind.Pointee = Pointer->getElementType();
    else if (T->isVectorTy())
      checkType(V, T, Call);
  // These attributes would let a pass delete the calls.
  if (Op.Memory == MemoryAccess::Any && Callee.getReturnType()->isVoidTy() &&
      Callee.onlyReadsMemory())
    V.note("", Call, checkAttributes(Op, Callee));
  return true;
}

static void classify(Verifier &V, const CallInst &Call, OpCode Code,
                     CallKind &Kind) {
  const OpCodeProperty *Op = V.Table.find(Code);
  if (!Op)
    V.note(isReservedOpCode(Code) ? "Instr.OpCodeReserved"
                                  : "Instr.IllegalDXILOpCode",
           Call, V.Table.lookUp(Code).takeError());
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
      is_contained({OpCode::DomainLocation, OpCode::OutputControlPointID,
                    OpCode::Coverage, OpCode::InnerCoverage, OpCode::ViewID},
                   Code);
  auto Implies = [&](spec::ShaderFlagBit Bit) {
    return any_of(Op->ImpliedFlags, [&](const ImpliedFlag &Flag) {
      return Flag.Bit == spec::valueOf(Bit);
    });
  };
  Kind.UsesDerivatives = Implies(spec::ShaderFlagBit::UsesDerivatives);
  Kind.RequiresGroup = Implies(spec::ShaderFlagBit::RequiresGroup);
}

/// False if an operand that must be a constant is none.
static bool checkDemand(Verifier &V, const Operation &Op, unsigned I,
                        const spec::OperandDemand &Demand) {
  const Value *Operand = Op.operand(I);
  auto Fail = [&](const char *Rule, const Twine &Problem) {
    V.note(Rule, *Op.call(), operandError(Op.property(), I, Problem));
  };
  if (*Demand.ConstantRule && !isLiteral(*Operand)) {
    Fail(Demand.ConstantRule, "must be a constant");
    return false;
  }
  if (*Demand.DefinedRule && isUndefined(Operand))
    Fail(Demand.DefinedRule, "is undefined, but needs a value");
  std::optional<uint32_t> N = getNumber(Operand);
  if (N && Demand.Bound && *N >= Demand.Bound)
    Fail("Instr.OperandRange", "is " + Twine(*N) + ", but must be from 0 to " +
                                   Twine(Demand.Bound - 1));
  if (N && Demand.Multiple && *N % Demand.Multiple)
    Fail("Instr.ParamMultiple", "is " + Twine(*N) +
                                    ", but must be a multiple of " +
                                    Twine(Demand.Multiple));
  return true;
}

/// Handles and their like have no value unless an operation made them.
static void checkObject(Verifier &V, const Operation &Op, unsigned I) {
  const Value *Operand = Op.operand(I);
  StringRef Name = getStructName(Operand->getType());
  // These only pass a handle on, and it may never be used.
  if (!isa<Constant>(Operand) || Op.property().Operands[I].IsConstant ||
      is_contained({OpCode::AnnotateHandle, OpCode::AnnotateNodeHandle,
                    OpCode::AnnotateNodeRecordHandle,
                    OpCode::CreateHandleForLib},
                   Op.property().Code))
    return;
  V.note(Name == "dx.types.HitObject" ? "Instr.UndefHitObject"
                                      : "Instr.NoReadingUninitialized",
         *Op.call(),
         operandError(Op.property(), I,
                      "has no value; it must come from another operation"));
}

/// The validator takes any constant but an infinity.
static void checkDomain(Verifier &V, const Operation &Op) {
  auto *Constant = dyn_cast<ConstantFP>(Op.operand(0));
  if (!Constant || !Constant->isInfinity())
    return;
  const OpCodeProperty &Property = Op.property();
  if (const char *Rule =
          Property.Code == OpCode::Asin      ? "Instr.NoIndefiniteAsin"
          : Property.Code == OpCode::Acos    ? "Instr.NoIndefiniteAcos"
          : Property.Code == OpCode::Log     ? "Instr.NoIndefiniteLog"
          : Property.has(OpFlag::Derivative) ? "Instr.NoIndefiniteDsxy"
                                             : nullptr)
    V.fail(Rule, *Op.call(),
           "{0} is given an infinite constant, but needs a finite one",
           Property.getName());
}

static void checkRayQueryFlags(Verifier &V, const Operation &Op) {
  constexpr uint32_t Force = spec::valueOf(spec::RayFlag::ForceOMM2State);
  constexpr uint32_t Allow =
      spec::valueOf(spec::RayQueryFlag::AllowOpacityMicromaps);
  if (*getNumber(Op.operand(0)) & Force && !(*getNumber(Op.operand(1)) & Allow))
    V.fail("Decl.AllowOpacityMicromapsExpectedGivenForceOMM2State", *Op.call(),
           "a query with the ray flag ForceOMM2State needs the query flag "
           "AllowOpacityMicromaps");
}

static void checkReorderHint(Verifier &V, const Operation &Op) {
  if (getNumber(Op.operand(2)) != 0u && isUndefined(Op.operand(1)))
    V.fail("Instr.MayReorderThreadUndefCoherenceHintParam", *Op.call(),
           "MaybeReorderThread needs a coherence hint, unless it has 0 bits");
}

/// The results that are several values can only be taken apart.
static void checkResultUsers(Verifier &V, const Operation &Op) {
  TypeKind Result = Op.property().getResultType().Kind;
  if (Result != TypeKind::ResRet && Result != TypeKind::CBufRet)
    return;
  for (const User *U : Op.call()->users())
    if (!isa<ExtractValueInst>(U))
      V.warn(*cast<Instruction>(U),
             "the result of {0} is used whole; extract its fields",
             Op.property().getName());
}

static void checkStatus(Verifier &V, const Operation &Op) {
  auto *Field = dyn_cast<ExtractValueInst>(Op.operand(0));
  Type *From = Field ? Field->getAggregateOperand()->getType() : nullptr;
  if (!From || !getStructName(From).starts_with("dx.types.ResRet.") ||
      Field->getIndices()[0] + 1 != From->getStructNumElements())
    V.fail(
        "Instr.CheckAccessFullyMapped", *Op.call(),
        "CheckAccessFullyMapped takes only the status of a load or a sample");
}

static void checkByRules(Verifier &V, const Operation &Op, const CallKind &Kind,
                         FunctionFacts &Facts) {
  const OpCodeProperty &Property = Op.property();
  bool HasConstants = true,
       HasMatrix = V.Matrices.contains(Op.call()->getType());
  for (unsigned I = 0; I != Property.Operands.size(); ++I) {
    Type *T = Op.operand(I)->getType();
    if (T->isStructTy()) {
      checkObject(V, Op, I);
      HasMatrix |= V.Matrices.contains(T);
    }
    if (Kind.Demands[I])
      HasConstants &= checkDemand(V, Op, I, *Kind.Demands[I]);
  }
  if (!HasConstants)
    return;
  if (Op.call()->getType()->isStructTy()) {
    checkResultUsers(V, Op);
    checkHandleCreation(V, Op);
  }
  checkAccess(V, Op, Kind);
  if (Kind.UsesSignature)
    checkSignatureAccess(V, Op, Kind, Facts);
  if (Property.has(OpFlag::Barrier))
    checkBarrier(V, Op, Facts);
  if (HasMatrix)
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
    return Facts.Ordered.push_back(Op.call());
  default:
    return;
  }
}

void verify::checkOperation(Verifier &V, const CallInst &Call,
                            FunctionFacts &Facts) {
  const Function *Callee = Call.getCalledFunction();
  std::optional<Operation> Op = OperationView::match(Call, V.Table);
  std::optional<OpCode> Code = Op ? Op->property().Code : getOpCode(Call);
  if (!Code) {
    V.note("Instr.OpConst", Call,
           diagnose(DiagID::OpUnknown, "the opcode in a call of '" +
                                           Callee->getName() +
                                           "' is not an i32 constant"));
    return;
  }
  auto [Known, IsNew] = V.Kinds.try_emplace({Callee, uint32_t(*Code)});
  CallKind &Kind = Known->second;
  if (IsNew)
    classify(V, Call, *Code, Kind);
  if (!Kind.Op)
    return;
  if (std::exchange(Kind.LastCaller, Call.getFunction()) != Call.getFunction())
    Facts.Operations.push_back(&Call);
  if (Kind.UsesDerivatives && !Facts.Derivative)
    Facts.Derivative = &Call;
  if (Kind.RequiresGroup && !Facts.GroupOperation)
    Facts.GroupOperation = &Call;

  // The tables forbid more than the validator does. It has no say on a user's
  // own operations.
  Error ByTables = checkOperandValues(*Kind.Op, Call);
  uint64_t Before = V.countFaults();
  if (!ByTables || !V.Options.IsLowered)
    checkByRules(V, *Op, Kind, Facts);
  if (V.countFaults() != Before)
    consumeError(std::move(ByTables));
  else if (ByTables)
    V.note(getOpCodeProperty(*Code) || V.Options.IsLowered
               ? ""
               : "Instr.OperandRange",
           Call, std::move(ByTables));
}
