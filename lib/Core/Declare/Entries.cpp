// An entry point's signatures and properties.

#include "Interface/Rules.h"
#include "dxilgen/Core/Module/Elements.h"
#include "dxilgen/Core/Module/Requirements.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

using namespace code;
using spec::SignatureKind;

Fault checkBuilderTarget(ShaderTarget Target) {
  const spec::StageRule *Rule = spec::findStageRule(Target.Stage);
  bool IsOfLibrary = Rule && needsLibrary(Target.Stage);
  if (Rule && spec::isKnown(Target.Model) && Target.Model >= Rule->Since &&
      (!IsOfLibrary || Target.Stage == ShaderStage::Library))
    return Target.Native16Bit && Target.Model < ShaderModel{6, 2}
               ? refuse(DiagID::Target,
                        "native 16-bit types need shader model 6.2")
               : Fault();
  return refuse(DiagID::Target,
                "shader model {0} has no {1} shaders of their own{2}",
                Target.Model, getStageName(Target.Stage),
                IsOfLibrary ? "; build a library, from model 6.3" : "");
}

Fault checkDataType(DataType T) {
  if (spec::findComponentFormat(T.Component) && T.Count >= 1 && T.Count <= 4)
    return {};
  return refuse(DiagID::Argument,
                "a DataType is one to four components of a type that HLSL has");
}

Fault checkFunctionName(std::string_view Name, bool IsTaken) {
  if (!Name.empty() && !contains(Name, '\0') && !IsTaken &&
      !Name.starts_with("llvm.") && !Name.starts_with("dx.") &&
      !Name.starts_with("dxil."))
    return {};
  return refuse(DiagID::Argument,
                "the name '{0}' is empty, reserved or taken; choose another",
                Name);
}

Fault checkEntryStage(ShaderTarget Target, std::string_view Name,
                      ShaderStage Stage) {
  const spec::StageRule *Rule = spec::findStageRule(Stage);
  if (Stage == ShaderStage::Library)
    return refuse(
        DiagID::Argument,
        "an entry point of a library needs its stage, as a second argument");
  if (Stage == Target.Stage || (Rule && Target.Stage == ShaderStage::Library &&
                                Target.Model >= Rule->Since))
    return {};
  return refuse(DiagID::Argument,
                "'{0}' cannot be a {1} shader for this target", Name,
                getStageName(Stage));
}

Fault checkRayParameter(std::string_view Name, ShaderStage Stage,
                        spec::EntryTag Which, bool IsGiven,
                        bool IsNamedStruct) {
  const spec::StageRule *Rule = spec::findStageRule(Stage);
  bool IsNeeded = Rule && Rule->RequiredTags & spec::maskOf(Which);
  if (IsNeeded ? IsNamedStruct : !IsGiven)
    return {};
  return refuse(DiagID::Argument, "{0} shader '{1}' takes {2} {3}",
                getStageName(Stage), Name,
                IsNeeded ? "a named struct as its" : "no",
                Which == RayParameters[0] ? "payload" : "attributes");
}

//===--- Signatures -------------------------------------------------------===//

bool SignatureBuilder::hasEntry(const char *Call) {
  if (!Described)
    Shared->Report(Call, refuse(DiagID::Argument,
                                "in a library, it needs an entry point; call "
                                "entry() first, and use its builder"));
  return Described;
}

static Fault appendElement(EntryPoint &Entry, ShaderTarget Target,
                           SignatureKind Kind, const Element &E) {
  if (E.Rows - 1 >= SignatureRows)
    return refuse(DiagID::Argument, "'{0}' must have 1 to {1} rows",
                  E.Name.Name, SignatureRows);
  if (!E.Indices.empty() && E.Indices.size() != E.Rows)
    return refuse(DiagID::Argument,
                  "'{0}' needs an index for each of its {1} rows", E.Name.Name,
                  E.Rows);
  SignatureElement New{uint32_t(Entry[Kind].size()), E.Name.Name, E.Indices};
  for (auto Row = uint32_t(E.Indices.size()); Row != E.Rows; ++Row)
    New.SemanticIndices.push_back(E.Index + Row);
  New.Type = E.Type.Component;
  New.Interpolation = E.Interpolation;
  New.Rows = E.Rows;
  New.Columns = E.Type.Count;
  New.Stream = E.Stream;
  if (E.Register) {
    New.StartRow = int32_t(std::min(*E.Register, SignatureRows));
    New.StartColumn = int8_t(std::min<uint32_t>(E.Column, SignatureColumns));
  }
  if (Fault Wrong = completeElement(
          New, {Target.Model, Entry.Stage, Target.Native16Bit}, Kind))
    return Wrong;
  Entry[Kind].push_back(std::move(New));
  return {};
}

