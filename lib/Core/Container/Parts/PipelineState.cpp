// PSV0: what the runtime checks a pipeline against.

#include "Parts.h"
#include "dxilgen/Core/Module/Dependencies.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Module/Sizes.h"

namespace dxilgen::code::parts {
namespace {

using spec::ResourceClass;
using spec::SemanticKind;
using spec::valueOf;

/// Each version adds fields at the end.
struct StateHeader {
  Word OfStage[4];
  Word WaveSizes[2];

  uint8_t Stage, UsesViewID;
  /// A geometry shader's vertices; or the third signature's rows, and a mesh
  /// shader's topology.
  Half MoreOfStage;
  uint8_t NumElements[std::size(SignatureKinds)];
  uint8_t InputRows, OutputRows[NumStreams];

  Word GroupSize[3];

  Word EntryName;

  Word GroupSharedBytes;
};
constexpr uint32_t HeaderSizes[] = {
    offsetof(StateHeader, Stage), offsetof(StateHeader, GroupSize),
    offsetof(StateHeader, EntryName), offsetof(StateHeader, GroupSharedBytes),
    sizeof(StateHeader)};

struct Binding {
  Word Type, Space, LowerBound, UpperBound;
  // From version 2.
  Word Kind, Flags;
};

struct Element {
  /// Offsets into the two tables.
  Word Name, Indices;
  uint8_t Rows, StartRow, ColumnsAndStart, Kind, Type, Interpolation,
      DynamicMaskAndStream, Padding;
};

/// The part with its offsets followed, since producers lay its tables out in
/// different ways.
struct PipelineState {
  uint32_t HeaderSize = 0;
  StateHeader Header{};
  std::string_view EntryName;
  std::vector<std::string> Bindings, Elements;
  std::string_view Dependencies;
  bool HasUnusedItems = false;
};

class StateWriter {
public:
  StateWriter(const Module &M, const ModuleInfo &Info)
      : M(M), Info(Info), Entry(Info.Entries[0]),
        Version(Info.hasValidator(1) + Info.hasValidator(6) +
                Info.hasValidator(8) + Info.hasValidator(10)) {}

  Result<std::string> write() {
    describeStage();
    for (auto [I, Kind] : enumerate(SignatureKinds)) {
      Header.NumElements[I] = Entry[Kind].size();
      for (const SignatureElement &E : Entry[Kind])
        addElement(E);
    }
    // The validator refuses a string that nothing refers to.
    if (Version >= 3)
      Header.EntryName = addString(Entry.Name);

    appendWord(Out, HeaderSizes[Version]);
    Out += bytesOf(Header).substr(0, HeaderSizes[Version]);
    writeBindings();
    if (!Version)
      return std::move(Out);
    padToWords(Strings);
    appendWord(Out, Strings.size());
    Out.append(Strings);
    appendWord(Out, Indices.size());
    appendWords(Out, Indices);
    if (!Elements.empty())
      appendWord(Out, sizeof(Element));
    Out.append(Elements);
    if (Fault E = writeDependencies())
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
        anyOf(Entry.Outputs, [](auto &E) { return isDepth(E.Kind); });
    return {HasDepth | uint32_t(anyOf(Entry.Inputs, isPerSample)) << 8};
  }

  void describeStage() {
    uint32_t SharedBytes =
        TypeSizes(M.Types, Info.Target.Native16Bit).getGroupSharedSize(M);
    auto OfStage = getStageWords(SharedBytes);
    std::copy(OfStage.begin(), OfStage.end(), Header.OfStage);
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
      std::copy(Size->begin(), Size->end(), Header.GroupSize);
      Header.GroupSharedBytes = SharedBytes;
    }
  }

  uint32_t addString(std::string_view Text) {
    uint32_t Offset = Strings.size();
    append(Strings, Text);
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
      append(Indices, E.SemanticIndices);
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
    Elements += bytesOf(New);
  }

  static spec::PSVResourceType getBindingType(const ResourceRecord &R) {
    using Type = spec::PSVResourceType;
    const spec::BindingType *Row = spec::findBindingType(R.Class, R.Kind);
    if (!Row)
      return R.Class == ResourceClass::UAV ? Type::UAVTyped : Type::SRVTyped;
    return Row->Binding == Type::UAVStructured && R.HasCounter
               ? Type::UAVStructuredWithCounter
               : Row->Binding;
  }

  void writeBindings() {
    uint32_t Count = 0;
    for (const auto &Records : Info.Resources.ByClass)
      Count += Records.size();
    uint32_t Size = Version >= 2 ? sizeof(Binding) : offsetof(Binding, Kind);
    appendWord(Out, Count);
    if (Count)
      appendWord(Out, Size);
    for (const ResourceRecord &R : Info.Resources.all()) {
      uint32_t Words[] = {
          valueOf(getBindingType(R)), R.Binding.Space, R.Binding.LowerBound,
          R.Binding.getUpperBound(),  valueOf(R.Kind), R.Has64BitAtomics};
      appendWords(Out, Span(Words).takeFront(Size / 4));
    }
  }

