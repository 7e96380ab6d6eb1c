// An entry point: its signatures and the properties of its stage.

#ifndef DXILGEN_MODULE_ENTRYPOINT_H
#define DXILGEN_MODULE_ENTRYPOINT_H

#include "dxilgen/Core/Module/Resources.h"
#include "dxilgen/Table/Facts.h"
#include <array>
#include <string>
#include <vector>

namespace dxilgen {

struct SignatureElement {
  uint32_t ID = 0;
  std::string Semantic;
  /// One for each row.
  std::vector<uint32_t> SemanticIndices;
  spec::SemanticKind Kind = spec::SemanticKind::Arbitrary;
  spec::ComponentType Type = spec::ComponentType::Invalid;
  spec::InterpolationMode Interpolation = spec::InterpolationMode::Undefined;
  uint32_t Rows = 1;
  uint8_t Columns = 1;
  /// Both are -1 for an element that takes no register.
  int32_t StartRow = -1;
  int8_t StartColumn = -1;
  uint32_t Stream = 0;
  /// A bit for each column that is indexed at run time, and that is used.
  uint32_t DynamicMask = 0, UsageMask = 0;
  OtherTags Others;

  bool hasRegister() const { return StartRow != -1 && StartColumn != -1; }
};

using Signature = std::vector<SignatureElement>;

/// X, Y and Z.
using Extent3D = std::array<uint32_t, 3>;

struct WaveSize {
  uint32_t Least = 0;
  /// From shader model 6.8. Zero for none.
  uint32_t Greatest = 0, Preferred = 0;
};

struct GeometryState {
  spec::InputPrimitive Input{};
  uint32_t MaxVertices = 0, StreamMask = 0;
  spec::PrimitiveTopology Output{};
  uint32_t Instances = 1;
};

struct HullState {
  code::FunctionId PatchConstantFunction;
  uint32_t InputControlPoints = 0, OutputControlPoints = 0;
  spec::TessellatorDomain Domain{};
  spec::TessellatorPartitioning Partitioning{};
  spec::TessellatorOutputPrimitive Output{};
  float MaxFactor = spec::kHSMaxTessFactorUpperBound;
};

struct DomainState {
  spec::TessellatorDomain Domain{};
  uint32_t InputControlPoints = 0;
};

struct MeshState {
  Extent3D NumThreads{};
  uint32_t MaxVertices = 0, MaxPrimitives = 0;
  spec::MeshOutputTopology Output{};
  uint32_t PayloadSize = 0;
};

struct AmplificationState {
  Extent3D NumThreads{};
  uint32_t PayloadSize = 0;
};

struct NodeID {
  std::string Name;
  uint32_t Index = 0;
};

struct NodeRecord {
  /// The member that has the semantic SV_DispatchGrid.
  struct GridMember {
    uint32_t Offset = 0;
    spec::ComponentType Type{};
    uint32_t Count = 0;
  };
  uint32_t Size = 0, Alignment = 0;
  std::optional<GridMember> Grid;
};

/// An input or an output of a node.
struct NodePort {
  /// Of spec::NodeIOFlags.
  uint32_t Flags = 0;
  std::optional<NodeRecord> Record;
  std::optional<uint32_t> MaxRecords;

  // Of an output.
  std::optional<NodeID> Target;
  /// The number of the output whose MaxRecords it shares.
  std::optional<uint32_t> SharesWith;
  uint32_t ArraySize = 0;
  bool AllowSparse = false;
};

struct NodeState {
  spec::NodeLaunchType Launch{};
  bool IsProgramEntry = false;
  std::optional<NodeID> ID, SharesInputOf;
  /// -1 for none.
  std::optional<int32_t> LocalRootTableIndex;
  std::optional<Extent3D> DispatchGrid, MaxDispatchGrid;
  uint32_t MaxRecursionDepth = 0;
  std::vector<NodePort> Inputs, Outputs;
};

/// spec::StageRule says which properties each stage must have.
struct EntryPoint {
  code::FunctionId Function;
  std::string Name;
  ShaderStage Stage = ShaderStage::Library;
  /// A mesh shader's primitives take the place of the patch constants.
  Signature Inputs, Outputs, PatchConstants;

  // What an entry point of a library has apart from the module's.
  uint64_t Flags = 0;
  std::optional<uint32_t> AutoBindingSpace;
  /// In the form of the RTS0 part.
  std::vector<uint8_t> RootSignature;

  /// Of compute shaders and nodes.
  std::optional<Extent3D> NumThreads;
  std::optional<WaveSize> Wave;
  std::optional<uint32_t> GroupSharedLimit;

  /// Of ray-tracing shaders, in bytes.
  std::optional<uint32_t> PayloadSize, AttributeSize;

  std::optional<GeometryState> Geometry;
  std::optional<HullState> Hull;
  std::optional<DomainState> Domain;
  std::optional<MeshState> Mesh;
  std::optional<AmplificationState> Amplification;
  /// Counts only if the stage is Node.
  NodeState Node;
  OtherTags Others;

  Signature &operator[](spec::SignatureKind Kind) {
    return Kind == spec::SignatureKind::Input    ? Inputs
           : Kind == spec::SignatureKind::Output ? Outputs
                                                 : PatchConstants;
  }
  const Signature &operator[](spec::SignatureKind Kind) const {
    return const_cast<EntryPoint &>(*this)[Kind];
  }
  /// From whichever property holds it in this stage.
  std::optional<Extent3D> getGroupSize() const {
    return Mesh            ? Mesh->NumThreads
           : Amplification ? Amplification->NumThreads
                           : NumThreads;
  }
};

} // namespace dxilgen

#endif