ElementRef SignatureBuilder::add(SignatureKind Kind, const Element &E) {
  bool IsMesh = Described && Described->Stage == ShaderStage::Mesh;
  const char *Call = Kind == SignatureKind::Input    ? "input"
                     : Kind == SignatureKind::Output ? "output"
                     : IsMesh                        ? "primitiveOutput"
                                                     : "patchConstant";
  ElementRef Ref{Described, Kind, std::nullopt};
  Fault Wrong = checkDataType(E.Type);
  if (!Wrong)
    Ref.Type = E.Type;
  if (!hasEntry(Call))
    return Ref;
  if (Wrong || (Wrong = appendElement(*Described, Shared->Target, Kind, E)))
    Shared->Report(Call, std::move(*Wrong));
  else
    Ref.ID = (*Described)[Kind].back().ID;
  return Ref;
}

std::vector<ElementRef> SignatureBuilder::inputs(Span<Element> All) {
  std::vector<ElementRef> Refs;
  for (const Element &E : All)
    Refs.push_back(input(E));
  return Refs;
}

std::vector<ElementRef> SignatureBuilder::outputs(Span<Element> All) {
  std::vector<ElementRef> Refs;
  for (const Element &E : All)
    Refs.push_back(output(E));
  return Refs;
}

namespace {

struct ElementOperation {
  /// Nothing if the stage cannot do that.
  std::optional<OpCode> Op;
  /// What the operand after the value chooses, if it is needed.
  const char *Index = nullptr;
};

} // namespace

static ElementOperation chooseOperation(const SignatureElement &E,
                                        ShaderStage Stage, SignatureKind Kind,
                                        bool IsStore) {
  bool IsHull = Stage == ShaderStage::Hull, IsMesh = Stage == ShaderStage::Mesh;
  if (Kind == SignatureKind::Input) {
    bool HasVertices =
        (IsHull || Stage == ShaderStage::Domain ||
         Stage == ShaderStage::Geometry) &&
        spec::findSemanticTreatment(E.Kind, findPoint(Stage, Kind)->Point) &&
        E.Kind != spec::SemanticKind::ViewID;
    return IsStore ? ElementOperation()
                   : ElementOperation{OpCode::LoadInput,
                                      HasVertices ? "vertex" : nullptr};
  }
  if (Kind == SignatureKind::Output) {
    if (!IsStore)
      return IsHull ? ElementOperation{OpCode::LoadOutputControlPoint,
                                       "control point"}
                    : ElementOperation();
    return IsMesh ? ElementOperation{OpCode::StoreVertexOutput, "vertex"}
                  : ElementOperation{OpCode::StoreOutput};
  }
  if (!IsStore)
    return IsMesh ? ElementOperation()
                  : ElementOperation{OpCode::LoadPatchConstant};
  return IsMesh   ? ElementOperation{OpCode::StorePrimitiveOutput, "primitive"}
         : IsHull ? ElementOperation{OpCode::StorePatchConstant}
                  : ElementOperation();
}

Result<ElementAccess> chooseAccess(const EntryPoint *Within, ElementRef Ref,
                                   bool IsStore, bool HasVertex, bool HasRow) {
  if (!Within || Ref.Owner != Within || !Ref.ID ||
      *Ref.ID >= (*Within)[Ref.Kind].size())
    return refuse(DiagID::Argument,
                  "the element is not one of this entry point's");
  const SignatureElement &E = (*Within)[Ref.Kind][*Ref.ID];
  std::string Name =
      format("{0} '{1}'", getSignatureName(Within->Stage, Ref.Kind),
             describeElement(E));
  auto [Op, Index] = chooseOperation(E, Within->Stage, Ref.Kind, IsStore);
  if (!Op)
    return refuse(DiagID::Argument, "{0} cannot be {1} in this stage", Name,
                  IsStore ? "written" : "read");
  if (bool(Index) != HasVertex)
    return refuse(DiagID::Argument,
                  Index ? "{0} needs the index of a {1}"
                        : "{0} takes no vertex",
                  Name, Index ? Index : "");
  if (!HasRow && E.Rows > 1)
    return refuse(DiagID::Argument, "{0} is an array; give a row", Name);
  return ElementAccess{&E, std::move(Name), *Op};
}

