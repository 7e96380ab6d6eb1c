// How each value lies in metadata, stated once for the reader and the writer.
//
// `F.field(Position, Value, What)` is an operand of a tuple. `F.tag(Tag, Value,
// What)` is a pair in a list of tags and values, which is left out if the value
// is empty or zero, and `F.rest(Others)` is all other pairs. `What` is how an
// error names it. A struct is laid out by its map(), or by a function that
// follows.

#ifndef DXILGEN_LIB_MODULE_FORMAT_H
#define DXILGEN_LIB_MODULE_FORMAT_H

#include "dxilgen/Core/Module/ModuleInfo.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code::schema {

using spec::ResourceClass;

/// clang's, where DXC has the bytes.
inline constexpr char RootSignaturesName[] = "dx.rootsignatures";
/// LLVM's, for what DXC has in an entry point's record.
inline constexpr char SignaturesName[] = "dx.semantic.signatures";
/// Ours, for a front end's nodes. It has the properties of DXC's record.
inline constexpr char NodesName[] = "dx.nodes";
/// Ours, since DXIL has no metadata for the VERS part.
inline constexpr char CompilerVersionName[] = "dxilgen.compilerVersion";
/// Ours, for the order of the rows in ISG1, OSG1 and PSG1.
inline constexpr char RowOrdersName[] = "dxilgen.rowOrders";
/// Ours, for the parts that are kept as bytes.
inline constexpr char OpaquePartsName[] = "dxilgen.parts";

inline constexpr char ModuleFlagsName[] = "llvm.module.flags";

/// A value that the metadata holds as the type \p Wire.
template <typename Wire, typename T> struct As {
  T &Value;
};
template <typename Wire, typename T> As<Wire, T> as(T &Value) {
  return {Value};
}

/// A list that is an empty tuple, not null, when it has no items.
template <typename T> struct Always {
  std::vector<T> &List;
};
template <typename T> Always<T> always(std::vector<T> &List) { return {List}; }

/// Numbers that are one constant array.
template <typename T> struct Packed {
  std::vector<T> &List;
};
template <typename IO, typename T> void map(IO &F, Packed<T> &Numbers) {
  F.array(0, Numbers.List, "its content");
}
template <typename T> Packed<T> packed(std::vector<T> &List) { return {List}; }

/// Whether a tag with this value is written.
template <typename T> bool isSet(const T &Value) { return bool(Value); }
template <typename T> bool isSet(const std::vector<T> &List) {
  return !List.empty();
}
template <typename T> bool isSet(Packed<T> Wrapped) {
  return !Wrapped.List.empty();
}
inline bool isSet(const std::string &Text) { return !Text.empty(); }
template <typename Wire, typename T> bool isSet(As<Wire, T> Wrapped) {
  return Wrapped.Value;
}

template <typename IO> void map(IO &F, Extent3D &Size) {
  for (unsigned Axis = 0; Axis != Size.size(); ++Axis)
    F.field(Axis, Size[Axis], "a dimension");
}

template <typename IO> void map(IO &F, DXILVersion &V) {
  F.field(spec::VersionField::Major, as<uint32_t>(V.Major),
          "the major version");
  F.field(spec::VersionField::Minor, as<uint32_t>(V.Minor),
          "the minor version");
  F.size(valueOf(spec::VersionField::NumFields));
}

/// The record of !dx.shaderModel.
struct ProfileRecord {
  std::string Profile;
  uint32_t Major = 0, Minor = 0;
};

template <typename IO> void map(IO &F, ProfileRecord &R) {
  using Field = spec::ShaderModelField;
  F.size(valueOf(Field::NumFields));
  F.field(Field::Type, R.Profile, "the stage");
  F.field(Field::Major, R.Major, "the major version");
  F.field(Field::Minor, R.Minor, "the minor version");
}

template <typename IO> void map(IO &F, RootSignatureSource &Root) {
  F.field(0, Root.Function, "the function");
  F.field(1, Root.Elements, "the list of elements");
  F.field(2, Root.Version, "the version");
  F.size(3);
}

