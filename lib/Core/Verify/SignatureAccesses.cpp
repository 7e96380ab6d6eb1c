// Rules for the operations that read and write signatures.

#include "Verifier.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code::verify {

using spec::InterpolationMode;
using spec::SemanticKind;
using spec::SignatureKind;

static uint32_t countVertices(spec::InputPrimitive Input) {
  using Primitive = spec::InputPrimitive;
  auto Number = uint32_t(Input);
  if (Input >= Primitive::ControlPointPatch1)
    return Number - uint32_t(Primitive::ControlPointPatch1) + 1;
  return Input == Primitive::LineWithAdjacency       ? 4
         : Input == Primitive::TriangleWithAdjacency ? 6
                                                     : Number;
}

static void checkVertex(Verifier &V, const LoadInputOp &Load,
                        const EntryPoint &Entry, const SignatureElement &E) {
  Value Vertex = Load.getGsVertexAxis();
  std::optional<uint32_t> Count;
  if (Entry.Geometry)
    Count = countVertices(Entry.Geometry->Input);
  else if (Entry.Hull)
    Count = Entry.Hull->InputControlPoints;
  else if (Entry.Domain)
    Count = Entry.Domain->InputControlPoints;
  if (!Count && !V.isUndefined(Vertex))
    V.fail(RuleID::SmOperand, Load.call(),
           "a {0} shader has one value of '{1}', so the vertex must be undef",
           getStageName(Entry.Stage), describeElement(E));
  else if (std::optional<uint32_t> N = V.getNumber(Vertex); N && *N >= *Count)
    V.fail(RuleID::InstrOperandRange, Load.call(),
           "'{0}' is read from vertex {1}, but there are {2}",
           describeElement(E), *N, *Count);
}

static void checkEvaluation(Verifier &V, const Operation &Op,
                            const SignatureElement &E) {
  const char *Name = Op.property().getName();
  if (Op.property().Code == OpCode::AttributeAtVertex) {
    if (E.Interpolation != InterpolationMode::Constant)
      V.fail(RuleID::InstrAttributeAtVertexNoInterpolation, Op.call(),
             "{0} needs the interpolation of '{1}' to be Constant, not {2}",
             Name, describeElement(E), spell(E.Interpolation));
    return;
  }
  if (E.Interpolation <= InterpolationMode::Constant)
    V.fail(RuleID::InstrEvalInterpolationMode, Op.call(),
           "{0} needs the interpolation of '{1}' to be linear, not {2}", Name,
           describeElement(E), spell(E.Interpolation));
  if (E.Kind == SemanticKind::Position)
    V.fail(RuleID::InstrCannotPullPosition, Op.call(),
           "{0} cannot evaluate the position; use LoadInput", Name);
}

static void checkElement(Verifier &V, const Operation &Op,
                         const SignatureAccess &Access, const EntryPoint &Entry,
                         bool IsEnforced) {
  if (!Access.ID || !Access.Column)
    return;
  InstId Call = Op.call();
  const char *Name = Op.property().getName();
  const Signature &Elements = Entry[Access.Kind];
  if (*Access.ID >= Elements.size())
    return V.fail(enforcedIf(IsEnforced, RuleID::InstrOpConstRange,
                             OwnRuleID::StrictOperand),
                  Call, "{0} names element {1}, but the {2} signature has {3}",
                  Name, *Access.ID, getSignatureName(Entry.Stage, Access.Kind),
                  Elements.size());
  const SignatureElement &E = Elements[*Access.ID];
  if (Access.Row && *Access.Row >= E.Rows)
    V.fail(enforcedIf(IsEnforced, RuleID::InstrOperandRange,
                      OwnRuleID::StrictOperand),
           Call, "{0} names row {1} of '{2}', which has {3}", Name, *Access.Row,
           describeElement(E), E.Rows);
  // The validator lets the column after the last pass.
  if (*Access.Column >= E.Columns)
    V.fail(enforcedIf(IsEnforced && *Access.Column > E.Columns,
                      RuleID::InstrOperandRange, OwnRuleID::StrictOperand),
           Call, "{0} names column {1} of '{2}', which has {3}", Name,
           *Access.Column, describeElement(E), E.Columns);
  if (Access.Stored && *Access.Column <= SignatureColumns)
    V.facts().Written[{Access.Kind, *Access.ID}] |= 1u << *Access.Column;
  if (Access.Stored && Entry.Stage == ShaderStage::Pixel && !Access.Row)
    V.fail(OwnRuleID::StrictOperand, Call,
           "a pixel shader must name the row of '{0}' by a constant",
           describeElement(E));
  if (Access.IsEvaluation)
    checkEvaluation(V, Op, E);
  else if (auto Load = V.match<LoadInputOp>(Call))
    checkVertex(V, *Load, Entry, E);
}

