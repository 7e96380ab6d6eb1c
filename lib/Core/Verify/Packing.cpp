// Rules for how the elements of a signature share its registers.

#include "dxilgen/Core/Module/Packing.h"
#include "Verifier.h"
#include "dxilgen/Core/Module/Signatures.h"
#include <bit>

namespace dxilgen::code::verify {

/// The rule that two elements break, and what would be right.
static std::pair<RuleID, const char *> explain(Conflict Found) {
  switch (Found) {
  case Conflict::None:
  case Conflict::Overlap:
    break;
  case Conflict::Indexing:
    return {RuleID::MetaSignatureIndexConflict,
            "a system value cannot lie in the rows of a longer array"};
  case Conflict::Interpolation:
    return {RuleID::MetaInterpModeInOneRow,
            "they need the same interpolation mode"};
  case Conflict::Width:
    return {RuleID::MetaSignatureDataWidth,
            "their components need the same width"};
  case Conflict::Order:
    return {
        RuleID::MetaSignatureIllegalComponentOrder,
        "a user's values go first, then system values, then generated ones"};
  }
  return {RuleID::MetaSignatureOverlap, "they need different columns"};
}

static void checkDistances(Verifier &V, const EntryPoint &Entry,
                           Span<const SignatureElement *> Placed) {
  uint64_t Rows = 0;
  unsigned Components = 0;
  for (const SignatureElement *E : Placed)
    if (isDistance(*E)) {
      Rows |= getRowMask(*E);
      Components += E->Rows * E->Columns;
    }
  if (unsigned(std::popcount(Rows)) > spec::kMaxClipOrCullDistanceElementCount)
    V.fail(RuleID::MetaClipCullMaxRows, Entry,
           "the clip and cull distances take {0} rows, but may take {1}",
           std::popcount(Rows), spec::kMaxClipOrCullDistanceElementCount);
  if (Components > spec::kMaxClipOrCullDistanceCount)
    V.fail(RuleID::MetaClipCullMaxComponents, Entry,
           "there are {0} clip and cull distances, but there may be {1}",
           Components, spec::kMaxClipOrCullDistanceCount);
}

void checkPacking(Verifier &V, const EntryPoint &Entry,
                  const spec::SignaturePoint &Point) {
  const char *Name = getSignatureName(Entry.Stage, Point.Signature);
  // None overlap, so no list is longer than a signature has components.
  std::vector<const SignatureElement *> Streams[NumStreams];
  for (const SignatureElement &E : Entry[Point.Signature]) {
    if (!E.hasRegister() || E.Stream >= NumStreams)
      continue;
    if (E.StartRow < 0 || E.StartColumn < 0 ||
        uint64_t(E.StartRow) + E.Rows > SignatureRows ||
        unsigned(E.StartColumn + E.Columns) > SignatureColumns) {
      V.fail(RuleID::MetaSignatureOutOfRange, {Entry, &E},
             "{0} '{1}' has {2} rows of {3} columns from row {4}, column {5}, "
             "but must fit in {6} rows of {7}",
             Name, describeElement(E), E.Rows, E.Columns, E.StartRow,
             E.StartColumn, SignatureRows, SignatureColumns);
      continue;
    }
    if (!E.Rows || !E.Columns) {
      V.fail(OwnRuleID::StrictMetadata, {Entry, &E},
             "{0} '{1}' has no components", Name, describeElement(E));
      continue;
    }
    auto Conflicts = [&](const SignatureElement *Other) {
      Conflict Found =
          findConflict(*Other, E, Point, V.Info.Target.Native16Bit);
      if (Found == Conflict::None)
        return false;
      auto [Broken, Advice] = explain(Found);
      V.fail(Broken, {Entry, &E}, "{0} '{1}' shares a row with '{2}', but {3}",
             Name, describeElement(E), describeElement(*Other), Advice);
      return true;
    };
    if (!anyOf(Streams[E.Stream], Conflicts))
      Streams[E.Stream].push_back(&E);
  }
  for (const auto &Placed : Streams)
    checkDistances(V, Entry, Placed);
}

} // namespace dxilgen::code::verify
