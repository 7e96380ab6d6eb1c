// Fills in what follows from a semantic and a type.

#include "Elements.h"
#include "Signatures.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using spec::SemanticKind;
using spec::SignatureKind;
using Mode = spec::InterpolationMode;
using Treatment = spec::SemanticInterpretationKind;

Error dxilgen::refuseElement(const SignatureElement &E, ShaderStage Stage,
                             SignatureKind Kind, const Twine &Cause) {
  return diagnose(DiagID::Signature, Twine(getSignatureName(Stage, Kind)) +
                                         " '" + describeElement(E) + "' " +
                                         Cause);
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

Error dxilgen::completeElement(SignatureElement &E, ShaderTarget Target,
                               SignatureKind Kind) {
  auto Fail = [&](const Twine &Cause) {
    return refuseElement(E, Target.Stage, Kind, Cause);
  };
  StringRef Name = E.Semantic;
  if (Name.empty() || isDigit(Name.back()))
    return Fail(
        "needs a name that does not end in a digit; the index is given apart");
  if (Name.starts_with_insensitive("SV_")) {
    const auto *Known = find_if(spec::getSemantics(), [&](auto &S) {
      return Name.equals_insensitive(S.Name);
    });
    if (Known == spec::getSemantics().end())
      return Fail("is no system value; only those may start with SV_");
    E.Kind = Known->Kind;
  } else if (E.Kind != SemanticKind::Arbitrary) {
    return Fail("has the kind of a system value, but not its name");
  }
  const spec::SemanticTreatment *How =
      findTreatment(E.Kind, Target.Stage, Kind);
  if (!How)
    return Fail(
        formatv("is not allowed in {0} shaders", getStageName(Target.Stage)));
  if (Target.Model < How->Since)
    return Fail(formatv("needs shader model 6.{0}", +How->Since.Minor));
  if (How->Treatment == Treatment::Arb)
    E.Kind = SemanticKind::Arbitrary;
  E.Semantic = getSemanticName(E).str();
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
  return Error::success();
}

Error dxilgen::checkSemanticsDiffer(const Signature &Elements,
                                    ShaderStage Stage, SignatureKind Kind) {
  StringSet<> Names;
  for (const SignatureElement &E : Elements)
    for (uint32_t Index : E.SemanticIndices)
      if (!Names
               .insert(formatv("{0} {1} {2}", StringRef(E.Semantic).upper(),
                               Index, E.Stream)
                           .str())
               .second)
        return refuseElement(E, Stage, Kind,
                             formatv("repeats {0}{1}", E.Semantic, Index));
  return Error::success();
}
