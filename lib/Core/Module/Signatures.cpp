// Answers from the tables of semantics and signature points.

#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

using namespace code;
using spec::SemanticKind;
using spec::SignatureKind;

const spec::SignaturePoint *findPoint(ShaderStage Stage, SignatureKind Kind) {
  for (const spec::SignaturePoint &Point : spec::getSignaturePoints())
    if (Point.Stage == Stage && Point.Signature == Kind)
      return &Point;
  return nullptr;
}

const spec::SemanticTreatment *
findTreatment(SemanticKind Semantic, ShaderStage Stage, SignatureKind Kind) {
  const spec::SignaturePoint *Own = findPoint(Stage, Kind);
  if (const auto *Row =
          Own ? spec::findSemanticTreatment(Semantic, Own->Point) : nullptr)
    return Row;
  using Treatment = spec::SemanticInterpretationKind;
  for (const spec::SignaturePoint &Point : spec::getSignaturePoints())
    if (Point.Stage == Stage && Kind == SignatureKind::Input)
      if (const auto *Row = spec::findSemanticTreatment(Semantic, Point.Point);
          Row && (Row->Treatment == Treatment::NotInSig ||
                  Row->Treatment == Treatment::Shadow))
        return Row;
  return nullptr;
}

const char *getSignatureName(ShaderStage Stage, SignatureKind Kind) {
  return Kind == SignatureKind::Input    ? "input"
         : Kind == SignatureKind::Output ? "output"
         : Stage == ShaderStage::Mesh    ? "primitive"
                                         : "patch-constant";
}

std::string_view getSemanticName(const SignatureElement &E) {
  const spec::Semantic *Known = spec::findSemantic(E.Kind);
  return Known ? std::string_view(Known->Name) : E.Semantic;
}

SemanticKind parseSemantic(std::string_view Name) {
  if (!equalsIgnoringCase(Name.substr(0, 3), "SV_"))
    return SemanticKind::Arbitrary;
  for (const spec::Semantic &Known : spec::getSemantics())
    if (equalsIgnoringCase(Name, Known.Name))
      return Known.Kind;
  return SemanticKind::Invalid;
}

std::string describeElement(const SignatureElement &E) {
  uint32_t Index = E.SemanticIndices.empty() ? 0 : E.SemanticIndices[0];
  return Index ? E.Semantic + std::to_string(Index) : E.Semantic;
}

bool hasSemantic(const Signature &Elements, SemanticKind Kind) {
  return anyOf(Elements, [&](auto &E) { return E.Kind == Kind; });
}

bool isDepth(SemanticKind Kind) {
  return Kind == SemanticKind::Depth || Kind == SemanticKind::DepthLessEqual ||
         Kind == SemanticKind::DepthGreaterEqual;
}

bool isPerSample(const SignatureElement &E) {
  using Mode = spec::InterpolationMode;
  return E.Kind == SemanticKind::SampleIndex ||
         E.Interpolation == Mode::LinearSample ||
         E.Interpolation == Mode::LinearNoperspectiveSample;
}

uint32_t countScalars(const Signature &Elements, uint32_t Stream) {
  uint32_t Count = 0;
  for (const SignatureElement &E : Elements)
    if (E.hasRegister() && E.Stream == Stream)
      Count = std::max(Count, (E.StartRow + E.Rows - 1) * SignatureColumns +
                                  E.StartColumn + E.Columns);
  return Count;
}

uint32_t countRows(const Signature &Elements, uint32_t Stream) {
  return divideCeil(countScalars(Elements, Stream), SignatureColumns);
}

spec::TessellatorDomain getDomain(const EntryPoint &Entry) {
  return Entry.Hull     ? Entry.Hull->Domain
         : Entry.Domain ? Entry.Domain->Domain
                        : spec::TessellatorDomain::Undefined;
}

static std::string findFault(const SignatureElement &E, size_t Position) {
  if (E.ID != Position)
    return format("has the ID {0}, but is number {1}", E.ID, Position);
  if (E.Rows - 1 >= SignatureRows || E.Columns - 1u >= SignatureColumns)
    return format(
        "has {0} rows of {1} columns, but may have 1 to {2} of 1 to {3}",
        E.Rows, E.Columns, SignatureRows, SignatureColumns);
  if (E.SemanticIndices.size() != E.Rows)
    return format("has {0} rows, but {1} semantic indices", E.Rows,
                  E.SemanticIndices.size());
  if (E.hasRegister() &&
      (uint32_t(E.StartRow) > SignatureRows - E.Rows ||
       uint32_t(E.StartColumn) > SignatureColumns - E.Columns))
    return format(
        "at row {0}, column {1} does not fit in {2} rows of {3} columns",
        E.StartRow, E.StartColumn, SignatureRows, SignatureColumns);
  if (E.Stream >= NumStreams)
    return format("is in stream {0}, but the last is {1}", E.Stream,
                  NumStreams - 1);
  if (contains(E.Semantic, '\0'))
    return "has a null character in its name";
  return "";
}

Fault checkSignatureShapes(const EntryPoint &Entry) {
  for (SignatureKind Kind : SignatureKinds) {
    const char *Name = getSignatureName(Entry.Stage, Kind);
    auto Fail = [&](std::string Cause) {
      return Failure{DiagID::Signature, std::move(Cause)};
    };
    if (!Entry[Kind].empty() && !findPoint(Entry.Stage, Kind))
      return Fail(format("{0} shaders have no {1} signature",
                         getStageName(Entry.Stage), Name));
    if (Entry[Kind].size() > UINT8_MAX)
      return Fail(format("the {0} signature has more than {1} elements", Name,
                         UINT8_MAX));
    for (auto [I, E] : enumerate(Entry[Kind]))
      if (std::string Cause = findFault(E, I); !Cause.empty())
        return Fail(format("{0} '{1}' {2}", Name, describeElement(E), Cause));
  }
  return {};
}

} // namespace dxilgen
