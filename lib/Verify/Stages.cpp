// Rules for the properties that an entry point declares for its stage.

#include "Module/Internal.h"
#include "Module/Signatures.h"
#include "Verifier.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using spec::maskOf;
using spec::SemanticKind;
using spec::TessellatorDomain;

namespace {

class StageChecker {
public:
  StageChecker(Verifier &V, const EntryPoint &Entry) : V(V), Entry(Entry) {}

  void checkTags();
  void checkGroup(const Extent3D &Size);
  void checkGeometry(const GeometryState &S);
  void checkHull(const HullState &S);
  void checkDomain(const DomainState &S);
  void checkMesh(const MeshState &S);
  void checkAmplification(const AmplificationState &S);

private:
  void checkRange(const char *Rule, const Twine &What, uint64_t Value,
                  uint64_t Least, uint64_t Most) {
    if (Value < Least || Value > Most)
      V.fail(Rule, Entry, "{0} is {1}, but must be from {2} to {3}", What.str(),
             Value, Least, Most);
  }
  template <typename Enum>
  bool checkChoice(const char *Rule, const char *What, Enum Value,
                   uint64_t Legal) {
    if (!(Legal & maskOf(Value)))
      V.fail(Rule, Entry, "{0} is {1}, but must be {2}", What, spell(Value),
             listCases<Enum>(Legal));
    return Legal & maskOf(Value);
  }
  /// Any but the first, which is Undefined.
  template <typename Enum>
  bool checkDefined(const char *Rule, const char *What, Enum Value) {
    return checkChoice(Rule, What, Value, maskOf(Enum::LastEntry) - 2);
  }
  void checkFactors(TessellatorDomain Domain);

  Verifier &V;
  const EntryPoint &Entry;
};

} // namespace

static uint64_t countComponents(const Signature &Elements,
                                uint32_t Stream = 0) {
  uint64_t Count = 0;
  for (const SignatureElement &E : Elements)
    Count += E.Stream == Stream ? uint64_t(E.Rows) * E.Columns : 0;
  return std::min<uint64_t>(Count, UINT32_MAX);
}

void StageChecker::checkTags() {
  const spec::StageRule &Rule = *spec::findStageRule(Entry.Stage);
  const char *Stage = getStageName(Entry.Stage);
  // These have defaults.
  constexpr uint64_t Optional =
      maskOf(spec::EntryTag::NodeId) |
      maskOf(spec::EntryTag::NodeLocalRootArgumentsTableIndex);
  if (uint64_t Missing = Rule.RequiredTags & ~Optional & ~getStatedTags(Entry))
    V.fail("Meta.Required", Entry,
           "the record in !dx.entryPoints lacks the property {0}, which {1} "
           "shaders need",
           spell(spec::EntryTag(countr_zero(Missing))), Stage);
  if (V.Info.Target.Model < Rule.Since)
    V.fail("Sm.Name", Entry, "{0} shaders need shader model 6.{1}", Stage,
           +Rule.Since.Minor);
  for (auto [Tag, Value] : Entry.Others)
    if (StringRef Name = spec::getName(spec::EntryTag(Tag)); Name.empty())
      V.fail(V.getUnknownTagRule(), Entry,
             "the record in !dx.entryPoints has the unknown tag {0}; remove it",
             Tag);
    else
      V.fail(Entry.Stage == ShaderStage::Compute ? "Meta.ComputeWithNode" : "",
             Entry, "the property {0} is for nodes, not for {1} shaders", Name,
             Stage);
}

void StageChecker::checkGroup(const Extent3D &Size) {
  const spec::StageRule &Rule = *spec::findStageRule(Entry.Stage);
  if (!Rule.MaxGroupThreads)
    return;
  const Extent3D Most{Rule.MaxGroupX, Rule.MaxGroupY, Rule.MaxGroupZ};
  uint64_t Threads = 1;
  for (unsigned Axis = 0; Axis != Size.size(); ++Axis) {
    checkRange("Sm.ThreadGroupChannelRange",
               Twine("the group's size in ") + Twine("XYZ"[Axis]), Size[Axis],
               1, Most[Axis]);
    Threads = SaturatingMultiply<uint64_t>(Threads, Size[Axis]);
  }
  if (Threads)
    checkRange("Sm.MaxTheadGroup", "the number of threads in a group", Threads,
               1, Rule.MaxGroupThreads);
}

