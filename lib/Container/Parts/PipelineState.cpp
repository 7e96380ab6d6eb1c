// PSV0: what the runtime checks a pipeline against. LLVM's writer orders its
// strings otherwise than DXC, and lacks version 4.

#include "Module/Dependencies.h"
#include "Module/Signatures.h"
#include "Module/Sizes.h"
#include "Parts.h"
#include "dxilgen/Support/Diagnostic.h"

using namespace llvm;

namespace dxilgen::container {
namespace {

using dxil::ResourceClass;
using spec::SemanticKind;
using spec::valueOf;

/// Each version adds fields at the end.
struct StateHeader {
  ulittle32_t OfStage[4];
  ulittle32_t WaveSizes[2];

  uint8_t Stage, UsesViewID;
  /// A geometry shader's vertices; or the third signature's rows, and a mesh
  /// shader's topology.
  ulittle16_t MoreOfStage;
  uint8_t NumElements[std::size(SignatureKinds)];
  uint8_t InputRows, OutputRows[NumStreams];

  ulittle32_t GroupSize[3];

  ulittle32_t EntryName;

  ulittle32_t GroupSharedBytes;
};
constexpr uint32_t HeaderSizes[] = {
    offsetof(StateHeader, Stage), offsetof(StateHeader, GroupSize),
    offsetof(StateHeader, EntryName), offsetof(StateHeader, GroupSharedBytes),
    sizeof(StateHeader)};

struct Binding {
  ulittle32_t Type, Space, LowerBound, UpperBound;
  // From version 2.
  ulittle32_t Kind, Flags;
};

struct Element {
  /// Offsets into the two tables.
  ulittle32_t Name, Indices;
  uint8_t Rows, StartRow, ColumnsAndStart, Kind, Type, Interpolation,
      DynamicMaskAndStream, Padding;
};

/// The part with its offsets followed, since producers lay its tables out in
/// different ways.
struct PipelineState {
  uint32_t HeaderSize = 0;
  StateHeader Header{};
  StringRef EntryName;
  std::vector<std::string> Bindings, Elements;
  StringRef Dependencies;
};

class StateWriter {
public:
  StateWriter(const Module &M, const ModuleInfo &Info)
      : M(M), Info(Info), Entry(Info.Entries[0]),
        Version(Info.hasValidator(1) + Info.hasValidator(6) +
                Info.hasValidator(8) + Info.hasValidator(10)) {}

  Expected<Buffer> write() {
    describeStage();
    for (auto [I, Kind] : enumerate(SignatureKinds)) {
      Header.NumElements[I] = Entry[Kind].size();
      for (const SignatureElement &E : Entry[Kind])
        addElement(E);
    }
    // The validator refuses a string that nothing refers to.
    if (Version >= 3)
      Header.EntryName = addString(Entry.Name);

    appendWords(Out, HeaderSizes[Version]);
    append_range(Out, bytesOf(Header).take_front(HeaderSizes[Version]));
    writeBindings();
    if (!Version)
      return std::move(Out);
    padToWords(Strings);
    appendWords(Out, Strings.size());
    Out.append(Strings);
    appendWords(Out, Indices.size());
    appendWords(Out, Indices);
    if (!Elements.empty())
      appendWords(Out, sizeof(Element));
    Out.append(Elements);
    if (Error E = writeDependencies())
      return E;
    return std::move(Out);
  }

private:
  std::array<uint32_t, 4> getStageWords(uint32_t SharedBytes) const {
    bool HasPosition = hasSemantic(Entry.Outputs, SemanticKind::Position);
    if (const auto &S = Entry.Hull)
      return {S->InputControlPoints, S->OutputControlPoints, valueOf(S->Domain),
              valueOf(S->Output)};
    if (const auto &S = Entry.Domain)
      return {S->InputControlPoints, HasPosition, valueOf(S->Domain)};
    if (const auto &S = Entry.Geometry)
      return {valueOf(S->Input), valueOf(S->Output),
              std::max(S->StreamMask, 1u), HasPosition};
    if (const auto &S = Entry.Mesh)
      return {SharedBytes, 0, S->PayloadSize,
              uint16_t(S->MaxVertices) | S->MaxPrimitives << 16};
    if (const auto &S = Entry.Amplification)
      return {S->PayloadSize};
    if (Entry.Stage != ShaderStage::Pixel)
      return {HasPosition};
    bool HasDepth =
        any_of(Entry.Outputs, [](auto &E) { return isDepth(E.Kind); });
    return {HasDepth | uint32_t(any_of(Entry.Inputs, isPerSample)) << 8};
  }