template <typename IO> void map(IO &F, CompilerVersion &V) {
  F.field(0, V.Major, "the major version");
  F.field(1, V.Minor, "the minor version");
  F.field(2, V.Flags, "the flags value");
  F.field(3, V.CommitCount, "the number of commits");
  F.field(4, V.Commit, "the commit");
  F.field(5, V.Description, "the description");
}

template <typename IO> void map(IO &F, RowOrder &Order) {
  F.field(0, Order.Kind, "the signature");
  F.field(1, packed(Order.Places), "the rows' places");
  F.size(2);
}

template <typename IO> void map(IO &F, OpaquePart &Part) {
  F.field(0, Part.Name, "the name");
  F.field(1, Part.Data, "the content");
  F.size(2);
}

template <typename IO> void mapCounters(IO &F, std::vector<Counter> &All) {
  F.pairs(0, All, [&](unsigned At, Counter &C) {
    F.field(At, C.Name, "a counter's name");
    F.field(At + 1, C.Value, "a counter");
  });
}

template <typename IO> void map(IO &F, Subobject &S) {
  using Kind = spec::SubobjectKind;
  F.field(0, S.Name, "the name");
  F.field(1, S.Kind, "the kind");
  switch (S.Kind) {
  case Kind::StateObjectConfig:
    return F.field(2, S.Flags, "the flags value");
  case Kind::GlobalRootSignature:
  case Kind::LocalRootSignature:
    F.field(3, S.Source, "the root signature's text");
    // A front end may give only the text.
    if constexpr (IO::Reads)
      if (!S.Source.empty() && !F.at(2))
        return;
    return F.field(2, packed(S.RootSignature), "the root signature");
  case Kind::SubobjectToExportsAssociation:
    F.field(2, S.Associated, "the subobject");
    return F.field(3, always(S.Exports), "an export");
  case Kind::RaytracingShaderConfig:
    F.field(2, S.MaxPayloadSize, "the payload's size");
    return F.field(3, S.MaxAttributeSize, "the attributes' size");
  case Kind::RaytracingPipelineConfig1:
    F.field(3, S.Flags, "the flags value");
    [[fallthrough]];
  case Kind::RaytracingPipelineConfig:
    return F.field(2, S.MaxRecursionDepth, "the recursion depth");
  case Kind::HitGroup:
    F.field(2, S.HitGroup, "the type of hit group");
    F.field(3, S.Intersection, "the intersection shader");
    F.field(4, S.AnyHit, "the any-hit shader");
    return F.field(5, S.ClosestHit, "the closest-hit shader");
  default:
    F.require(false, "the kind", "known");
  }
}

//===--- Resources --------------------------------------------------------===//

template <typename IO> void mapTags(IO &T, ResourceRecord &R) {
  using Tag = spec::ResourceTag;
  T.tag(Tag::TypedBufferElementType, R.Component, "the component type");
  T.tag(Tag::StructuredBufferElementStride, R.Stride, "the stride");
  T.tag(Tag::SamplerFeedbackKind, R.Feedback, "the feedback type");
  T.tag(Tag::Atomic64Use, as<uint32_t>(R.Has64BitAtomics),
        "the 64-bit atomics flag");
  T.tag(Tag::ReorderCoherent, R.ReorderCoherent, "the reordering flag");
  T.rest(R.Others);
}