void StageChecker::checkGeometry(const GeometryState &S) {
  using Input = spec::InputPrimitive;
  using Output = spec::PrimitiveTopology;
  checkRange("Sm.GSOutputVertexCountRange", "the number of output vertices",
             S.MaxVertices, 0, spec::kMaxGSOutputVertexCount);
  checkRange("Sm.GSInstanceCountRange", "the number of instances", S.Instances,
             1, spec::kMaxGSInstanceCount);
  if (S.Input == Input::Reserved4 || S.Input == Input::Reserved5 ||
      S.Input >= Input::LastEntry)
    V.fail(
        "Sm.GSValidInputPrimitive", Entry,
        "the input primitive is {0}, but must be a point, a line, a triangle "
        "or a patch",
        spell(S.Input));
  if (checkChoice("Sm.GSValidOutputPrimitiveTopology", "the output topology",
                  S.Output,
                  maskOf(Output::PointList) | maskOf(Output::LineStrip) |
                      maskOf(Output::TriangleStrip)) &&
      any_of(Entry.Outputs,
             [&](auto &E) { return E.Stream != Entry.Outputs[0].Stream; }))
    checkChoice("Sm.MultiStreamMustBePoint", "the topology of several streams",
                S.Output, maskOf(Output::PointList));
  for (uint32_t Stream = 0; Stream != NumStreams; ++Stream)
    checkRange("Sm.GSTotalOutputVertexDataRange",
               "the number of components in all output vertices",
               countComponents(Entry.Outputs, Stream) * S.MaxVertices, 0,
               spec::kMaxGSOutputTotalScalars);
}

void StageChecker::checkFactors(TessellatorDomain Domain) {
  for (SemanticKind Kind :
       {SemanticKind::TessFactor, SemanticKind::InsideTessFactor}) {
    const spec::SystemValue *Wanted = spec::findSystemValue(Kind, Domain);
    const char *Name = spec::findSemantic(Kind)->Name;
    uint32_t Rows = Wanted ? Wanted->Rows : 0;
    if (Rows && Entry.Hull && !hasSemantic(Entry.PatchConstants, Kind))
      V.fail("Sm.TessFactorForDomain", Entry,
             "the domain {0} needs {1} among the patch constants",
             spell(Domain), Name);
    for (const SignatureElement &E : Entry.PatchConstants)
      if (E.Kind == Kind && (E.Rows != Rows || E.Columns > 1))
        V.fail(Kind == SemanticKind::TessFactor
                   ? "Sm.TessFactorSizeMatchDomain"
                   : "Sm.InsideTessFactorSizeMatchDomain",
               {Entry, &E},
               "{0} has {1} rows of {2} columns, but the domain {3} needs {4} "
               "of 1",
               Name, E.Rows, +E.Columns, spell(Domain), Rows);
  }
}

