// Fills in what follows from a semantic and a type.

#include "dxilgen/Core/Module/Elements.h"
#include "dxilgen/Core/Calls/OperationSet.h"
#include "dxilgen/Core/Module/Packing.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <set>
#include <tuple>

namespace dxilgen {

using namespace code;
using spec::SemanticKind;
using spec::SignatureKind;
using Mode = spec::InterpolationMode;
using Treatment = spec::SemanticInterpretationKind;

Failure refuseElement(const SignatureElement &E, ShaderStage Stage,
                      SignatureKind Kind, std::string_view Cause) {
  return refuse(DiagID::Signature, "{0} '{1}' {2}",
                getSignatureName(Stage, Kind), describeElement(E), Cause);
}

static Mode chooseInterpolation(const SignatureElement &E,
                                const spec::SignaturePoint *Point,
                                bool IsFloat) {
  if (!Point || Point->Packing != spec::PackingKind::Vertex)
    return Mode::Undefined;
  Mode Chosen = E.Interpolation;
  if (Chosen == Mode::Undefined)
    Chosen = IsFloat && Point->Signature != SignatureKind::PatchConstOrPrim
                 ? Mode::Linear
                 : Mode::Constant;
  if (E.Kind != SemanticKind::Position)
    return Chosen;
  return Chosen == Mode::Linear           ? Mode::LinearNoperspective
         : Chosen == Mode::LinearCentroid ? Mode::LinearNoperspectiveCentroid
         : Chosen == Mode::LinearSample   ? Mode::LinearNoperspectiveSample
                                          : Chosen;
}

Fault completeElement(SignatureElement &E, ShaderTarget Target,
                      SignatureKind Kind) {
  auto Fail = [&](std::string_view Cause) {
    return refuseElement(E, Target.Stage, Kind, Cause);
  };
  std::string_view Name = E.Semantic;
  if (Name.empty() || isDigit(Name.back()))
    return Fail(
        "needs a name that does not end in a digit; the index is given apart");
  SemanticKind Named = parseSemantic(Name);
  if (Named == SemanticKind::Invalid)
    return Fail("is no system value; only those may start with SV_");
  if (Named == SemanticKind::Arbitrary && E.Kind != Named)
    return Fail("has the kind of a system value, but not its name");
  E.Kind = Named;
  const spec::SemanticTreatment *How =
      findTreatment(E.Kind, Target.Stage, Kind);
  if (!How)
    return Fail(
        format("is not allowed in {0} shaders", getStageName(Target.Stage)));
  if (Target.Model < How->Since)
    return Fail(format("needs shader model 6.{0}", How->Since.Minor));
  if (How->Treatment == Treatment::Arb)
    E.Kind = SemanticKind::Arbitrary;
  E.Semantic = std::string(getSemanticName(E));
  if (E.Kind == SemanticKind::IsFrontFace && E.Type == spec::ComponentType::I1)
    E.Type = spec::ComponentType::U32;

  const spec::ComponentFormat *Format = spec::findComponentFormat(E.Type);
  if (!Format || Format->Overload == OverloadKind::F64 ||
      Format->Overload == OverloadKind::I64)
    return Fail("must be of 16- or 32-bit numbers, or of bools");
  bool IsFloat = Format->Overload < OverloadKind::I1;
  E.Interpolation =
      chooseInterpolation(E, findPoint(Target.Stage, Kind), IsFloat);
  if (!IsFloat && E.Interpolation > Mode::Constant)
    return Fail("is an integer, which cannot be interpolated");
  return {};
}

bool isInSignature(const SignatureElement &E, ShaderStage Stage,
                   SignatureKind Kind) {
  const spec::SemanticTreatment *How = findTreatment(E.Kind, Stage, Kind);
  return !How || How->Treatment != Treatment::NotInSig;
}

bool isReadByOperation(const SignatureElement &E, ShaderStage Stage,
                       SignatureKind Kind) {
  const spec::SemanticTreatment *How = findTreatment(E.Kind, Stage, Kind);
  return How &&
         contains({Treatment::NotInSig, Treatment::Shadow}, How->Treatment);
}

Result<const OpCodeProperty *> findReadingOperation(const SignatureElement &E,
                                                    uint32_t Column) {
  const spec::SystemOperation *Row = spec::findSystemOperation(E.Kind);
  // A pixel shader never sees a primitive that was culled.
  const OpCodeProperty *Op =
      Row ? OperationSet().find(Row->Operation) : nullptr;
  if (Op && Column && Op->Operands.empty())
    return refuse(DiagID::Signature, "'{0}' has one column", E.Semantic);
  return Op;
}

/// Refuses a semantic and index that one stream has twice.
static Fault checkSemanticsDiffer(const Signature &Elements, ShaderStage Stage,
                                  SignatureKind Kind) {
  std::set<std::tuple<std::string, uint32_t, uint32_t>> Names;
  for (const SignatureElement &E : Elements)
    for (uint32_t Index : E.SemanticIndices)
      if (!Names.emplace(toUpper(E.Semantic), Index, E.Stream).second)
        return refuseElement(E, Stage, Kind,
                             format("repeats {0}{1}", E.Semantic, Index));
  return {};
}

Fault finishSignatures(EntryPoint &Entry, ShaderTarget Target) {
  for (SignatureKind Kind : SignatureKinds) {
    std::erase_if(Entry[Kind], [&](const SignatureElement &E) {
      return !isInSignature(E, Target.Stage, Kind);
    });
    for (auto [I, E] : enumerate(Entry[Kind]))
      E.ID = I;
  }
  if (Fault E = checkSignatureShapes(Entry))
    return E;
  for (SignatureKind Kind : SignatureKinds) {
    if (Fault E = checkSemanticsDiffer(Entry[Kind], Target.Stage, Kind))
      return E;
    if (Fault E = packSignature(Entry[Kind], Target, Kind))
      return E;
  }
  return {};
}

} // namespace dxilgen
