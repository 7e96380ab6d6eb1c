// ISG1, OSG1 and PSG1: a record for each row of each element, and their names.

#include "Parts.h"
#include "dxilgen/Core/Module/Signatures.h"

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

/// The order of the part. That of ties depends on the producer's C++ library.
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

std::string writeSignature(const ModuleInfo &Info, SignatureKind Kind) {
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
  // The validator breaks ties as std::sort does, and compares bytes.
  std::sort(Rows.begin(), Rows.end(),
            [&](const Row &A, const Row &B) { return getKey(A) < getKey(B); });

  std::string Out;
  appendWords(Out, {uint32_t(Rows.size()), sizeof(SignatureHeader)});
  for (Row &R : Rows) {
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

std::string compareSignature(std::string_view Part, const ModuleInfo &Info,
                             SignatureKind Kind) {
  const std::string Made = writeSignature(Info, Kind);
  Result<std::vector<Row>> Found = readRows(Part), Wanted = readRows(Made);
  if (!Wanted || (Kind == SignatureKind::PatchConstOrPrim &&
                  !findPoint(Info.Entries[0].Stage, Kind)))
    return "describes a signature that its module cannot have";
  bool IsInOrder = std::ranges::is_sorted(*Found, {}, getKey);
  auto Describe = [&](std::string_view In, std::vector<Row> &Rows) {
    std::vector<std::pair<std::string_view, std::string_view>> All;
    for (Row &R : Rows) {
      All.emplace_back(takeUntil(In.substr(R.Name), '\0'), bytesOf(R));
      R.Name = 0;
    }
    std::ranges::sort(All);
    return All;
  };
  auto Ours = Describe(Made, *Wanted), Theirs = Describe(Part, *Found);
  if (auto [A, B] = std::ranges::mismatch(Ours, Theirs);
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