void StageChecker::checkHull(const HullState &S) {
  using Output = spec::TessellatorOutputPrimitive;
  checkRange("Sm.HSInputControlPointCountRange",
             "the number of input control points", S.InputControlPoints, 0,
             spec::kMaxIAPatchControlPointCount);
  if (!S.InputControlPoints && !Entry.Inputs.empty())
    V.fail("Sm.ZeroHSInputControlPointWithInput", Entry,
           "with no input control points, the input signature must be empty");
  checkRange("Sm.OutputControlPointCountRange",
             "the number of output control points", S.OutputControlPoints,
             spec::kMinIAPatchControlPointCount,
             spec::kMaxIAPatchControlPointCount);
  checkRange("", "the number of components in all output control points",
             countComponents(Entry.Outputs) * S.OutputControlPoints, 0,
             spec::kMaxHSOutputControlPointsTotalScalars);
  checkDefined(S.Partitioning == spec::TessellatorPartitioning::Undefined
                   ? "Meta.TessellatorPartition"
                   : "",
               "the partitioning", S.Partitioning);
  if (!(S.MaxFactor >= spec::kHSMaxTessFactorLowerBound &&
        S.MaxFactor <= spec::kHSMaxTessFactorUpperBound))
    V.fail(
        "Meta.MaxTessFactor", Entry,
        "the greatest tessellation factor is {0}, but must be from {1} to {2}",
        S.MaxFactor, spec::kHSMaxTessFactorLowerBound,
        spec::kHSMaxTessFactorUpperBound);
  bool HasOutput = checkDefined("Meta.TessellatorOutputPrimitive",
                                "the output primitive", S.Output);
  if (!checkDefined("Sm.ValidDomain", "the domain", S.Domain))
    return;
  checkFactors(S.Domain);
  if (HasOutput && S.Domain == TessellatorDomain::IsoLine)
    checkChoice("Sm.IsoLineOutputPrimitiveMismatch",
                "the output primitive of isolines", S.Output,
                maskOf(Output::Point) | maskOf(Output::Line));
  else if (HasOutput)
    checkChoice("Sm.TriOutputPrimitiveMismatch",
                "the output primitive of a surface", S.Output,
                maskOf(Output::Point) | maskOf(Output::TriangleCW) |
                    maskOf(Output::TriangleCCW));
}

void StageChecker::checkDomain(const DomainState &S) {
  checkRange("Sm.DSInputControlPointCountRange",
             "the number of input control points", S.InputControlPoints, 0,
             spec::kMaxIAPatchControlPointCount);
  if (checkDefined("Sm.ValidDomain", "the domain", S.Domain))
    checkFactors(S.Domain);
}

void StageChecker::checkMesh(const MeshState &S) {
  checkRange("Sm.MeshShaderMaxVertexCount", "the number of vertices",
             S.MaxVertices, 0, spec::kMaxMSOutputVertexCount);
  checkRange("Sm.MeshShaderMaxPrimitiveCount", "the number of primitives",
             S.MaxPrimitives, 0, spec::kMaxMSOutputPrimitiveCount);
  checkRange("Sm.MeshShaderPayloadSize", "the payload's size", S.PayloadSize, 0,
             spec::kMaxMSASPayloadBytes);
  uint32_t VertexRows = countRows(Entry.Outputs),
           PrimitiveRows = countRows(Entry.PatchConstants);
  checkRange("Sm.MeshVSigRowCount", "the number of a vertex's rows", VertexRows,
             0, spec::kMaxMSVSigRows);
  checkRange("Sm.MeshPSigRowCount", "the number of a primitive's rows",
             PrimitiveRows, 0, spec::kMaxMSPSigRows);
  checkRange("Sm.MeshTotalSigRowCount",
             "the number of rows of a vertex and a primitive",
             uint64_t(VertexRows) + PrimitiveRows, 0, spec::kMaxMSTotalSigRows);
  // Vertices and primitives are allocated 32 at a time.
  auto GetBytes = [](const Signature &Elements, uint32_t Count) {
    return 4 * countComponents(Elements) *
           alignTo(std::min<uint32_t>(Count, UINT16_MAX), 32);
  };
  uint64_t Bytes = GetBytes(Entry.Outputs, S.MaxVertices) +
                   GetBytes(Entry.PatchConstants, S.MaxPrimitives);
  checkRange("Sm.MeshShaderOutputSize",
             "the size of all vertices and primitives", Bytes, 0,
             spec::kMaxMSOutputTotalBytes);
  checkRange("Sm.MeshShaderInOutSize",
             "the size of the payload and all outputs", Bytes + S.PayloadSize,
             0, spec::kMaxMSInputOutputTotalBytes);
}

