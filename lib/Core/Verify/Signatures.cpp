// Rules for the elements of signatures: their names, types and interpolation.

#include "dxilgen/Core/Module/Signatures.h"
#include "Verifier.h"
#include <tuple>

namespace dxilgen::code::verify {

using spec::InterpolationMode;
using spec::maskOf;
using spec::SemanticKind;
using spec::SigPointKind;
using Treatment = spec::SemanticInterpretationKind;

namespace {

class ElementChecker {
public:
  ElementChecker(Verifier &V, const EntryPoint &Entry,
                 const spec::SignaturePoint &Point, const SignatureElement &E)
      : V(V), Entry(Entry), Point(Point), E(E),
        Row(findTreatment(E.Kind, Entry.Stage, Point.Signature)) {}

  /// The format goes on from the element's name.
  template <typename... Values>
  void fail(Rule Broken, const char *Format, const Values &...Arguments) {
    V.fail(Broken, {Entry, &E}, "{0} '{1}' {2}",
           getSignatureName(Entry.Stage, Point.Signature), describeElement(E),
           format(Format, Arguments...));
  }

  void checkSemantic();
  void checkType();
  void checkInterpolation();
  void checkIndices();

private:
  Verifier &V;
  const EntryPoint &Entry;
  const spec::SignaturePoint &Point;
  const SignatureElement &E;
  /// Null if the semantic has no place here.
  const spec::SemanticTreatment *Row;
};

} // namespace

void ElementChecker::checkSemantic() {
  constexpr size_t MaxLength = 64;
  if (E.Semantic.empty() || E.Semantic.size() > MaxLength)
    fail(RuleID::MetaSemanticLen,
         "has a name of {0} characters, but needs 1 to {1}", E.Semantic.size(),
         MaxLength);
  if (E.Kind >= SemanticKind::Invalid)
    return fail(RuleID::MetaSemaKindValid,
                "has the kind {0}, but the last is {1}", uint32_t(E.Kind),
                uint32_t(SemanticKind::Invalid) - 1);
  SemanticKind Named = parseSemantic(E.Semantic);
  // The validator goes by the kind alone. Where a system value has no meaning,
  // it passes for a user's.
  const auto *ByName = spec::findSemanticTreatment(Named, Point.Point);
  if (Named != E.Kind && (!ByName || ByName->Treatment != Treatment::Arb ||
                          E.Kind != SemanticKind::Arbitrary))
    fail(OwnRuleID::MetaSemaKindMatchesName,
         "has the kind {0}, but its name calls for {1}", spell(E.Kind),
         spell(Named));

  if (!Row || Row->Treatment == Treatment::NotInSig ||
      Row->Treatment == Treatment::NA) {
    if (Point.Point == SigPointKind::PSOut)
      fail(RuleID::SmPSOutputSemantic,
           "is none of a pixel shader's: a target, the "
           "depth, the coverage or the stencil reference");
    else
      fail(RuleID::SmSemantic, "cannot be in this signature of a {0} shader{1}",
           getStageName(Entry.Stage),
           Row ? "; an operation gives its value" : "");
  } else if (V.Info.Target.Model < Row->Since) {
    fail(RuleID::SmSemantic, "needs shader model 6.{0}", Row->Since.Minor);
  } else if (Row->Treatment == Treatment::NotPacked ||
             Row->Treatment == Treatment::Shadow) {
    if (E.hasRegister())
      fail(RuleID::MetaSemanticShouldNotBeAllocated,
           "takes no register, so its row and column must be -1");
  } else if (!E.hasRegister()) {
    fail(RuleID::MetaSemanticShouldBeAllocated, "needs a row and a column");
  }
}

void ElementChecker::checkType() {
  using Type = spec::ComponentType;
  if (E.Type < Type::I1 || E.Type > Type::PackedU8x32)
    return fail(RuleID::MetaSignatureCompType,
                "has the component type {0}, but needs a boolean, integer or "
                "float type",
                spell(E.Type));
  const spec::SemanticDemand *Demand = Row && Row->Treatment == Treatment::Arb
                                           ? nullptr
                                           : spec::findSemanticDemand(E.Kind);
  if (Demand && !(Demand->Types & maskOf(E.Type)))
    fail(RuleID::MetaSemanticCompType,
         "has the component type {0}, but needs {1}", spell(E.Type),
         listCases<Type>(Demand->Types));
  if (Demand && Demand->Columns && E.Columns != Demand->Columns)
    fail(RuleID::MetaSemanticCompType, "has {0} columns, but needs {1}",
         E.Columns, Demand->Columns);
  if (E.Kind == SemanticKind::Barycentrics && E.Columns != 3)
    fail(RuleID::MetaBarycentricsFloat3, "has {0} columns, but needs 3",
         E.Columns);
  bool IsFloat =
      contains({OverloadKind::F16, OverloadKind::F32, OverloadKind::F64},
               spec::findComponentFormat(E.Type)->Overload);
  if (!IsFloat && E.Interpolation > InterpolationMode::Constant)
    fail(RuleID::MetaIntegerInterpMode,
         "is an integer, so its interpolation must be Constant, not {0}",
         spell(E.Interpolation));
}

void ElementChecker::checkInterpolation() {
  InterpolationMode Mode = E.Interpolation;
  if (Mode >= InterpolationMode::Invalid)
    fail(RuleID::MetaInterpModeValid,
         "has the interpolation mode {0}, but the last is {1}", uint32_t(Mode),
         uint32_t(InterpolationMode::Invalid) - 1);
  else if (Point.Packing != spec::PackingKind::Vertex &&
           Mode != InterpolationMode::Undefined)
    fail(RuleID::SmNoInterpMode,
         "is never interpolated, so its mode must be Undefined, not {0}",
         spell(Mode));
  else if (Point.Point == SigPointKind::MSPOut &&
           Mode != InterpolationMode::Constant)
    fail(RuleID::SmConstantInterpMode,
         "is the same across its primitive, so its mode must be Constant, not "
         "{0}",
         spell(Mode));
  else if (E.Kind == SemanticKind::Barycentrics &&
           Mode <= InterpolationMode::Constant)
    fail(RuleID::MetaBarycentricsInterpolation,
         "needs a linear interpolation mode, not {0}", spell(Mode));
}

void ElementChecker::checkIndices() {
  uint32_t NumAllowed = Point.Point == SigPointKind::GSOut ? NumStreams : 1;
  if (E.Stream >= NumAllowed)
    fail(RuleID::SmStreamIndexRange,
         "is in stream {0}, but the last here is {1}", E.Stream,
         NumAllowed - 1);
  for (auto [Tag, Node] : E.Others)
    if (Tag != spec::valueOf(spec::SignatureElementTag::GlobalSymbol))
      fail(V.getUnknownTagRule(), "has the unknown tag {0}; remove it", Tag);
  if (E.SemanticIndices.size() != E.Rows)
    fail(RuleID::MetaWellFormed,
         "has {0} rows and {1} semantic indices, but needs one for each",
         E.Rows, E.SemanticIndices.size());
  if (E.Kind == SemanticKind::Arbitrary || E.SemanticIndices.empty())
    return;

  const spec::SemanticDemand *Demand = spec::findSemanticDemand(E.Kind);
  uint32_t Count = Demand ? Demand->Indices : 1, First = E.SemanticIndices[0];
  bool IsTarget = E.Kind == SemanticKind::Target;
  if (Count && uint64_t(First) + (IsTarget ? E.Rows : 1) > Count)
    fail(RuleID::MetaSemanticIndexMax, "goes past the last semantic index, {0}",
         Count - 1);
  if (Count == 1 && E.Rows > 1 &&
      (!Row || Row->Treatment != Treatment::TessFactor))
    fail(RuleID::MetaSystemValueRows, "has {0} rows, but needs 1", E.Rows);
  if (!IsTarget || !E.hasRegister())
    return;
  if (E.Rows > 1)
    fail(RuleID::SmNoPSOutputIdx,
         "has {0} rows, but each target needs an element of its own", E.Rows);
  if (E.StartColumn)
    fail(RuleID::SmPSTargetCol0, "starts at column {0}, but must start at 0",
         E.StartColumn);
  if (First != uint32_t(E.StartRow))
    fail(RuleID::SmPSTargetIndexMatchesRow,
         "is in row {0}, but must be in row {1}", E.StartRow, First);
}

static bool hasPerspective(InterpolationMode Mode) {
  return Mode == InterpolationMode::Linear ||
         Mode == InterpolationMode::LinearCentroid ||
         Mode == InterpolationMode::LinearSample;
}

static void checkSignature(Verifier &V, const EntryPoint &Entry,
                           const spec::SignaturePoint &Point) {
  std::set<std::tuple<uint32_t, std::string, uint32_t>> Names;
  std::set<std::pair<uint32_t, SemanticKind>> SystemValues;
  const SignatureElement *Depth = nullptr, *Barycentrics = nullptr;
  for (auto [I, E] : enumerate(Entry[Point.Signature])) {
    ElementChecker Check(V, Entry, Point, E);
    if (E.ID != I)
      Check.fail(OwnRuleID::StrictMetadata, "has the ID {0}, but is number {1}",
                 E.ID, I);
    Check.checkSemantic();
    Check.checkType();
    Check.checkInterpolation();
    Check.checkIndices();

    const spec::SemanticDemand *Demand = spec::findSemanticDemand(E.Kind);
    if (E.Kind != SemanticKind::Arbitrary &&
        (!Demand || Demand->Indices == 1) &&
        !SystemValues.insert({E.Stream, E.Kind}).second)
      Check.fail(RuleID::MetaDuplicateSysValue,
                 "is there twice, but may be only once");
    else
      for (uint32_t Index : E.SemanticIndices)
        if (!Names.insert({E.Stream, toUpper(E.Semantic), Index}).second)
          Check.fail(RuleID::MetaNoSemanticOverlap,
                     "repeats the semantic index {0}; each row needs its own",
                     Index);
    if (isDepth(E.Kind) && std::exchange(Depth, &E))
      Check.fail(RuleID::SmPSMultipleDepthSemantic,
                 "is a second depth; keep one");
    if (E.Kind == SemanticKind::Barycentrics)
      if (const SignatureElement *Other = std::exchange(Barycentrics, &E);
          Other && hasPerspective(Other->Interpolation) ==
                       hasPerspective(E.Interpolation))
        Check.fail(RuleID::MetaBarycentricsTwoPerspectives,
                   "must differ from '{0}' in having perspective",
                   describeElement(*Other));
  }
  checkPacking(V, Entry, Point);
}

/// A depth that stays on one side needs a position within the primitive.
static void checkConservativeDepth(Verifier &V, const EntryPoint &Entry) {
  if ((!hasSemantic(Entry.Outputs, SemanticKind::DepthLessEqual) &&
       !hasSemantic(Entry.Outputs, SemanticKind::DepthGreaterEqual)) ||
      anyOf(Entry.Inputs, isPerSample))
    return;
  for (const SignatureElement &E : Entry.Inputs)
    if (E.Kind == SemanticKind::Position &&
        E.Interpolation != InterpolationMode::LinearNoperspectiveCentroid)
      V.fail(
          RuleID::SmPSConsistentInterp, {Entry, &E},
          "with a conservative depth, the position's interpolation must be "
          "LinearNoperspectiveCentroid or LinearNoperspectiveSample, not {0}",
          spell(E.Interpolation));
}

void checkSignatures(Verifier &V, const EntryPoint &Entry) {
  for (spec::SignatureKind Kind : SignatureKinds) {
    if (Entry[Kind].empty())
      continue;
    if (const spec::SignaturePoint *Point = findPoint(Entry.Stage, Kind)) {
      checkSignature(V, Entry, *Point);
      continue;
    }
    V.fail(findPoint(Entry.Stage, spec::SignatureKind::Output)
               ? RuleID::SmPatchConstantOnlyForHSDS
           : spec::findStageRule(Entry.Stage)->MaxGroupThreads
               ? RuleID::SmCSNoSignatures
               : RuleID::SmRayShaderSignatures,
           Entry, "{0} shaders have no {1} signature; remove it",
           getStageName(Entry.Stage), getSignatureName(Entry.Stage, Kind));
  }
  if (Entry.Stage == ShaderStage::Pixel)
    checkConservativeDepth(V, Entry);
}

} // namespace dxilgen::code::verify
