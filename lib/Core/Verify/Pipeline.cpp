// Rules for how a shader fits a separate root signature and the stage before
// it.

#include "Verifier.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code {

using namespace verify;
using spec::SignatureKind;

namespace {

class LinkChecker {
public:
  LinkChecker(Report &R, const EntryPoint &Before, const EntryPoint &Entry)
      : R(R), Before(Before), Entry(Entry) {}

  void check();

private:
  template <typename... Values>
  void fail(const char *Pattern, const Values &...Arguments) {
    R.fail(OwnRuleID::RuntimeLinkage, {Entry.Name, "entry point '{0}'"},
           Pattern, Arguments...);
  }
  void checkRow(const SignatureElement &E, uint32_t Row, SignatureKind Kind);
  void checkProperties();

  Report &R;
  const EntryPoint &Before, &Entry;
};

} // namespace

void LinkChecker::checkRow(const SignatureElement &E, uint32_t Row,
                           SignatureKind Kind) {
  const std::string Name =
      format("{0} '{1}{2}'", getSignatureName(Entry.Stage, Kind), E.Semantic,
             E.SemanticIndices[Row]);
  // A pixel shader takes a mesh shader's primitives among its inputs.
  for (SignatureKind From :
       {SignatureKind::Output, SignatureKind::PatchConstOrPrim}) {
    if (!Before.Mesh &&
        (From == SignatureKind::Output) != (Kind == SignatureKind::Input))
      continue;
    for (const SignatureElement &Source : Before[From]) {
      auto Index =
          std::find(Source.SemanticIndices.begin(),
                    Source.SemanticIndices.end(), E.SemanticIndices[Row]);
      if (Source.Stream || Index == Source.SemanticIndices.end() ||
          !equalsIgnoringCase(Source.Semantic, E.Semantic))
        continue;
      int64_t Register =
          Source.StartRow + (Index - Source.SemanticIndices.begin());
      if (Source.Type != E.Type)
        fail("{0} is of {1}, but the stage before writes {2}", Name,
             spell(E.Type), spell(Source.Type));
      // Those of a mesh shader are joined by name.
      else if (!Before.Mesh && (Register != E.StartRow + Row ||
                                Source.StartColumn != E.StartColumn))
        fail("{0} is at row {1}, column {2}, but the stage before writes it at "
             "row {3}, column {4}; declare both lists in one order",
             Name, E.StartRow + Row, E.StartColumn, Register,
             Source.StartColumn);
      else if (E.Columns > Source.Columns)
        fail("{0} has {1} columns, but the stage before writes {2}", Name,
             E.Columns, Source.Columns);
      return;
    }
  }
  // The system has a value for the others if no stage gives one.
  using Semantic = spec::SemanticKind;
  if (contains({Semantic::Arbitrary, Semantic::Position, Semantic::ClipDistance,
                Semantic::CullDistance, Semantic::TessFactor,
                Semantic::InsideTessFactor},
               E.Kind))
    fail("{0} is not among the outputs of the stage before", Name);
}

void LinkChecker::checkProperties() {
  if (Before.Hull && Entry.Domain &&
      Before.Hull->Domain != Entry.Domain->Domain)
    fail("the domain is {0}, but the hull shader's is {1}",
         spell(Entry.Domain->Domain), spell(Before.Hull->Domain));
  if (Before.Hull && Entry.Domain &&
      Before.Hull->OutputControlPoints != Entry.Domain->InputControlPoints &&
      !Entry.Inputs.empty())
    fail("it takes {0} control points, but the hull shader writes {1}",
         Entry.Domain->InputControlPoints, Before.Hull->OutputControlPoints);
  if (Before.Amplification && Entry.Mesh && Entry.Mesh->PayloadSize &&
      Entry.Mesh->PayloadSize != Before.Amplification->PayloadSize)
    fail(
        "the payload takes {0} bytes, but the amplification shader's takes {1}",
        Entry.Mesh->PayloadSize, Before.Amplification->PayloadSize);
}

void LinkChecker::check() {
  if (!spec::findStageLink(Before.Stage, Entry.Stage))
    return fail("a {0} shader cannot follow a {1} shader",
                getStageName(Entry.Stage), getStageName(Before.Stage));
  checkProperties();
  for (SignatureKind Kind :
       {SignatureKind::Input, SignatureKind::PatchConstOrPrim})
    for (const SignatureElement &E : Entry[Kind])
      if (E.hasRegister() && (Kind == SignatureKind::Input || Entry.Domain))
        for (uint32_t Row = 0; Row != E.SemanticIndices.size(); ++Row)
          checkRow(E, Row, Kind);
}

Findings verifyInPipeline(const ModuleInfo &Info, const Pipeline &Around) {
  const Module None;
  Report R(None, {});
  const ModuleInfo *Previous = Around.Previous ? &*Around.Previous : nullptr;
  if (!Previous && Around.RootSignature.empty())
    return {};
  if (Info.isLibrary() ||
      (Previous && (Previous->isLibrary() || Previous->Entries.empty()))) {
    R.fail(OwnRuleID::RuntimeLinkage, {},
           "a library or a root signature is no stage of a pipeline; give a "
           "shader of one stage");
    return R.take();
  }
  if (Previous)
    LinkChecker(R, Previous->Entries[0], Info.Entries[0]).check();
  if (!Around.RootSignature.empty()) {
    ModuleInfo Bound = Info;
    Bound.RootSignature = Around.RootSignature;
    checkRootSignatures(R, Bound, {"", "the separate root signature"});
  }
  return R.take();
}

} // namespace dxilgen::code
