// Tries each place for an element in reading order, and takes the first at
// which it has no conflict with the elements that are placed already.

#include "dxilgen/Core/Module/Packing.h"
#include "dxilgen/Core/Module/Elements.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <bit>

namespace dxilgen {

using namespace code;
using Treatment = spec::SemanticInterpretationKind;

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

bool isDistance(const SignatureElement &E) {
  return E.Kind == spec::SemanticKind::ClipDistance ||
         E.Kind == spec::SemanticKind::CullDistance;
}

uint64_t getRowMask(const SignatureElement &E) {
  return lowBits(E.Rows) << E.StartRow;
}

Conflict findConflict(const SignatureElement &A, const SignatureElement &B,
                      const spec::SignaturePoint &Point, bool Native16Bit) {
  if (!(getRowMask(A) & getRowMask(B)))
    return Conflict::None;
  if (A.StartColumn < B.StartColumn + B.Columns &&
      B.StartColumn < A.StartColumn + A.Columns)
    return Conflict::Overlap;
  Treatment OfA = getTreatment(A, Point), OfB = getTreatment(B, Point);
  auto CannotBeIndexed = [](Treatment How, const SignatureElement &Own,
                            const SignatureElement &Other) {
    if (How == Treatment::TessFactor)
      return (getRowMask(Other) & ~getRowMask(Own)) != 0;
    return (How == Treatment::SV || How == Treatment::SGV) && Other.Rows > 1;
  };
  if (CannotBeIndexed(OfA, A, B) || CannotBeIndexed(OfB, B, A))
    return Conflict::Indexing;
  if (A.Interpolation != B.Interpolation &&
      A.Interpolation != spec::InterpolationMode::Undefined)
    return Conflict::Interpolation;
  // The validator lets any width follow 64 bits.
  if (unsigned Width = getWidth(A, Native16Bit);
      Width != 64 && Width != getWidth(B, Native16Bit))
    return Conflict::Width;
  if (A.StartColumn < B.StartColumn ? getRank(OfA) > getRank(OfB)
                                    : getRank(OfB) > getRank(OfA))
    return Conflict::Order;
  return Conflict::None;
}

namespace {

/// The elements of one stream that have their registers.
class Stream {
public:
  void add(const SignatureElement &E) {
    Placed.push_back(&E);
    uint64_t Own = getRowMask(E);
    // Where an array of distances runs on into a row that is in use, DXC leaves
    // the first empty row out, and the stages of a pipeline must agree.
    if (isDistance(E) && Own & OtherRows & ~DistanceRows)
      SkippedRows |= uint64_t(1) << std::countr_one(OtherRows | DistanceRows);
    (isDistance(E) ? DistanceRows : OtherRows) |= Own;
  }

  /// False if there is no place for \p E.
  bool place(SignatureElement &E, const spec::SignaturePoint &Point,
             bool Native16Bit) const {
    int LastColumn = SignatureColumns - E.Columns;
    bool KeepsRight =
        E.Rows > 1 && getTreatment(E, Point) == Treatment::TessFactor;
    auto Fits = [&](const SignatureElement *Other) {
      return findConflict(*Other, E, Point, Native16Bit) == Conflict::None;
    };
    for (E.StartRow = 0; E.StartRow + E.Rows <= SignatureRows; ++E.StartRow)
      if (suitsDistances(E))
        for (E.StartColumn = KeepsRight ? LastColumn : 0;
             E.StartColumn <= LastColumn; ++E.StartColumn)
          if (allOf(Placed, Fits))
            return true;
    return false;
  }

private:
  /// A distance starts in an empty row or in that of another, and they have two
  /// rows at most. Nothing else joins them there.
  bool suitsDistances(const SignatureElement &E) const {
    uint64_t Own = getRowMask(E);
    if (!isDistance(E))
      return !(Own & (DistanceRows | SkippedRows));
    return (DistanceRows >> E.StartRow & 1 || !(Own & OtherRows)) &&
           unsigned(std::popcount(Own | DistanceRows)) <=
               spec::kMaxClipOrCullDistanceElementCount;
  }

  std::vector<const SignatureElement *> Placed;
  uint64_t DistanceRows = 0, OtherRows = 0, SkippedRows = 0;
};

} // namespace

Fault packSignature(Signature &Elements, ShaderTarget Target,
                    spec::SignatureKind Kind) {
  Stream Streams[NumStreams];
  for (const SignatureElement &E : Elements)
    if (E.hasRegister())
      Streams[E.Stream].add(E);
  for (SignatureElement &E : Elements) {
    Treatment How = findTreatment(E.Kind, Target.Stage, Kind)->Treatment;
    if (E.hasRegister() || How == Treatment::NotPacked ||
        How == Treatment::Shadow)
      continue;
    const spec::SignaturePoint &Point = *findPoint(Target.Stage, Kind);
    bool HasRoom;
    if (Point.Packing == spec::PackingKind::Target ||
        Point.Packing == spec::PackingKind::InputAssembler) {
      uint32_t Row = Point.Packing == spec::PackingKind::Target
                         ? E.SemanticIndices[0]
                         : countRows(Elements);
      HasRoom = Row <= SignatureRows - E.Rows;
      E.StartRow = Row;
      E.StartColumn = 0;
    } else {
      HasRoom = Streams[E.Stream].place(E, Point, Target.Native16Bit);
    }
    if (!HasRoom)
      return refuseElement(
          E, Target.Stage, Kind,
          format("finds no room in the {0} registers that it may have",
                 isDistance(E) ? spec::kMaxClipOrCullDistanceElementCount
                               : SignatureRows));
    Streams[E.Stream].add(E);
  }
  return {};
}

} // namespace dxilgen
