// The elements of one register share an interpolation, a width and their
// indexing. From left to right come plain values, system values, and those that
// the system generates.

#include "Packing.h"
#include "Signatures.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using spec::SemanticKind;
using spec::SignatureKind;
using Mode = spec::InterpolationMode;
using Treatment = spec::SemanticInterpretationKind;

static Error fail(const SignatureElement &E, ShaderStage Stage,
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
    return fail(E, Target.Stage, Kind, Cause);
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

namespace {

/// What decides where an element may go.
struct Shape {
  Treatment How;
  uint32_t Rows, Columns;
  Mode Interpolation;
  bool IsNarrow;

  /// No cell has a greater one to its left.
  int getRank() const {
    return How == Treatment::Arb ? 1 : How == Treatment::SGV ? 3 : 2;
  }
  bool forbidsIndexing() const {
    return How == Treatment::SV || How == Treatment::SGV;
  }
  /// A bit if the element goes on above this row, and one if below.
  unsigned getIndexing(uint32_t Row) const {
    return (Row > 0) | (Row + 1 < Rows) << 1;
  }
};

struct Place {
  uint32_t Row, Column;
};

class Registers {
public:
  explicit Registers(uint32_t Count) : Rows(Count) {}

  std::optional<Place> find(const Shape &S, Place From = {0, 0}) const {
    for (uint32_t Row = From.Row; Row + S.Rows <= Rows.size(); ++Row)
      for (uint32_t Column = From.Column;
           Column + S.Columns <= SignatureColumns; ++Column)
        if (all_of(seq(S.Rows), [&](uint32_t I) {
              return Rows[Row + I].takes(S, I, Column);
            }))
          return Place{Row, Column};
    return std::nullopt;
  }

  void put(const Shape &S, Place At) {
    for (uint32_t I = 0; I != S.Rows; ++I) {
      Register &R = Rows[At.Row + I];
      std::fill_n(&R.Ranks[At.Column], S.Columns, S.getRank());
      R.Interpolation = S.Interpolation;
      R.IsNarrow = S.IsNarrow;
      R.Indexing |= S.getIndexing(I);
      R.IsIndexingFixed |=
          S.forbidsIndexing() || S.How == Treatment::TessFactor;
    }
  }

  std::optional<Place> add(const Shape &S, Place From = {0, 0}) {
    std::optional<Place> At = find(S, From);
    if (At)
      put(S, *At);
    return At;
  }

private:
  struct Register {
    /// Zero for a free cell.
    int Ranks[SignatureColumns] = {};
    Mode Interpolation = Mode::Undefined;
    std::optional<bool> IsNarrow;
    unsigned Indexing = 0;
    bool IsIndexingFixed = false;

    bool takes(const Shape &S, uint32_t Row, uint32_t Column) const {
      unsigned Wanted = S.getIndexing(Row);
      if ((Indexing && S.forbidsIndexing()) ||
          (IsIndexingFixed && Wanted & ~Indexing) ||
          (S.How == Treatment::TessFactor && Indexing & ~Wanted) ||
          (Interpolation != Mode::Undefined &&
           Interpolation != S.Interpolation) ||
          IsNarrow.value_or(S.IsNarrow) != S.IsNarrow)
        return false;
      return all_of(seq(SignatureColumns), [&](uint32_t I) {
        return !Ranks[I] || (I < Column && Ranks[I] <= S.getRank()) ||
               (I >= Column + S.Columns && Ranks[I] >= S.getRank());
      });
    }
  };
  SmallVector<Register> Rows;
};

/// Packs one stream. Clip and cull distances share two registers of their own.
class StreamPacker {
public:
  std::optional<Place> add(const Shape &S) {
    if (S.How == Treatment::ClipCull)
      return addDistance(S);
    // Factors keep to the right, to leave the most room.
    bool IsFactors = S.How == Treatment::TessFactor && S.Rows > 1;
    return All.add(S, {0, IsFactors ? SignatureColumns - 1 : 0});
  }

  Registers All{SignatureRows};

private:
  std::optional<Place> addDistance(const Shape &S) {
    std::optional<Place> Within = Distances.add(S);
    if (!Within)
      return std::nullopt;
    if (uint32_t Needed = Within->Row + S.Rows; Needed > DistanceRows.size()) {
      Shape Whole{S.How, uint32_t(Needed - DistanceRows.size()),
                  SignatureColumns, S.Interpolation, S.IsNarrow};
      std::optional<Place> At = All.add(
          Whole, {S.Rows > 1 && Whole.Rows == 1 ? DistanceRows[0] + 1 : 0, 0});
      if (!At)
        return std::nullopt;
      append_range(DistanceRows, seq(At->Row, At->Row + Whole.Rows));
    }
    if (S.Rows > 1 && DistanceRows[1] != DistanceRows[0] + 1)
      return std::nullopt;
    return Place{DistanceRows[Within->Row], Within->Column};
  }

  Registers Distances{spec::kMaxClipOrCullDistanceElementCount};
  SmallVector<uint32_t, 2> DistanceRows;
};

} // namespace

Error dxilgen::packSignature(Signature &Elements, ShaderTarget Target,
                             SignatureKind Kind) {
  auto GetShape = [&](const SignatureElement &E) {
    OverloadKind Scalar = spec::findComponentFormat(E.Type)->Overload;
    return Shape{findTreatment(E.Kind, Target.Stage, Kind)->Treatment, E.Rows,
                 E.Columns, E.Interpolation,
                 Target.Native16Bit && (Scalar == OverloadKind::F16 ||
                                        Scalar == OverloadKind::I16)};
  };
  StreamPacker Streams[NumStreams];
  StringSet<> Names;
  for (const SignatureElement &E : Elements) {
    for (uint32_t Index : E.SemanticIndices)
      if (!Names
               .insert(formatv("{0} {1} {2}", StringRef(E.Semantic).upper(),
                               Index, E.Stream)
                           .str())
               .second)
        return fail(E, Target.Stage, Kind,
                    formatv("repeats {0}{1}", E.Semantic, Index));
    if (E.hasRegister())
      Streams[E.Stream].All.put(
          GetShape(E), {uint32_t(E.StartRow), uint32_t(E.StartColumn)});
  }
  for (SignatureElement &E : Elements) {
    Shape S = GetShape(E);
    if (E.hasRegister() || S.How == Treatment::NotPacked ||
        S.How == Treatment::Shadow)
      continue;
    spec::PackingKind Packing = findPoint(Target.Stage, Kind)->Packing;
    std::optional<Place> At = Packing == spec::PackingKind::Target
                                  ? Place{E.SemanticIndices[0], 0}
                              : Packing == spec::PackingKind::InputAssembler
                                  ? Place{countRows(Elements), 0}
                                  : Streams[E.Stream].add(S);
    if (!At || At->Row > SignatureRows - E.Rows)
      return fail(E, Target.Stage, Kind,
                  formatv("finds no room in the {0} registers that it may have",
                          S.How == Treatment::ClipCull
                              ? spec::kMaxClipOrCullDistanceElementCount
                              : SignatureRows));
    E.StartRow = At->Row;
    E.StartColumn = At->Column;
  }
  return Error::success();
}