static void checkHullPhase(Verifier &V, const Operation &Op,
                           bool InPatchFunction) {
  OpCode Code = Op.property().Code;
  if (InPatchFunction
          ? Code == OpCode::StoreOutput || Code == OpCode::OutputControlPointID
          : Code == OpCode::StorePatchConstant ||
                Code == OpCode::LoadOutputControlPoint)
    V.fail(RuleID::SmOpcodeInInvalidFunction, Op.call(),
           "{0} belongs in the {1}", Op.property().getName(),
           InPatchFunction ? "hull shader's own function"
                           : "patch constant function");
}

static void checkSystemValue(Verifier &V, const Operation &Op,
                             const EntryPoint &Entry,
                             const FunctionFacts &Facts) {
  InstId Call = Op.call();
  OpCode Code = Op.property().Code;
  if (std::optional<uint32_t> Stream =
          V.getNumber(Op.findOperand(OperandRole::Stream));
      Stream && Entry.Geometry &&
      !(Entry.Geometry->StreamMask & spec::maskOf(*Stream)))
    V.fail(RuleID::InstrOperandRange, Call,
           "{0} names stream {1}, which is not in the shader's mask of "
           "streams, {2}",
           Op.property().getName(), *Stream, Entry.Geometry->StreamMask);
  if (Code == OpCode::DomainLocation) {
    uint32_t Last = getDomain(Entry) == spec::TessellatorDomain::Tri ? 2 : 1;
    if (V.getNumber(Op.operand(0)) > Last)
      V.fail(RuleID::SmDomainLocationIdxOOB, Call,
             "a location in the domain {0} has only the components 0 to {1}",
             spell(getDomain(Entry)), Last);
  }
  if (Code == OpCode::ViewID && Entry.Stage == ShaderStage::Pixel &&
      countRows(Entry.Inputs) >= SignatureRows)
    V.fail(RuleID::SmViewIDNeedsSlot, Call,
           "ViewID takes an input row, so the signature may have only {0}",
           SignatureRows - 1);
  if (Code != OpCode::Coverage && Code != OpCode::InnerCoverage)
    return;
  OpCode Other =
      Code == OpCode::Coverage ? OpCode::InnerCoverage : OpCode::Coverage;
  if (anyOf(Facts.Operations, [&](const KnownCall &Seen) {
        return Seen.Kind->Op->Code == Other;
      }))
    V.fail(RuleID::SmPSCoverageAndInnerCoverage, Call,
           "a shader may read Coverage or InnerCoverage, but not both");
}

void checkSignatureAccess(Verifier &V, const Operation &Op,
                          const CallKind &Kind) {
  const FunctionFacts &Facts = V.facts();
  std::optional<SignatureAccess> Access = SignatureAccess::match(V.M, Op);
  bool IsEnforced = !Access || Kind.Demands[0];
  if (Facts.Entries.empty())
    return V.fail(
        enforcedIf(IsEnforced, RuleID::InstrSignatureOperationNotInEntry,
                   OwnRuleID::StrictOperand),
        Op.call(),
        "{0} needs a signature, so its function must be an entry point; "
        "inline it",
        Kind.Op->getName());
  // Entry points that share a function agree on what it uses.
  const EntryPoint &Entry = *Facts.Entries[0];
  if (Kind.Op->getModels(Entry.Stage).empty())
    return;
  if (Entry.Hull)
    checkHullPhase(V, Op, Facts.IsPatchFunction);
  if (Access)
    checkElement(V, Op, *Access, Entry, IsEnforced);
  else
    checkSystemValue(V, Op, Entry, Facts);
}

void checkOutputsAreWritten(Verifier &V, const EntryPoint &Entry) {
  SignatureKind Kind =
      Entry.Hull ? SignatureKind::PatchConstOrPrim : SignatureKind::Output;
  FunctionFacts &Facts =
      V.Functions[Entry.Hull ? Entry.Hull->PatchConstantFunction
                             : Entry.Function];
  for (auto [I, E] : enumerate(Entry[Kind])) {
    uint32_t Written = Facts.Written[{Kind, I}];
    if (E.Kind == SemanticKind::Arbitrary || E.Kind == SemanticKind::Target ||
        E.Columns > SignatureColumns || Written == lowBits(E.Columns))
      continue;
    V.fail(E.Kind == SemanticKind::Position ? RuleID::SmCompletePosition
                                            : RuleID::SmUndefinedOutput,
           {Entry, &E},
           "the shader must write exactly the {0} columns of '{1}'", E.Columns,
           describeElement(E));
  }
}

} // namespace dxilgen::code::verify