/// The class is known from the list that holds the record.
template <typename IO> void map(IO &F, ResourceRecord &R) {
  using Field = spec::ResourceField;
  using SRV = spec::SRVField;
  using UAV = spec::UAVField;
  static constexpr uint32_t Sizes[] = {valueOf(SRV::NumFields),
                                       valueOf(UAV::NumFields),
                                       valueOf(spec::CBufferField::NumFields),
                                       valueOf(spec::SamplerField::NumFields)};
  F.size(Sizes[unsigned(R.Class)]);
  F.field(Field::ID, R.Binding.ID, "the ID");
  F.field(Field::Variable, R.Symbol, "the symbol");
  F.field(Field::Name, R.Name, "the name");
  F.field(Field::SpaceID, R.Binding.Space, "the space");
  F.field(Field::LowerBound, R.Binding.LowerBound, "the lower bound");
  F.field(Field::RangeSize, R.Binding.Size, "the range size");
  auto Tags = [&](IO &T) { mapTags(T, R); };
  auto NoTags = [&](IO &T) { T.rest(R.Others); };
  switch (R.Class) {
  case ResourceClass::SRV:
    F.field(SRV::Shape, R.Kind, "the kind");
    F.field(SRV::SampleCount, R.SampleCount, "the sample count");
    return F.group(SRV::NameValueList, "the property list", Tags);
  case ResourceClass::UAV:
    F.field(UAV::Shape, R.Kind, "the kind");
    F.field(UAV::GloballyCoherent, R.GloballyCoherent, "the coherence flag");
    F.field(UAV::Counter, R.HasCounter, "the counter flag");
    F.field(UAV::RasterizerOrderedView, R.RasterizerOrdered,
            "the rasterizer-order flag");
    return F.group(UAV::NameValueList, "the property list", Tags);
  case ResourceClass::CBuffer:
    F.field(spec::CBufferField::SizeInBytes, R.Size, "the size");
    return F.group(spec::CBufferField::NameValueList, "the property list",
                   NoTags);
  default:
    F.field(spec::SamplerField::Type, R.Sampler, "the sampler type");
    return F.group(spec::SamplerField::NameValueList, "the property list",
                   NoTags);
  }
}

//===--- Signatures -------------------------------------------------------===//

template <typename IO> void map(IO &F, SignatureElement &E) {
  using Field = spec::SignatureElementField;
  using Tag = spec::SignatureElementTag;
  F.field(Field::ID, E.ID, "an element's ID");
  F.field(Field::Name, E.Semantic, "a semantic");
  F.field(Field::Type, as<uint8_t>(E.Type), "a component type");
  F.field(Field::SystemValue, as<uint8_t>(E.Kind), "a semantic kind");
  F.field(Field::IndexVector, always(E.SemanticIndices), "a semantic index");
  F.field(Field::InterpMode, as<uint8_t>(E.Interpolation),
          "an interpolation mode");
  F.field(Field::Rows, E.Rows, "a number of rows");
  F.field(Field::Cols, E.Columns, "a number of columns");
  F.field(Field::StartRow, E.StartRow, "a first row");
  F.field(Field::StartCol, E.StartColumn, "a first column");
  F.group(Field::NameValueList, "an element's property list", [&](IO &T) {
    T.tag(Tag::OutputStream, E.Stream, "a stream");
    T.tag(Tag::DynIdxCompMask, E.DynamicMask, "a mask");
    T.tag(Tag::UsageCompMask, E.UsageMask, "a mask");
    T.rest(E.Others);
  });
}

/// An element as a front end states it.
struct SourceElement : SignatureElement {};

template <typename IO> void map(IO &F, SourceElement &E) {
  F.size(13);
  F.field(0, E.ID, "an element's ID");
  F.field(1, E.Semantic, "a semantic");
  F.field(2, E.Type, "a component type");
  F.field(3, E.Kind, "a semantic kind");
  F.field(4, E.SemanticIndices, "a semantic index");
  F.field(5, E.Interpolation, "an interpolation mode");
  F.field(6, E.Rows, "a number of rows");
  F.field(7, E.Columns, "a number of columns");
  F.field(8, E.StartRow, "a first row");
  F.field(9, E.StartColumn, "a first column");
  F.field(12, E.Stream, "a stream");
}

//===--- Stages -----------------------------------------------------------===//

template <typename IO> void map(IO &F, WaveSize &Wave) {
  F.field(0, Wave.Least, "the wave size");
  F.field(1, Wave.Greatest, "the greatest wave size");
  F.field(2, Wave.Preferred, "the preferred wave size");
}

template <typename IO> void map(IO &F, GeometryState &S) {
  using Field = spec::GSStateField;
  F.field(Field::InputPrimitive, S.Input, "the input primitive");
  F.field(Field::MaxVertexCount, S.MaxVertices, "the number of vertices");
  F.field(Field::ActiveStreamMask, S.StreamMask, "the mask of streams");
  F.field(Field::OutputStreamTopology, S.Output, "the output topology");
  F.field(Field::GSInstanceCount, S.Instances, "the number of instances");
}