  void describeStage() {
    uint32_t SharedBytes =
        TypeSizes(Info.Target.Native16Bit).getGroupSharedSize(M);
    copy(getStageWords(SharedBytes), Header.OfStage);
    WaveSize Wave = Entry.Wave.value_or(WaveSize{0, UINT32_MAX});
    Header.WaveSizes[0] = Wave.Least;
    Header.WaveSizes[1] = Wave.Greatest ? Wave.Greatest : Wave.Least;
    Header.Stage = uint8_t(Entry.Stage);
    Header.UsesViewID = Info.hasFlag(spec::ShaderFlagBit::ViewID);
    Header.MoreOfStage =
        Entry.Geometry
            ? Entry.Geometry->MaxVertices
            : countRows(Entry.PatchConstants) |
                  (Entry.Mesh ? valueOf(Entry.Mesh->Output) << 8 : 0);
    Header.InputRows = countRows(Entry.Inputs);
    for (auto [Stream, Rows] : enumerate(Header.OutputRows))
      Rows = countRows(Entry.Outputs, Stream);
    if (std::optional<Extent3D> Size = Entry.getGroupSize()) {
      copy(*Size, Header.GroupSize);
      Header.GroupSharedBytes = SharedBytes;
    }
  }

  uint32_t addString(StringRef Text) {
    uint32_t Offset = Strings.size();
    append_range(Strings, Text);
    Strings.push_back(0);
    return Offset;
  }

  void addElement(const SignatureElement &E) {
    Element New{};
    if (E.Kind == SemanticKind::Arbitrary && !E.Semantic.empty())
      New.Name = addString(E.Semantic);
    New.Indices =
        std::search(Indices.begin(), Indices.end(), E.SemanticIndices.begin(),
                    E.SemanticIndices.end()) -
        Indices.begin();
    if (New.Indices == Indices.size())
      append_range(Indices, E.SemanticIndices);
    New.Rows = E.Rows;
    New.ColumnsAndStart = E.Columns;
    if (E.hasRegister()) {
      constexpr uint8_t HasRegister = 0x40;
      New.StartRow = E.StartRow;
      New.ColumnsAndStart |= HasRegister | E.StartColumn << 4;
    }
    New.Kind = valueOf(E.Kind);
    New.Type = valueOf(getSignatureType(E, Info));
    New.Interpolation = valueOf(E.Interpolation);
    New.DynamicMaskAndStream = E.Stream << 4 | (E.DynamicMask & 0xF);
    append(Elements, New);
  }

  static spec::PSVResourceType getBindingType(const ResourceRecord &R) {
    using Type = spec::PSVResourceType;
    const spec::BindingType *Row = spec::findBindingType(
        spec::ResourceClass(R.Class), spec::ResourceKind(R.Kind));
    if (!Row)
      return R.Class == ResourceClass::UAV ? Type::UAVTyped : Type::SRVTyped;
    return Row->Binding == Type::UAVStructured && R.HasCounter
               ? Type::UAVStructuredWithCounter
               : Row->Binding;
  }

  void writeBindings() {
    uint32_t Count = range_size(Info.Resources.all());
    uint32_t Size = Version >= 2 ? sizeof(Binding) : offsetof(Binding, Kind);
    appendWords(Out, Count);
    if (Count)
      appendWords(Out, Size);
    for (const ResourceRecord &R : Info.Resources.all()) {
      uint32_t Words[] = {
          valueOf(getBindingType(R)), R.Binding.Space, R.Binding.LowerBound,
          R.Binding.getUpperBound(),  valueOf(R.Kind), R.Has64BitAtomics};
      appendWords(Out, ArrayRef(Words).take_front(Size / 4));
    }
  }

