// ISG1, OSG1 and PSG1: a record for each row of each element, and their names.

#include "Module/Signatures.h"
#include "Parts.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace dxilgen::container {
namespace {

using spec::SignatureKind;
using spec::valueOf;

struct SignatureHeader {
  ulittle32_t NumRows, FirstRow;
};

struct Row {
  /// The name's offset in the part.
  ulittle32_t Stream, Name, Index, SystemValue, Type, Register;
  uint8_t Mask;
  /// The columns that an input always reads, or an output never writes.
  uint8_t Usage, Padding[2];
  ulittle32_t MinPrecision;
};

/// A row's name, and its other bytes.
using NamedRow = std::pair<StringRef, std::string>;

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
  R.Mask = maskTrailingOnes<uint8_t>(E.Columns) << Shift;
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

Buffer writeSignature(const ModuleInfo &Info, SignatureKind Kind) {
  using Treatment = spec::SemanticInterpretationKind;
  const EntryPoint &Entry = Info.Entries[0];
  bool IsInput =
      Kind == SignatureKind::Input ||
      (Kind != SignatureKind::Output && Entry.Stage == ShaderStage::Domain);
  std::vector<Row> Rows;
  std::string Names;
  StringMap<uint32_t> Offsets;
  for (const SignatureElement &E : Entry[Kind]) {
    StringRef Name = getSemanticName(E);
    auto [Known, IsNew] = Offsets.try_emplace(Name);
    // Before 1.7 only system values shared their names.
    if (IsNew ||
        (!Info.hasValidator(7) && E.Kind == spec::SemanticKind::Arbitrary)) {
      Known->second = Names.size();
      Names += Name.str() + '\0';
    }
    const auto *How = findTreatment(E.Kind, Entry.Stage, Kind);
    if (How && How->Treatment != Treatment::NotInSig)
      addRows(Rows, E, Known->second, IsInput, Info);
  }
  // The validator breaks ties as std::sort does, and compares bytes.
  auto Key = [](const Row &R) {
    return std::array<uint32_t, 3>{R.Stream, R.Register, R.Name};
  };
  std::sort(Rows.begin(), Rows.end(),
            [&](const Row &A, const Row &B) { return Key(A) < Key(B); });

  Buffer Out;
  appendWords(Out, {uint32_t(Rows.size()), sizeof(SignatureHeader)});
  for (Row &R : Rows) {
    R.Name += sizeof(SignatureHeader) + Rows.size() * sizeof(Row);
    append(Out, R);
  }
  append_range(Out, Names);
  if (Info.hasValidator(7))
    padToWords(Out);
  return Out;
}

/// Sorted, since the order of ties depends on the producer's C++ library.
static Expected<std::vector<NamedRow>> readRows(StringRef Part) {
  PartReader In(Part);
  auto Header = In.take<SignatureHeader>();
  In.seek(Header.FirstRow);
  std::vector<NamedRow> Rows;
  for (Row R : In.array<Row>(Header.NumRows)) {
    StringRef Name = In.string(Part, std::exchange(R.Name, 0));
    Rows.emplace_back(Name, bytesOf(R));
  }
  if (Error E = In.takeError())
    return E;
  llvm::sort(Rows);
  return Rows;
}

Error checkSignature(StringRef Part) { return readRows(Part).takeError(); }

std::string compareSignature(StringRef Part, const ModuleInfo &Info,
                             SignatureKind Kind) {
  Buffer Bytes = writeSignature(Info, Kind);
  std::vector<NamedRow> Found = cantFail(readRows(Part)),
                        Wanted = cantFail(readRows(toStringRef(Bytes)));
  auto [A, B] =
      std::mismatch(Found.begin(), Found.end(), Wanted.begin(), Wanted.end());
  if (A == Found.end() && B == Wanted.end())
    return "";
  return "and its module differ in the semantic '" +
         printable(B != Wanted.end() ? B->first : A->first) + "'";
}

} // namespace dxilgen::container
