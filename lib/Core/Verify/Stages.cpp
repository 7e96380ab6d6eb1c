// Rules for the properties that an entry point declares for its stage.

#include "Verifier.h"
#include "dxilgen/Core/Module/Requirements.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code::verify {

using spec::maskOf;
using spec::SemanticKind;
using spec::TessellatorDomain;

namespace {

class StageChecker {
public:
  StageChecker(Verifier &V, const EntryPoint &Entry) : V(V), Entry(Entry) {}

  void checkTags();
  void checkGeometry(const GeometryState &S);
  void checkHull(const HullState &S);
  void checkDomain(const DomainState &S);
  void checkMesh(const MeshState &S);
  void checkAmplification(const AmplificationState &S);

private:
  void checkRange(Rule Broken, const char *What, uint64_t Value, uint64_t Least,
                  uint64_t Most) {
    if (Value < Least || Value > Most)
      V.fail(Broken, Entry, "{0} is {1}, but must be from {2} to {3}", What,
             Value, Least, Most);
  }
  template <typename Enum>
  bool checkChoice(Rule Broken, const char *What, Enum Value, uint64_t Legal) {
    if (!(Legal & maskOf(Value)))
      V.fail(Broken, Entry, "{0} is {1}, but must be {2}", What, spell(Value),
             listCases<Enum>(Legal));
    return Legal & maskOf(Value);
  }
  /// Any but the first, which is Undefined.
  template <typename Enum>
  bool checkDefined(Rule Broken, const char *What, Enum Value) {
    return checkChoice(Broken, What, Value, maskOf(Enum::LastEntry) - 2);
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
  ShaderModel Since = spec::findStageRule(Entry.Stage)->Since;
  const char *Stage = getStageName(Entry.Stage);
  V.note(Entry, checkRequiredTags(Entry));
  if (V.Info.Target.Model < Since)
    V.fail(RuleID::SmName, Entry, "{0} shaders need shader model 6.{1}", Stage,
           Since.Minor);
  for (auto [Tag, Node] : Entry.Others)
    if (std::string_view Name = spec::getName(spec::EntryTag(Tag));
        Name.empty())
      V.fail(V.getUnknownTagRule(), Entry,
             "the record in !dx.entryPoints has the unknown tag {0}; remove it",
             Tag);
    else
      V.fail(enforcedIf(Entry.Stage == ShaderStage::Compute,
                        RuleID::MetaComputeWithNode, OwnRuleID::StrictMetadata),
             Entry, "the property {0} is for nodes, not for {1} shaders", Name,
             Stage);
}

void StageChecker::checkGeometry(const GeometryState &S) {
  using Input = spec::InputPrimitive;
  using Output = spec::PrimitiveTopology;
  checkRange(RuleID::SmGSOutputVertexCountRange,
             "the number of output vertices", S.MaxVertices, 0,
             spec::kMaxGSOutputVertexCount);
  checkRange(RuleID::SmGSInstanceCountRange, "the number of instances",
             S.Instances, 1, spec::kMaxGSInstanceCount);
  if (S.Input == Input::Reserved4 || S.Input == Input::Reserved5 ||
      S.Input >= Input::LastEntry)
    V.fail(
        RuleID::SmGSValidInputPrimitive, Entry,
        "the input primitive is {0}, but must be a point, a line, a triangle "
        "or a patch",
        spell(S.Input));
  if (checkChoice(RuleID::SmGSValidOutputPrimitiveTopology,
                  "the output topology", S.Output,
                  maskOf(Output::PointList) | maskOf(Output::LineStrip) |
                      maskOf(Output::TriangleStrip)) &&
      anyOf(Entry.Outputs,
            [&](auto &E) { return E.Stream != Entry.Outputs[0].Stream; }))
    checkChoice(RuleID::SmMultiStreamMustBePoint,
                "the topology of several streams", S.Output,
                maskOf(Output::PointList));
  for (uint32_t Stream = 0; Stream != NumStreams; ++Stream)
    checkRange(RuleID::SmGSTotalOutputVertexDataRange,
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
      V.fail(RuleID::SmTessFactorForDomain, Entry,
             "the domain {0} needs {1} among the patch constants",
             spell(Domain), Name);
    for (const SignatureElement &E : Entry.PatchConstants)
      if (E.Kind == Kind && (E.Rows != Rows || E.Columns > 1))
        V.fail(Kind == SemanticKind::TessFactor
                   ? RuleID::SmTessFactorSizeMatchDomain
                   : RuleID::SmInsideTessFactorSizeMatchDomain,
               {Entry, &E},
               "{0} has {1} rows of {2} columns, but the domain {3} needs {4} "
               "of 1",
               Name, E.Rows, E.Columns, spell(Domain), Rows);
  }
}

void StageChecker::checkHull(const HullState &S) {
  using Output = spec::TessellatorOutputPrimitive;
  checkRange(RuleID::SmHSInputControlPointCountRange,
             "the number of input control points", S.InputControlPoints, 0,
             spec::kMaxIAPatchControlPointCount);
  if (!S.InputControlPoints && !Entry.Inputs.empty())
    V.fail(RuleID::SmZeroHSInputControlPointWithInput, Entry,
           "with no input control points, the input signature must be empty");
  checkRange(RuleID::SmOutputControlPointCountRange,
             "the number of output control points", S.OutputControlPoints,
             spec::kMinIAPatchControlPointCount,
             spec::kMaxIAPatchControlPointCount);
  checkRange(OwnRuleID::SmOutputControlPointsTotalScalars,
             "the number of components in all output control points",
             countComponents(Entry.Outputs) * S.OutputControlPoints, 0,
             spec::kMaxHSOutputControlPointsTotalScalars);
  checkDefined(
      enforcedIf(S.Partitioning == spec::TessellatorPartitioning::Undefined,
                 RuleID::MetaTessellatorPartition, OwnRuleID::StrictMetadata),
      "the partitioning", S.Partitioning);
  if (!(S.MaxFactor >= spec::kHSMaxTessFactorLowerBound &&
        S.MaxFactor <= spec::kHSMaxTessFactorUpperBound))
    V.fail(
        RuleID::MetaMaxTessFactor, Entry,
        "the greatest tessellation factor is {0}, but must be from {1} to {2}",
        S.MaxFactor, spec::kHSMaxTessFactorLowerBound,
        spec::kHSMaxTessFactorUpperBound);
  bool HasOutput = checkDefined(RuleID::MetaTessellatorOutputPrimitive,
                                "the output primitive", S.Output);
  if (!checkDefined(RuleID::SmValidDomain, "the domain", S.Domain))
    return;
  checkFactors(S.Domain);
  if (HasOutput && S.Domain == TessellatorDomain::IsoLine)
    checkChoice(RuleID::SmIsoLineOutputPrimitiveMismatch,
                "the output primitive of isolines", S.Output,
                maskOf(Output::Point) | maskOf(Output::Line));
  else if (HasOutput)
    checkChoice(RuleID::SmTriOutputPrimitiveMismatch,
                "the output primitive of a surface", S.Output,
                maskOf(Output::Point) | maskOf(Output::TriangleCW) |
                    maskOf(Output::TriangleCCW));
}

void StageChecker::checkDomain(const DomainState &S) {
  checkRange(RuleID::SmDSInputControlPointCountRange,
             "the number of input control points", S.InputControlPoints, 0,
             spec::kMaxIAPatchControlPointCount);
  if (checkDefined(RuleID::SmValidDomain, "the domain", S.Domain))
    checkFactors(S.Domain);
}

void StageChecker::checkMesh(const MeshState &S) {
  checkRange(RuleID::SmMeshShaderMaxVertexCount, "the number of vertices",
             S.MaxVertices, 0, spec::kMaxMSOutputVertexCount);
  checkRange(RuleID::SmMeshShaderMaxPrimitiveCount, "the number of primitives",
             S.MaxPrimitives, 0, spec::kMaxMSOutputPrimitiveCount);
  checkRange(RuleID::SmMeshShaderPayloadSize, "the payload's size",
             S.PayloadSize, 0, spec::kMaxMSASPayloadBytes);
  uint32_t VertexRows = countRows(Entry.Outputs),
           PrimitiveRows = countRows(Entry.PatchConstants);
  checkRange(RuleID::SmMeshVSigRowCount, "the number of a vertex's rows",
             VertexRows, 0, spec::kMaxMSVSigRows);
  checkRange(RuleID::SmMeshPSigRowCount, "the number of a primitive's rows",
             PrimitiveRows, 0, spec::kMaxMSPSigRows);
  checkRange(RuleID::SmMeshTotalSigRowCount,
             "the number of rows of a vertex and a primitive",
             uint64_t(VertexRows) + PrimitiveRows, 0, spec::kMaxMSTotalSigRows);
  // Vertices and primitives are allocated 32 at a time.
  auto GetBytes = [](const Signature &Elements, uint32_t Count) {
    return 4 * countComponents(Elements) *
           alignTo(std::min<uint32_t>(Count, UINT16_MAX), 32);
  };
  uint64_t Bytes = GetBytes(Entry.Outputs, S.MaxVertices) +
                   GetBytes(Entry.PatchConstants, S.MaxPrimitives);
  checkRange(RuleID::SmMeshShaderOutputSize,
             "the size of all vertices and primitives", Bytes, 0,
             spec::kMaxMSOutputTotalBytes);
  checkRange(RuleID::SmMeshShaderInOutSize,
             "the size of the payload and all outputs", Bytes + S.PayloadSize,
             0, spec::kMaxMSInputOutputTotalBytes);
}

void StageChecker::checkAmplification(const AmplificationState &S) {
  checkRange(RuleID::SmAmplificationShaderPayloadSize, "the payload's size",
             S.PayloadSize, 0, spec::kMaxMSASPayloadBytes);
}

static void checkNode(Verifier &V, const EntryPoint &Entry) {
  const NodeState &Node = Entry.Node;
  if (Node.Launch == spec::NodeLaunchType::Invalid)
    V.fail(OwnRuleID::StrictMetadata, Entry,
           "a node needs the property NodeLaunchType");
  if (Node.Inputs.size() > 1)
    V.fail(RuleID::DeclMultipleNodeInputs, Entry,
           "a node may have one input, not {0}", Node.Inputs.size());
  for (const NodePort &Port : Node.Inputs) {
    auto Kind = spec::NodeIOKind(
        Port.Flags & spec::valueOf(spec::NodeIOFlags::NodeIOKindMask));
    const spec::NodeInput *Row = spec::findNodeInput(Kind);
    if (Row && Row->Launch == Node.Launch)
      continue;
    // The validator takes any empty input, and of others looks only at whose
    // record it is.
    using Flags = spec::NodeIOFlags;
    constexpr uint32_t Empty =
        valueOf(Flags::Input) | valueOf(Flags::EmptyRecord);
    bool IsEnforced = (Port.Flags & Empty) != Empty;
    std::string Legal;
    for (const spec::NodeInput &Other : spec::getNodeInputs()) {
      if (Other.Launch != Node.Launch)
        continue;
      Legal += (Legal.empty() ? "; it takes " : " or ") + spell(Other.Kind);
      IsEnforced &= valueOf(Other.Kind) == Empty ||
                    (valueOf(Other.Kind) ^ Port.Flags) &
                        valueOf(Flags::RecordGranularityMask);
    }
    V.fail(enforcedIf(IsEnforced, RuleID::DeclNodeLaunchInputType,
                      OwnRuleID::StrictMetadata),
           Entry,
           "a node with the launch type {0} cannot have the input {1}{2}",
           spell(Node.Launch), spell(Kind), Legal);
  }
}

void checkStage(Verifier &V, const EntryPoint &Entry) {
  StageChecker Check(V, Entry);
  Check.checkTags();
  if (std::optional<Extent3D> Size = Entry.getGroupSize();
      Size && spec::findStageRule(Entry.Stage)->MaxGroupThreads)
    V.note(Entry, checkGroupSize(Entry.Stage, *Size));
  if (Entry.Wave)
    V.note(Entry, checkWaveSize(*Entry.Wave));
  if (Entry.Wave && Entry.Wave->Least && Entry.Stage != ShaderStage::Compute &&
      Entry.Stage != ShaderStage::Node)
    V.fail(RuleID::SmWaveSizeOnComputeOrNode, Entry,
           "only compute shaders and nodes can have a wave size");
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

} // namespace dxilgen::code::verify