  Error writeDependencies() {
    DependencyTables Tables = createDependencyTables(Entry, Header.UsesViewID);
    if (!decodeDependencies(Info.Dependencies, Tables))
      return diagnose(DiagID::Metadata,
                      "!dx.viewIdState is for other signatures or flags; "
                      "dxil-pack --recompute makes it anew");
    for (const DependencyTable &T : Tables)
      appendWords(Out, T.OnView);
    for (DependencyTable &T : Tables) {
      T.OnInputs.resize(alignTo(T.NumInputs, SignatureColumns) *
                        T.getMaskWords());
      appendWords(Out, T.OnInputs);
    }
    return Error::success();
  }

  const Module &M;
  const ModuleInfo &Info;
  const EntryPoint &Entry;
  const unsigned Version;
  StateHeader Header{};
  /// The first is empty.
  Buffer Strings{0};
  Buffer Elements, Out;
  std::vector<uint32_t> Indices;
};

} // namespace

Expected<Buffer> writePipelineState(const Module &M, const ModuleInfo &Info) {
  return StateWriter(M, Info).write();
}

/// A count of records that have a stated size, of at least \p Least.
static std::vector<StringRef> readRecords(PartReader &In, uint32_t Count,
                                          uint32_t Least) {
  uint32_t Size = Count ? In.word() : Least;
  if (Size < Least)
    In.fail("has records of " + Twine(Size) + " bytes, where " + Twine(Least) +
            " are needed");
  std::vector<StringRef> Records;
  for (StringRef Rest = In.bytes(uint64_t(Count) * Size); !Rest.empty();
       Rest = Rest.drop_front(Size))
    Records.push_back(Rest.take_front(Size));
  return Records;
}

static Expected<PipelineState> readState(StringRef Part) {
  PartReader In(Part);
  PipelineState State;
  State.HeaderSize = In.word();
  StringRef Header = In.bytes(State.HeaderSize).take_front(sizeof(StateHeader));
  copy(Header, reinterpret_cast<char *>(&State.Header));
  for (StringRef Record : readRecords(In, In.word(), offsetof(Binding, Kind)))
    State.Bindings.emplace_back(Record);
  if (State.HeaderSize >= HeaderSizes[1]) {
    StringRef Strings = In.bytes(In.word());
    ArrayRef<ulittle32_t> Indices = In.array<ulittle32_t>(In.word());
    if (State.HeaderSize >= HeaderSizes[3])
      State.EntryName =
          In.string(Strings, std::exchange(State.Header.EntryName, 0));
    for (StringRef Record : readRecords(
             In, sum_of(State.Header.NumElements, 0u), sizeof(Element))) {
      const Element &E = *at<Element>(Record);
      std::string &Text =
          State.Elements.emplace_back(In.string(Strings, E.Name));
      Text += Record.drop_front(offsetof(Element, Rows));
      if (uint64_t(E.Indices) + E.Rows > Indices.size())
        In.fail(
            "has an element whose semantic indices lie outside their table");
      else
        for (const ulittle32_t &Index : Indices.slice(E.Indices, E.Rows))
          Text += bytesOf(Index);
    }
  }
  State.Dependencies = In.rest();
  if (Error E = In.takeError())
    return E;
  return State;
}

Error checkPipelineState(StringRef Part) { return readState(Part).takeError(); }

std::string comparePipelineState(StringRef Part, StringRef Wanted) {
  PipelineState A = cantFail(readState(Part)), B = cantFail(readState(Wanted));
  auto Differ = [&](auto Field) {
    return bytesOf(A.Header.*Field) != bytesOf(B.Header.*Field);
  };
  const std::pair<bool, const char *> Differences[] = {
      {A.HeaderSize != B.HeaderSize, "are for other versions of the validator"},
      {A.Bindings != B.Bindings, "list other resources"},
      {Differ(&StateHeader::Stage), "name other stages"},
      {Differ(&StateHeader::GroupSize), "have other group sizes"},
      {Differ(&StateHeader::WaveSizes), "have other wave sizes"},
      {A.Elements != B.Elements, "have other signatures"},
      {bytesOf(A.Header) != bytesOf(B.Header),
       "give the stage other properties"},
      {A.EntryName != B.EntryName, "name other entry points"},
      {A.Dependencies != B.Dependencies,
       "have other dependencies between inputs and outputs"}};
  for (auto [Found, What] : Differences)
    if (Found)
      return std::string("and its module ") + What;
  return "";
}

} // namespace dxilgen::container