template <typename IO> void map(IO &F, HullState &S) {
  using Field = spec::HSStateField;
  F.field(Field::PatchConstantFunction, S.PatchConstantFunction,
          "the patch function");
  F.field(Field::InputControlPointCount, S.InputControlPoints,
          "the number of input control points");
  F.field(Field::OutputControlPointCount, S.OutputControlPoints,
          "the number of output control points");
  F.field(Field::TessellatorDomain, S.Domain, "the domain");
  F.field(Field::TessellatorPartitioning, S.Partitioning, "the partitioning");
  F.field(Field::TessellatorOutputPrimitive, S.Output, "the output primitive");
  F.field(Field::MaxTessellationFactor, S.MaxFactor, "the greatest factor");
}

template <typename IO> void map(IO &F, DomainState &S) {
  using Field = spec::DSStateField;
  F.field(Field::TessellatorDomain, S.Domain, "the domain");
  F.field(Field::InputControlPointCount, S.InputControlPoints,
          "the number of input control points");
}

template <typename IO> void map(IO &F, MeshState &S) {
  using Field = spec::MSStateField;
  F.field(Field::NumThreads, S.NumThreads, "the group size");
  F.field(Field::MaxVertexCount, S.MaxVertices, "the number of vertices");
  F.field(Field::MaxPrimitiveCount, S.MaxPrimitives,
          "the number of primitives");
  F.field(Field::OutputTopology, S.Output, "the output topology");
  F.field(Field::PayloadSizeInBytes, S.PayloadSize, "the payload's size");
}

template <typename IO> void map(IO &F, AmplificationState &S) {
  using Field = spec::ASStateField;
  F.field(Field::NumThreads, S.NumThreads, "the group size");
  F.field(Field::PayloadSizeInBytes, S.PayloadSize, "the payload's size");
}

template <typename IO> void map(IO &F, NodeID &ID) {
  F.field(0, ID.Name, "a node's name");
  F.field(1, ID.Index, "a node's index");
}

template <typename IO> void map(IO &F, NodeRecord::GridMember &Grid) {
  F.field(0, Grid.Offset, "the grid's offset");
  F.field(1, Grid.Type, "the grid's type");
  F.field(2, Grid.Count, "the grid's number of components");
}

template <typename IO> void map(IO &T, NodeRecord &Record) {
  using Tag = spec::NodeRecordTag;
  T.tag(Tag::RecordSize, Record.Size, "a record's size");
  T.tag(Tag::SVDispatchGrid, Record.Grid, "a record's grid");
  T.tag(Tag::RecordAlignment, Record.Alignment, "a record's alignment");
}

template <typename IO> void map(IO &T, NodePort &Port) {
  using Tag = spec::NodeIOTag;
  T.tag(Tag::IOFlags, Port.Flags, "the kind of an input or output");
  T.tag(Tag::RecordType, Port.Record, "a record");
  T.tag(Tag::MaxRecords, Port.MaxRecords, "a number of records");
  T.tag(Tag::OutputArraySize, Port.ArraySize, "the size of an output array");
  T.tag(Tag::MaxRecordsSharedWith, Port.SharesWith, "an output's number");
  T.tag(Tag::AllowSparseNodes, Port.AllowSparse, "the sparse flag");
  T.tag(Tag::OutputID, Port.Target, "an output's node");
}

//===--- Type annotations -------------------------------------------------===//

template <typename IO> void map(IO &F, MatrixShape &Shape) {
  F.field(0, Shape.Rows, "a number of rows");
  F.field(1, Shape.Columns, "a number of columns");
  F.field(2, Shape.Orientation, "an orientation");
}

template <typename IO> void map(IO &T, FieldAnnotation &A) {
  using Tag = spec::FieldAnnotationTag;
  T.tag(Tag::FieldName, A.Name, "a field's name");
  T.tag(Tag::Precise, A.IsPrecise, "the precise flag");
  T.tag(Tag::Matrix, A.Matrix, "a matrix");
  T.tag(Tag::CBufferOffset, A.Offset, "a field's offset");
  T.tag(Tag::SemanticString, A.Semantic, "a semantic");
  T.tag(Tag::InterpolationMode, A.Interpolation, "an interpolation mode");
  T.tag(Tag::CompType, A.Component, "a component type");
  T.tag(Tag::CBUsed, A.IsUsed, "the usage flag");
  T.tag(Tag::ResProp, A.ResourceProperties, "a resource's properties");
  T.tag(Tag::BitFields, A.BitFields, "a bit-field");
  T.tag(Tag::BitFieldWidth, A.BitWidth, "a bit-field's width");
  T.tag(Tag::VectorSize, A.VectorSize, "a vector's size");
}

