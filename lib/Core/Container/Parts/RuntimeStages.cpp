// RDAT: the records of nodes and of the other stages.

#include "RuntimeTables.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code::parts {

using spec::valueOf;
using Flag = spec::DxilShaderFlags;

static uint32_t addID(RuntimeTableWriter &Out, const NodeID &ID) {
  return Out.record(Section::NodeIDTable, {Out.string(ID.Name), ID.Index});
}

static uint32_t addPort(RuntimeTableWriter &Out, const NodePort &Port) {
  using Kind = spec::NodeAttribKind;
  Words Attributes;
  auto Add = [&](Kind Which, uint32_t Value) {
    Attributes.push_back(
        Out.record(Section::NodeShaderIOAttribTable, {valueOf(Which), Value}));
  };
  bool IsOutput = Port.Flags & valueOf(spec::NodeIOFlags::Output);
  if (IsOutput) {
    Add(Kind::OutputID, addID(Out, Port.Target.value_or(NodeID())));
    Add(Kind::OutputArraySize, Port.ArraySize);
  }
  if (Port.MaxRecords.value_or(0))
    Add(Kind::MaxRecords, *Port.MaxRecords);
  else if (IsOutput && Port.SharesWith)
    Add(Kind::MaxRecordsSharedWith, *Port.SharesWith);
  if (IsOutput && Port.AllowSparse)
    Add(Kind::AllowSparseNodes, true);
  if (const auto &Record = Port.Record; Record && Record->Size) {
    Add(Kind::RecordSizeInBytes, Record->Size);
    if (const auto &Grid = Record->Grid)
      Add(Kind::RecordDispatchGrid, uint16_t(Grid->Offset) |
                                        (Grid->Count & 3) << 16 |
                                        valueOf(Grid->Type) << 18);
    if (Record->Alignment)
      Add(Kind::RecordAlignmentInBytes, Record->Alignment);
  }
  return Out.record(Section::IONodeTable, {Port.Flags, Out.array(Attributes)});
}

static uint32_t addPorts(RuntimeTableWriter &Out, Span<NodePort> Ports) {
  Words Records;
  for (const NodePort &Port : Ports)
    Records.push_back(addPort(Out, Port));
  return Out.array(Records);
}

uint32_t addNodeRecord(RuntimeTableWriter &Out, const EntryPoint &Entry,
                       uint32_t SharedBytes, uint32_t &Flags) {
  using Kind = spec::NodeFuncAttribKind;
  const NodeState &Node = Entry.Node;
  Words Attributes;
  auto Add = [&](Kind Which, uint32_t Value) {
    Attributes.push_back(Out.record(Section::NodeShaderFuncAttribTable,
                                    {valueOf(Which), Value}));
  };
  auto AddID = [&](Kind Which, const std::optional<NodeID> &ID) {
    if (ID && !ID->Name.empty())
      Add(Which, addID(Out, *ID));
  };
  auto AddExtent = [&](Kind Which, const std::optional<Extent3D> &Size) {
    if (Size && *Size != Extent3D())
      Add(Which, Out.array(*Size));
  };
  AddID(Kind::ID, Node.ID);
  AddExtent(Kind::NumThreads, Entry.NumThreads);
  if (Node.LocalRootTableIndex.value_or(-1) >= 0)
    Add(Kind::LocalRootArgumentsTableIndex, *Node.LocalRootTableIndex);
  AddID(Kind::ShareInputOf, Node.SharesInputOf);
  AddExtent(Kind::DispatchGrid, Node.DispatchGrid);
  if (Node.MaxRecursionDepth)
    Add(Kind::MaxRecursionDepth, Node.MaxRecursionDepth);
  AddExtent(Kind::MaxDispatchGrid, Node.MaxDispatchGrid);
  Flags |= Node.IsProgramEntry * valueOf(Flag::NodeProgramEntry);

  uint32_t List = Out.array(Attributes);
  uint32_t Inputs = addPorts(Out, Node.Inputs),
           Outputs = addPorts(Out, Node.Outputs);
  return Out.record(Section::NodeShaderInfoTable,
                    {valueOf(Node.Launch), SharedBytes, List, Outputs, Inputs});
}

static uint32_t addSignature(RuntimeTableWriter &Out,
                             const Signature &Elements) {
  Words Records;
  for (const SignatureElement &E : Elements)
    Records.push_back(Out.record(
        Section::SignatureElementTable,
        {Out.string(getSemanticName(E)), Out.array(E.SemanticIndices),
         packBytes(E.Kind, E.Type, E.Interpolation,
                   E.hasRegister() ? E.StartRow : -1),
         packBytes((E.Columns - 1) | (E.StartColumn & 3) << 2 | E.Stream << 4,
                   (E.UsageMask & 0xF) | E.DynamicMask << 4)}));
  return Out.array(Records);
}

uint32_t addStageRecord(RuntimeTableWriter &Out, const EntryPoint &Entry,
                        uint32_t SharedBytes, uint32_t &Flags) {
  Words Fields;
  for (spec::SignatureKind Kind : SignatureKinds)
    if (findPoint(Entry.Stage, Kind))
      Fields.push_back(addSignature(Out, Entry[Kind]));
  // No producer fills the masks of dependencies, each an offset and a size.
  auto Finish = [&](Section Table, unsigned NumMasks,
                    Span<uint32_t> Rest = {}) {
    Fields.resize(Fields.size() + 2 * size_t(NumMasks));
    append(Fields, Rest);
    return Out.record(Table, Fields);
  };
  if (Entry.Stage == ShaderStage::Pixel) {
    Flags |= anyOf(Entry.Inputs, isPerSample) * valueOf(Flag::SampleFrequency) |
             anyOf(Entry.Outputs, [](auto &E) { return isDepth(E.Kind); }) *
                 valueOf(Flag::DepthOutput);
    return Finish(Section::PSInfoTable, 0);
  }
  if (const auto &S = Entry.Hull)
    return Finish(Section::HSInfoTable, 4,
                  {packBytes(S->InputControlPoints, S->OutputControlPoints,
                             S->Domain, S->Output)});
  Flags |= hasSemantic(Entry.Outputs, spec::SemanticKind::Position) *
           valueOf(Flag::OutputPositionPresent);
  if (Entry.Stage == ShaderStage::Vertex)
    return Finish(Section::VSInfoTable, 1);
  if (const auto &S = Entry.Domain)
    return Finish(Section::DSInfoTable, 3,
                  {packBytes(S->InputControlPoints, S->Domain)});
  if (const auto &S = Entry.Geometry) {
    uint32_t Streams = 0;
    for (const SignatureElement &E : Entry.Outputs)
      Streams |= 1 << E.Stream;
    return Finish(
        Section::GSInfoTable, 2,
        {packBytes(S->Input, S->StreamMask & 1 ? valueOf(S->Output) : 0,
                   S->MaxVertices, Streams)});
  }
  if (!Entry.getGroupSize())
    return NoReference;
  uint32_t GroupSize = Out.array(*Entry.getGroupSize());
  if (const auto &S = Entry.Mesh)
    return Finish(Section::MSInfoTable, 2,
                  {GroupSize, SharedBytes, 0, S->PayloadSize,
                   uint16_t(S->MaxVertices) | S->MaxPrimitives << 16,
                   packBytes(S->Output)});
  if (const auto &S = Entry.Amplification)
    return Finish(Section::ASInfoTable, 0,
                  {GroupSize, SharedBytes, S->PayloadSize});
  return Finish(Section::CSInfoTable, 0, {GroupSize, SharedBytes});
}

} // namespace dxilgen::code::parts
