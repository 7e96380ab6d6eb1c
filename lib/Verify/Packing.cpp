// Rules for how the elements of a signature share its registers.

#include "Module/Signatures.h"
#include "Verifier.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using Treatment = spec::SemanticInterpretationKind;

namespace {

struct Conflict {
  const char *Rule = nullptr, *Advice = nullptr;
};

} // namespace

static Treatment getTreatment(const SignatureElement &E,
                              const spec::SignaturePoint &Point) {
  const auto *Row = spec::findSemanticTreatment(E.Kind, Point.Point);
  return Row ? Row->Treatment : Treatment::NA;
}

/// Within a row, the ranks may only rise from left to right.
static unsigned getRank(Treatment How) {
  return How == Treatment::Arb ? 0 : How == Treatment::SGV ? 2 : 1;
}

static unsigned getWidth(const SignatureElement &E, bool Native16Bit) {
  const spec::ComponentFormat *Format = spec::findComponentFormat(E.Type);
  OverloadKind Scalar = Format ? Format->Overload : OverloadKind::I32;
  if (Scalar == OverloadKind::F64 || Scalar == OverloadKind::I64)
    return 64;
  return Native16Bit &&
                 (Scalar == OverloadKind::F16 || Scalar == OverloadKind::I16)
             ? 16
             : 32;
}

/// \p A and \p B have a row in common, and \p A came first.
static Conflict compare(const SignatureElement &A, const SignatureElement &B,
                        const spec::SignaturePoint &Point, bool Native16Bit) {
  if (A.StartColumn < B.StartColumn + B.Columns &&
      B.StartColumn < A.StartColumn + A.Columns)
    return {"Meta.SignatureOverlap", "they need different columns"};
  Treatment OfA = getTreatment(A, Point), OfB = getTreatment(B, Point);
  auto CannotBeIndexed = [](Treatment How, const SignatureElement &Own,
                            const SignatureElement &Other) {
    if (How == Treatment::TessFactor)
      return Other.StartRow < Own.StartRow ||
             Other.StartRow + Other.Rows > Own.StartRow + Own.Rows;
    return (How == Treatment::SV || How == Treatment::SGV) && Other.Rows > 1;
  };
  if (CannotBeIndexed(OfA, A, B) || CannotBeIndexed(OfB, B, A))
    return {"Meta.SignatureIndexConflict",
            "a system value cannot lie in the rows of a longer array"};
  if (A.Interpolation != B.Interpolation &&
      A.Interpolation != spec::InterpolationMode::Undefined)
    return {"Meta.InterpModeInOneRow", "they need the same interpolation mode"};
  if (getWidth(A, Native16Bit) != getWidth(B, Native16Bit))
    return {"Meta.SignatureDataWidth", "their components need the same width"};
  if (A.StartColumn < B.StartColumn ? getRank(OfA) > getRank(OfB)
                                    : getRank(OfB) > getRank(OfA))
    return {
        "Meta.SignatureIllegalComponentOrder",
        "a user's values go first, then system values, then generated ones"};
  return {};
}

static void checkDistances(Verifier &V, const EntryPoint &Entry,
                           ArrayRef<const SignatureElement *> Placed) {
  uint64_t Rows = 0;
  unsigned Components = 0;
  for (const SignatureElement *E : Placed)
    if (E->Kind == spec::SemanticKind::ClipDistance ||
        E->Kind == spec::SemanticKind::CullDistance) {
      Rows |= maskTrailingOnes<uint64_t>(E->Rows) << E->StartRow;
      Components += E->Rows * E->Columns;
    }
  if (unsigned(popcount(Rows)) > spec::kMaxClipOrCullDistanceElementCount)
    V.fail("Meta.ClipCullMaxRows", Entry,
           "the clip and cull distances take {0} rows, but may take {1}",
           popcount(Rows), spec::kMaxClipOrCullDistanceElementCount);
  if (Components > spec::kMaxClipOrCullDistanceCount)
    V.fail("Meta.ClipCullMaxComponents", Entry,
           "there are {0} clip and cull distances, but there may be {1}",
           Components, spec::kMaxClipOrCullDistanceCount);
}

void verify::checkPacking(Verifier &V, const EntryPoint &Entry,
                          const spec::SignaturePoint &Point) {
  const char *Name = getSignatureName(Entry.Stage, Point.Signature);
  // None overlap, so no list is longer than a signature has components.
  SmallVector<const SignatureElement *> Streams[NumStreams];
  for (const SignatureElement &E : Entry[Point.Signature]) {
    if (!E.hasRegister() || E.Stream >= NumStreams)
      continue;
    if (E.StartRow < 0 || E.StartColumn < 0 ||
        uint64_t(E.StartRow) + E.Rows > SignatureRows ||
        unsigned(E.StartColumn + E.Columns) > SignatureColumns) {
      V.fail("Meta.SignatureOutOfRange", {Entry, &E},
             "{0} '{1}' has {2} rows of {3} columns from row {4}, column {5}, "
             "but must fit in {6} rows of {7}",
             Name, describeElement(E), E.Rows, +E.Columns, E.StartRow,
             +E.StartColumn, SignatureRows, SignatureColumns);
      continue;
    }
    if (!E.Rows || !E.Columns) {
      V.warn({Entry, &E}, "{0} '{1}' has no components", Name,
             describeElement(E));
      continue;
    }
    auto Conflicts = [&](const SignatureElement *Other) {
      if (uint32_t(Other->StartRow) >= E.StartRow + E.Rows ||
          uint32_t(E.StartRow) >= Other->StartRow + Other->Rows)
        return false;
      Conflict Found = compare(*Other, E, Point, V.Info.Target.Native16Bit);
      if (Found.Rule)
        V.fail(Found.Rule, {Entry, &E},
               "{0} '{1}' shares a row with '{2}', but {3}", Name,
               describeElement(E), describeElement(*Other), Found.Advice);
      return Found.Rule != nullptr;
    };
    if (none_of(Streams[E.Stream], Conflicts))
      Streams[E.Stream].push_back(&E);
  }
  for (const auto &Placed : Streams)
    checkDistances(V, Entry, Placed);
}