void StageChecker::checkAmplification(const AmplificationState &S) {
  checkRange("Sm.AmplificationShaderPayloadSize", "the payload's size",
             S.PayloadSize, 0, spec::kMaxMSASPayloadBytes);
}

static void checkWaveSize(Verifier &V, const EntryPoint &Entry) {
  auto [Least, Greatest, Preferred] = *Entry.Wave;
  if (!Least) {
    if (Greatest || Preferred)
      V.fail(
          "Sm.WaveSizeAllZeroWhenUndefined", Entry,
          "with no least wave size, the greatest and the preferred must be 0");
    return;
  }
  if (Entry.Stage != ShaderStage::Compute && Entry.Stage != ShaderStage::Node)
    V.fail("Sm.WaveSizeOnComputeOrNode", Entry,
           "only compute shaders and nodes can have a wave size");
  for (uint32_t Size : {Least, Greatest, Preferred})
    if (Size && (!isPowerOf2_32(Size) || Size < spec::kMinWaveSize ||
                 Size > spec::kMaxWaveSize))
      return V.fail("Sm.WaveSizeValue", Entry,
                    "the wave size {0} must be a power of two from {1} to {2}",
                    Size, spec::kMinWaveSize, spec::kMaxWaveSize);
  if (Greatest == Least || (!Greatest && Preferred))
    V.fail(
        "Sm.WaveSizeMaxAndPreferredZeroWhenNoRange", Entry,
        "for the one wave size {0}, the greatest and the preferred must be 0",
        Least);
  else if (Greatest && Greatest < Least)
    V.fail("Sm.WaveSizeMaxGreaterThanMin", Entry,
           "the greatest wave size, {0}, must be above the least, {1}",
           Greatest, Least);
  else if (Preferred && (Preferred < Least || Preferred > Greatest))
    V.fail("Sm.WaveSizePreferredInRange", Entry,
           "the preferred wave size is {0}, but must be from {1} to {2}",
           Preferred, Least, Greatest);
}

static void checkNode(Verifier &V, const EntryPoint &Entry) {
  const NodeState &Node = Entry.Node;
  if (Node.Inputs.size() > 1)
    V.fail("Decl.MultipleNodeInputs", Entry,
           "a node may have one input, not {0}", Node.Inputs.size());
  for (const NodePort &Port : Node.Inputs) {
    auto Kind = spec::NodeIOKind(
        Port.Flags & spec::valueOf(spec::NodeIOFlags::NodeIOKindMask));
    const spec::NodeInput *Row = spec::findNodeInput(Kind);
    if (Row && Row->Launch == Node.Launch)
      continue;
    std::string Legal;
    for (const spec::NodeInput &Other : spec::getNodeInputs())
      if (Other.Launch == Node.Launch)
        Legal += (Legal.empty() ? "; it takes " : " or ") + spell(Other.Kind);
    // The validator passes over kinds that it does not know.
    V.fail(Row ? "Decl.NodeLaunchInputType" : "", Entry,
           "a node with the launch type {0} cannot have the input {1}{2}",
           spell(Node.Launch), spell(Kind), Legal);
  }
}

void verify::checkStage(Verifier &V, const EntryPoint &Entry) {
  StageChecker Check(V, Entry);
  Check.checkTags();
  if (std::optional<Extent3D> Size = Entry.getGroupSize())
    Check.checkGroup(*Size);
  if (Entry.Wave)
    checkWaveSize(V, Entry);
  if (Entry.Geometry)
    Check.checkGeometry(*Entry.Geometry);
  if (Entry.Hull)
    Check.checkHull(*Entry.Hull);
  if (Entry.Domain)
    Check.checkDomain(*Entry.Domain);
  if (Entry.Mesh)
    Check.checkMesh(*Entry.Mesh);
  if (Entry.Amplification)
    Check.checkAmplification(*Entry.Amplification);
  if (Entry.Stage == ShaderStage::Node)
    checkNode(V, Entry);
}