//===--- Properties -------------------------------------------------------===//

bool StageBuilder::isFor(const char *Call, ShaderStage Stage) {
  if (!hasEntry(Call))
    return false;
  if (Described->Stage != Stage)
    Shared->Report(
        Call, refuse(DiagID::Argument, "it is for {0} shaders, not {1} shaders",
                     getStageName(Stage), getStageName(Described->Stage))
                  .in(Described->Name));
  return Described->Stage == Stage;
}

static bool hasGroups(const EntryPoint *Entry) {
  const spec::StageRule *Rule =
      Entry ? spec::findStageRule(Entry->Stage) : nullptr;
  return Rule && Rule->MaxGroupThreads;
}

void StageBuilder::setGroupSize(uint32_t X, uint32_t Y, uint32_t Z) {
  if (!hasGroups(Described) && !isFor("setGroupSize", ShaderStage::Compute))
    return;
  Described->NumThreads = {X, Y, Z};
  if (Fault Wrong = checkGroupSize(Described->Stage, {X, Y, Z}))
    Shared->Report("setGroupSize", std::move(*Wrong).in(Described->Name));
}

void StageBuilder::setWaveSize(WaveSize Size) {
  if (!(Described && Described->Stage == ShaderStage::Node) &&
      !isFor("setWaveSize", ShaderStage::Compute))
    return;
  Described->Wave = Size;
  if (Fault Wrong = completeWaveSize(*Described->Wave, Shared->Target.Model))
    Shared->Report(
        "setWaveSize",
        std::move(*Wrong).after("the wave size ").in(Described->Name));
}

void StageBuilder::setGroupSharedLimit(uint32_t Size) {
  if (hasGroups(Described) ||
      isFor("setGroupSharedLimit", ShaderStage::Compute))
    Described->GroupSharedLimit = Size;
}

void StageBuilder::setEarlyDepthStencil() {
  if (isFor("setEarlyDepthStencil", ShaderStage::Pixel))
    Described->Flags |=
        spec::maskOf(spec::ShaderFlagBit::ForceEarlyDepthStencil);
}

void StageBuilder::setGeometry(spec::InputPrimitive Input,
                               spec::PrimitiveTopology Output,
                               uint32_t MaxVertices, uint32_t Instances) {
  if (isFor("setGeometry", ShaderStage::Geometry))
    Described->Geometry = {Input, MaxVertices, 0, Output, Instances};
}

void StageBuilder::setDomain(spec::TessellatorDomain Domain,
                             uint32_t InputControlPoints) {
  if (isFor("setDomain", ShaderStage::Domain))
    Described->Domain = {Domain, InputControlPoints};
}

void StageBuilder::setMesh(spec::MeshOutputTopology Output,
                           uint32_t MaxVertices, uint32_t MaxPrimitives) {
  if (isFor("setMesh", ShaderStage::Mesh))
    Described->Mesh = {{}, MaxVertices, MaxPrimitives, Output};
}

void StageBuilder::setNode(NodeState State) {
  if (isFor("setNode", ShaderStage::Node))
    Described->Node = std::move(State);
}

static const char *findMissingCall(const EntryPoint &E) {
  switch (E.Stage) {
  case ShaderStage::Geometry:
    return E.Geometry ? nullptr : "setGeometry";
  case ShaderStage::Hull:
    return E.Hull ? nullptr : "setHull";
  case ShaderStage::Domain:
    return E.Domain ? nullptr : "setDomain";
  case ShaderStage::Node:
    return E.Node.Launch != spec::NodeLaunchType::Invalid ? nullptr : "setNode";
  default:
    if (E.Stage == ShaderStage::Mesh && !E.Mesh)
      return "setMesh";
    return hasGroups(&E) && !E.NumThreads ? "setGroupSize" : nullptr;
  }
}

Fault checkHasProperties(const EntryPoint &Entry) {
  if (!Entry.Function)
    return refuse(DiagID::Argument,
                  "the shader has no entry point; call entry()");
  if (const char *Missing = findMissingCall(Entry))
    return refuse(DiagID::Argument, "a {0} shader needs a call of {1}()",
                  getStageName(Entry.Stage), Missing)
        .in(Entry.Name);
  return {};
}

} // namespace dxilgen