template <typename IO> void map(IO &F, TemplateArgument &A) {
  using Tag = spec::TemplateArgTag;
  F.tag(Tag::Type, A.Type, "a template's argument");
  F.tag(Tag::Integral, A.Number, "a template's argument");
}

/// The type is known from the operand before.
template <typename IO> void map(IO &F, StructAnnotation &A) {
  F.field(0, A.Size, "a struct's size");
  if constexpr (IO::Reads)
    A.Fields.resize(F.countFields(A.Type));
  for (auto [I, Field] : enumerate(A.Fields))
    F.field(1 + I, Field, "a field's annotation");
  if (IO::Reads || !A.Arguments.empty())
    F.group(1 + A.Fields.size(), "a struct's property list", [&](IO &T) {
      T.tag(spec::StructAnnotationTag::TemplateArguments, A.Arguments,
            "a template's argument");
    });
}

template <typename IO> void map(IO &F, ParameterAnnotation &A) {
  F.field(0, A.Qualifier, "a parameter's qualifier");
  F.field(1, A.Field, "a parameter's annotation");
  F.field(2, always(A.SemanticIndices), "a semantic index");
}

/// One operand of !dx.typeAnnotations.
template <typename IO>
void mapAnnotations(IO &F, spec::TypeSystemTag Tag, TypeAnnotations &All) {
  F.field(0, Tag, "the tag");
  if (Tag == spec::TypeSystemTag::Struct)
    return F.pairs(1, All.Structs, [&](unsigned At, StructAnnotation &A) {
      F.field(At, A.Type, "an annotated type");
      F.field(At + 1, A, "a struct's annotation");
    });
  F.require(Tag == spec::TypeSystemTag::Function, "the tag", "known");
  F.pairs(1, All.Functions, [&](unsigned At, FunctionAnnotation &A) {
    if (F.has(At, A.Function))
      F.field(At, A.Function, "an annotated function");
    F.field(At + 1, always(A.Parameters), "a function's annotation");
  });
}

template <typename IO> void map(IO &F, MatrixAnnotation &A) {
  F.field(0, A.Type, "a matrix type");
  F.field(1, A.Component, "a component type");
  F.field(2, A.Rows, "a number of rows");
  F.field(3, A.Columns, "a number of columns");
  F.field(4, A.Use, "a use");
  F.field(5, A.Scope, "a scope");
}

template <typename IO> void map(IO &F, PayloadAnnotation::Field &Field) {
  spec::PayloadFieldAnnotationTag Tag{};
  F.field(0, Tag, "a field's tag");
  F.field(1, Field.Access, "a field's access");
  F.require(!spec::valueOf(Tag), "a field's tag", "known");
}

template <typename IO>
void mapPayloads(IO &F, std::vector<PayloadAnnotation> &All) {
  spec::PayloadAnnotationTag Tag{};
  F.field(0, Tag, "the tag");
  F.require(!spec::valueOf(Tag), "the tag", "known");
  F.pairs(1, All, [&](unsigned At, PayloadAnnotation &A) {
    F.field(At, A.Type, "a payload's type");
    F.field(At + 1, A.Fields, "a payload's field");
  });
}

//===--- Entry points -----------------------------------------------------===//

/// A record of !dx.entryPoints. The first also speaks for the module; in a
/// library it does nothing else, and has no function.
struct EntryRecord {
  EntryPoint Entry;
  /// Stated only in a library.
  std::optional<ShaderStage> Stage;
  MetadataId Resources;
  /// Whether the shader model has ranges of wave sizes.
  bool HasWaveRanges = false;
};