  Fault writeDependencies() {
    DependencyTables Tables = createDependencyTables(Entry, Header.UsesViewID);
    if (!decodeDependencies(Info.Dependencies, Tables))
      return refuse(DiagID::Metadata,
                    "!dx.viewIdState is for other signatures or flags; "
                    "dxil-pack --recompute makes it anew");
    for (const DependencyTable &T : Tables)
      appendWords(Out, T.OnView);
    for (DependencyTable &T : Tables) {
      T.OnInputs.resize(alignTo(T.NumInputs, SignatureColumns) *
                        T.getMaskWords());
      appendWords(Out, T.OnInputs);
    }
    return {};
  }

  const Module &M;
  const ModuleInfo &Info;
  const EntryPoint &Entry;
  const unsigned Version;
  StateHeader Header{};
  /// The first is empty.
  std::string Strings{'\0'};
  std::string Elements, Out;
  std::vector<uint32_t> Indices;
};

} // namespace

Result<std::string> writePipelineState(const Module &M,
                                       const ModuleInfo &Info) {
  return StateWriter(M, Info).write();
}

/// A count of records that have a stated size, of at least \p Least.
static std::vector<std::string_view> readRecords(PartReader &In, uint32_t Count,
                                                 uint32_t Least) {
  uint32_t Size = Count ? In.word() : Least;
  if (Size < Least)
    In.fail("has records of {0} bytes, where {1} are needed", Size, Least);
  std::vector<std::string_view> Records;
  for (std::string_view Rest = In.bytes(uint64_t(Count) * Size); !Rest.empty();
       Rest = Rest.substr(Size))
    Records.push_back(Rest.substr(0, Size));
  return Records;
}

static void readTables(PartReader &In, PipelineState &State) {
  std::string_view Strings = In.bytes(In.word());
  Span<Word> Indices = In.array<Word>(In.word());
  std::vector<bool> UsedBytes(Strings.size()), UsedIndices(Indices.size());
  auto GetName = [&](uint32_t Offset) {
    std::string_view Name = In.string(Strings, Offset);
    if (!In.failed())
      std::fill_n(UsedBytes.begin() + Offset, Name.size() + 1, true);
    return Name;
  };
  if (State.HeaderSize >= HeaderSizes[3])
    State.EntryName = GetName(std::exchange(State.Header.EntryName, 0));
  const auto &Counts = State.Header.NumElements;
  for (std::string_view Record :
       readRecords(In, Counts[0] + Counts[1] + Counts[2], sizeof(Element))) {
    auto E = PartReader(Record).take<Element>();
    std::string &Text = State.Elements.emplace_back(GetName(E.Name));
    Text += Record.substr(offsetof(Element, Rows));
    if (uint64_t(E.Indices) + E.Rows > Indices.size())
      return In.fail(
          "has an element whose semantic indices lie outside their table");
    for (uint32_t I = E.Indices; I != E.Indices + E.Rows; ++I) {
      Text += bytesOf(Indices[I]);
      UsedIndices[I] = true;
    }
  }
  // The strings may start with an empty one, and are padded to whole words.
  size_t First = Strings.starts_with('\0');
  size_t End = std::find(UsedBytes.begin() + First, UsedBytes.end(), false) -
               UsedBytes.begin();
  State.HasUnusedItems =
      contains(UsedIndices, false) || Strings.size() > alignTo(End, 4);
}

static Result<PipelineState> readState(std::string_view Part) {
  PartReader In(Part);
  PipelineState State;
  State.HeaderSize = In.word();
  std::string_view Header =
      In.bytes(State.HeaderSize).substr(0, sizeof(StateHeader));
  std::copy(Header.begin(), Header.end(),
            reinterpret_cast<char *>(&State.Header));
  for (std::string_view Record :
       readRecords(In, In.word(), offsetof(Binding, Kind)))
    State.Bindings.emplace_back(Record);
  if (State.HeaderSize >= HeaderSizes[1])
    readTables(In, State);
  State.Dependencies = In.rest();
  if (Fault E = In.Problem)
    return E;
  return State;
}

Fault checkPipelineState(std::string_view Part) {
  return readState(Part).takeFault();
}

std::string findUnusedItems(std::string_view Part) {
  return readState(Part)->HasUnusedItems
             ? "has a name or a semantic index that nothing refers to"
             : "";
}

std::string comparePipelineState(std::string_view Part,
                                 std::string_view Wanted) {
  Result<PipelineState> Made = readState(Wanted);
  if (!Made)
    return "cannot be made from its module: it " + Made.failure().Message;
  PipelineState A = *readState(Part), &B = *Made;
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

} // namespace dxilgen::code::parts
