// ISG1, OSG1 and PSG1: a record for each row of each element, and their names.

#include "Parts.h"
#include "dxilgen/Core/Module/Signatures.h"
#include <numeric>

namespace dxilgen::code::parts {
namespace {

using spec::SignatureKind;
using spec::valueOf;

struct SignatureHeader {
  Word NumRows, FirstRow;
};

struct Row {
  /// The name's offset in the part.
  Word Stream, Name, Index, SystemValue, Type, Register;
  uint8_t Mask;
  /// The columns that an input always reads, or an output never writes.
  uint8_t Usage, Padding[2];
  Word MinPrecision;
};

/// The rows in the order of their elements. Names count from their own start.
struct Table {
  std::vector<Row> Rows;
  std::string Names;
};

/// The order of the part. DXC leaves that of ties to its C++ library.
std::array<uint32_t, 3> getKey(const Row &R) {
  return {R.Stream, R.Register, R.Name};
}

} // namespace

const char *getPartName(SignatureKind Kind) {
  return Kind == SignatureKind::Input    ? spec::InputSignaturePart
         : Kind == SignatureKind::Output ? spec::OutputSignaturePart
                                         : spec::PatchConstantSignaturePart;
}

spec::DxilProgramSigCompType getSignatureType(const SignatureElement &E,
                                              const ModuleInfo &Info) {
  const spec::ComponentFormat *Format = spec::findComponentFormat(E.Type);
  if (!Format || (E.Type == spec::ComponentType::I1 && !Info.hasValidator(5)))
    return spec::DxilProgramSigCompType::Unknown;
  return Format->SignatureType;
}

static void addRows(std::vector<Row> &Rows, const SignatureElement &E,
                    uint32_t Name, bool IsInput, const ModuleInfo &Info) {
  Row R{};
  R.Stream = E.Stream;
  R.Name = Name;
  R.Type = valueOf(getSignatureType(E, Info));
  unsigned Shift = E.hasRegister() ? E.StartColumn : 0;
  R.Mask = lowBits(E.Columns) << Shift;
  if (Info.hasValidator(5))
    R.Usage = IsInput ? E.UsageMask << Shift : ~(E.UsageMask << Shift) & 0xF;
  else if (!IsInput)
    R.Usage = ~R.Mask;
  if (const auto *Format = spec::findComponentFormat(E.Type);
      Format && !Info.Target.Native16Bit)
    R.MinPrecision = valueOf(Format->MinPrecision);
  const spec::SystemValue *Value =
      spec::findSystemValue(E.Kind, getDomain(Info.Entries[0]));
  if (!Value)
    Value = spec::findSystemValue(E.Kind, spec::TessellatorDomain::Undefined);
  for (auto [I, Index] : enumerate(E.SemanticIndices)) {
    R.Index = Index;
    R.Register = E.StartRow + (E.hasRegister() ? I : 0);
    R.SystemValue = Value ? valueOf(I ? Value->LaterRows : Value->FirstRow) : 0;
    Rows.push_back(R);
  }
}

static Table listRows(const ModuleInfo &Info, SignatureKind Kind) {
  using Treatment = spec::SemanticInterpretationKind;
  const EntryPoint &Entry = Info.Entries[0];
  bool IsInput =
      Kind == SignatureKind::Input ||
      (Kind != SignatureKind::Output && Entry.Stage == ShaderStage::Domain);
  std::vector<Row> Rows;
  std::string Names;
  std::map<std::string_view, uint32_t> Offsets;
  for (const SignatureElement &E : Entry[Kind]) {
    std::string_view Name = getSemanticName(E);
    auto [Known, IsNew] = Offsets.try_emplace(Name);
    // Before 1.7 only system values shared their names.
    if (IsNew ||
        (!Info.hasValidator(7) && E.Kind == spec::SemanticKind::Arbitrary)) {
      Known->second = Names.size();
      Names.append(Name) += '\0';
    }
    const auto *How = findTreatment(E.Kind, Entry.Stage, Kind);
    if (How && How->Treatment != Treatment::NotInSig)
      addRows(Rows, E, Known->second, IsInput, Info);
  }
  return {std::move(Rows), std::move(Names)};
}

/// The rows' numbers, in the order of the part. Ties go by \p Places, if that
/// has one for each row, and else stay as they are. So does Microsoft's Windows
/// build leave them, with up to 32 rows.
static std::vector<uint32_t> sortRows(Span<Row> Rows,
                                      Span<uint32_t> Places = {}) {
  std::vector<uint32_t> Order(Rows.size());
  std::iota(Order.begin(), Order.end(), 0);
  sortBy(Order, [&](uint32_t I) {
    return std::tuple(getKey(Rows[I]),
                      Places.size() == Rows.size() ? Places[I] : 0, I);
  });
  return Order;
}

std::string writeSignature(const ModuleInfo &Info, SignatureKind Kind) {
  auto [Rows, Names] = listRows(Info, Kind);
  Span<uint32_t> Places;
  for (const RowOrder &Kept : Info.RowOrders)
    if (Kept.Kind == Kind)
      Places = Kept.Places;
  std::string Out;
  appendWords(Out, {uint32_t(Rows.size()), sizeof(SignatureHeader)});
  for (uint32_t Number : sortRows(Rows, Places)) {
    Row R = Rows[Number];
    R.Name = R.Name + sizeof(SignatureHeader) + Rows.size() * sizeof(Row);
    Out += bytesOf(R);
  }
  Out += Names;
  if (Info.hasValidator(7))
    padToWords(Out);
  return Out;
}

static Result<std::vector<Row>> readRows(std::string_view Part) {
  PartReader In(Part);
  auto Header = In.take<SignatureHeader>();
  In.seek(Header.FirstRow);
  Span<Row> Rows = In.array<Row>(Header.NumRows);
  for (const Row &R : Rows)
    In.string(Part, R.Name);
  if (In.Problem)
    return In.Problem;
  return std::vector(Rows.begin(), Rows.end());
}

Fault checkSignature(std::string_view Part) {
  return readRows(Part).takeFault();
}

std::optional<RowOrder> readRowOrder(std::string_view Part,
                                     const ModuleInfo &Info,
                                     SignatureKind Kind) {
  std::vector<Row> Found = std::move(*readRows(Part)),
                   Own = listRows(Info, Kind).Rows;
  if (Found.size() != Own.size())
    return std::nullopt;
  std::map<std::array<uint32_t, 4>, uint32_t> PlacesByRow;
  uint32_t Names =
      uint32_t(sizeof(SignatureHeader) + Found.size() * sizeof(Row));
  for (auto [Place, R] : enumerate(Found))
    PlacesByRow[{R.Stream, R.Register, R.Name - Names, R.Index}] = Place;
  RowOrder Kept{Kind};
  for (const Row &R : Own)
    Kept.Places.push_back(PlacesByRow[{R.Stream, R.Register, R.Name, R.Index}]);
  if (sortRows(Own, Kept.Places) == sortRows(Own))
    return std::nullopt;
  return Kept;
}

std::string compareSignature(std::string_view Part, const ModuleInfo &Info,
                             SignatureKind Kind) {
  const std::string Made = writeSignature(Info, Kind);
  Result<std::vector<Row>> Found = readRows(Part), Wanted = readRows(Made);
  if (!Wanted || (Kind == SignatureKind::PatchConstOrPrim &&
                  !findPoint(Info.Entries[0].Stage, Kind)))
    return "describes a signature that its module cannot have";
  bool IsInOrder =
      std::is_sorted(Found->begin(), Found->end(),
                     [](auto &A, auto &B) { return getKey(A) < getKey(B); });
  auto Describe = [&](std::string_view In, std::vector<Row> &Rows) {
    std::vector<std::pair<std::string_view, std::string_view>> All;
    for (Row &R : Rows) {
      All.emplace_back(takeUntil(In.substr(R.Name), '\0'), bytesOf(R));
      R.Name = 0;
    }
    std::sort(All.begin(), All.end());
    return All;
  };
  auto Ours = Describe(Made, *Wanted), Theirs = Describe(Part, *Found);
  if (auto [A, B] =
          std::mismatch(Ours.begin(), Ours.end(), Theirs.begin(), Theirs.end());
      A != Ours.end() || B != Theirs.end())
    return format("and its module differ in the semantic '{0}'",
                  escape(A != Ours.end() ? A->first : B->first));
  size_t Names = sizeof(SignatureHeader) + Ours.size() * sizeof(Row);
  if (!Part.starts_with(Made.substr(0, sizeof(SignatureHeader))) ||
      Part.substr(Names) != Made.substr(Names))
    return "does not lay its names out as the validator does";
  return IsInOrder ? ""
                   : "does not have its rows in the order of their registers";
}

} // namespace dxilgen::code::parts