template <typename IO> void mapWave(IO &T, EntryRecord &R) {
  if (IO::Reads || R.HasWaveRanges)
    T.tag(spec::EntryTag::RangedWaveSize, R.Entry.Wave, "the wave size");
  if (IO::Reads || !R.HasWaveRanges)
    T.tag(
        spec::EntryTag::WaveSize, R.Entry.Wave, "the wave size",
        [](IO &F, WaveSize &Wave) { F.field(0, Wave.Least, "the wave size"); });
}

template <typename IO> void mapNode(IO &T, EntryRecord &R) {
  using Tag = spec::EntryTag;
  NodeState &N = R.Entry.Node;
  T.tag(Tag::NodeLaunchType, N.Launch, "the launch type");
  mapWave(T, R);
  T.tag(Tag::NodeIsProgramEntry, N.IsProgramEntry, "the program-entry flag");
  T.tag(Tag::NodeId, N.ID, "the node's ID");
  T.tag(Tag::NodeLocalRootArgumentsTableIndex, N.LocalRootTableIndex,
        "the index of the local root arguments");
  T.tag(Tag::ShareInputOf, N.SharesInputOf, "the node whose input is shared");
  T.tag(Tag::NodeDispatchGrid, N.DispatchGrid, "the dispatch grid");
  T.tag(Tag::NodeMaxDispatchGrid, N.MaxDispatchGrid, "the greatest grid");
  T.tag(Tag::NodeMaxRecursionDepth, N.MaxRecursionDepth, "the recursion depth");
  T.tag(Tag::NodeInputs, N.Inputs, "the list of inputs");
  T.tag(Tag::NodeOutputs, N.Outputs, "the list of outputs");
}

/// In the order in which DXC writes them.
template <typename IO> void mapTags(IO &T, EntryRecord &R) {
  using Tag = spec::EntryTag;
  EntryPoint &E = R.Entry;
  T.tag(Tag::ShaderFlags, E.Flags, "the flags value");
  T.tag(Tag::ShaderKind, R.Stage, "the shader kind");
  if (R.Stage == ShaderStage::Node)
    mapNode(T, R);
  T.tag(Tag::NumThreads, E.NumThreads, "the group size");
  if (R.Stage != ShaderStage::Node)
    mapWave(T, R);
  T.tag(Tag::GSState, E.Geometry, "the geometry shader state");
  T.tag(Tag::DSState, E.Domain, "the domain shader state");
  T.tag(Tag::HSState, E.Hull, "the hull shader state");
  T.tag(Tag::RayPayloadSize, E.PayloadSize, "the payload's size");
  T.tag(Tag::RayAttribSize, E.AttributeSize, "the attributes' size");
  T.tag(Tag::MSState, E.Mesh, "the mesh shader state");
  T.tag(Tag::ASState, E.Amplification, "the amplification shader state");
  T.tag(Tag::GroupSharedLimit, E.GroupSharedLimit, "the shared-memory limit");
  T.tag(Tag::AutoBindingSpace, E.AutoBindingSpace, "the automatic space",
        [](IO &F, uint32_t &Space) { F.field(0, Space, "the space"); });
  T.tag(Tag::EntryRootSig, packed(E.RootSignature), "the root signature");
  T.rest(E.Others);
}

template <typename IO> void map(IO &F, EntryRecord &R) {
  using Field = spec::EntryPointField;
  using Side = spec::SignaturesField;
  EntryPoint &E = R.Entry;
  F.size(valueOf(Field::NumFields));
  if (F.has(Field::Function, E.Function))
    F.field(Field::Function, E.Function, "the function");
  F.field(Field::Name, E.Name, "the name");
  F.group(Field::Signatures, "the signature list", [&](IO &List) {
    List.field(Side::InputSignature, E.Inputs, "a signature");
    List.field(Side::OutputSignature, E.Outputs, "a signature");
    List.field(Side::PatchConstantSignature, E.PatchConstants, "a signature");
  });
  if (F.has(Field::Resources, R.Resources))
    F.field(Field::Resources, R.Resources, "the list of resources");
  F.group(Field::Properties, "the property list",
          [&](IO &T) { mapTags(T, R); });
}

} // namespace dxilgen::code::schema

#endif
