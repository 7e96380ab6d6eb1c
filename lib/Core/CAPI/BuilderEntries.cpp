// The builder's C functions for entry points, their signatures and subobjects.

#include "Builder.h"

using namespace dxilgen;
using namespace dxilgen::capi;

static dxilgen_element_id
addElement(dxilgen_builder &B, spec::SignatureKind Kind, const Element &E) {
  using spec::SignatureKind;
  if (Kind == SignatureKind::Invalid || !spec::isCase(Kind))
    B.report("it takes a SignatureKind");
  return {keep(B.Elements, Kind == SignatureKind::Input ? B.input(E)
                           : Kind == SignatureKind::Output
                               ? B.output(E)
                               : B.patchConstant(E))};
}

static ElementRef findElement(dxilgen_builder &B, dxilgen_element_id Id) {
  const ElementRef *Found = findKept(B, B.Elements, Id.id, "element");
  return Found ? *Found : ElementRef();
}

static std::optional<NodeID> toNodeID(const char *Name, uint32_t Index) {
  if (toText(Name).empty())
    return std::nullopt;
  return NodeID{Name, Index};
}

static std::optional<Extent3D> toGrid(const uint32_t (&Size)[3]) {
  if (!(Size[0] | Size[1] | Size[2]))
    return std::nullopt;
  return Extent3D{Size[0], Size[1], Size[2]};
}

static Subobject createSubobject(const char *Name, spec::SubobjectKind Kind,
                                 uint32_t Flags = 0) {
  return {std::string(toText(Name)), Kind, Flags};
}

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_function_id dxilgen_build_entry(dxilgen_builder *b, const char *name) {
  return {DXILGEN_BUILDER.entry(toText(name)).Id};
}

dxilgen_function_id dxilgen_build_library_entry(dxilgen_builder *b,
                                                const char *name,
                                                uint32_t stage,
                                                dxilgen_type_id payload,
                                                dxilgen_type_id attributes) {
  return {DXILGEN_BUILDER
              .entry(toText(name), toByte<ShaderStage>(stage), toRef(payload),
                     toRef(attributes))
              .Id};
}

dxilgen_element_id dxilgen_build_input(dxilgen_builder *b, const char *semantic,
                                       uint32_t index, uint32_t component,
                                       uint32_t count) {
  return addElement(DXILGEN_BUILDER, spec::SignatureKind::Input,
                    {toText(semantic), index, toDataType(component, count)});
}

dxilgen_element_id dxilgen_build_output(dxilgen_builder *b,
                                        const char *semantic, uint32_t index,
                                        uint32_t component, uint32_t count) {
  return addElement(DXILGEN_BUILDER, spec::SignatureKind::Output,
                    {toText(semantic), index, toDataType(component, count)});
}

dxilgen_element_id dxilgen_build_element(dxilgen_builder *b, uint32_t signature,
                                         const char *semantic, uint32_t index,
                                         uint32_t component, uint32_t count,
                                         dxilgen_element_options options) {
  Element New{toText(semantic),
              index,
              toDataType(component, count),
              spec::InterpolationMode(options.interpolation),
              std::max(options.rows, 1u),
              options.stream};
  if (options.is_placed || options.row || options.column) {
    New.Register = options.row;
    New.Column = toByte(options.column);
  }
  return addElement(DXILGEN_BUILDER, spec::SignatureKind(signature), New);
}

dxilgen_value_id dxilgen_build_load_element(dxilgen_builder *b,
                                            dxilgen_element_id element,
                                            dxilgen_value_id vertex,
                                            dxilgen_value_id row) {
  return {
      DXILGEN_BUILDER.load(findElement(*b, element), toRef(vertex), toRef(row))
          .Id};
}

void dxilgen_build_store_element(dxilgen_builder *b, dxilgen_element_id element,
                                 dxilgen_value_id value,
                                 dxilgen_value_id vertex,
                                 dxilgen_value_id row) {
  DXILGEN_BUILDER.store(findElement(*b, element), toRef(value), toRef(vertex),
                        toRef(row));
}

void dxilgen_build_set_group_size(dxilgen_builder *b, uint32_t x, uint32_t y,
                                  uint32_t z) {
  DXILGEN_BUILDER.setGroupSize(x, y, z);
}

void dxilgen_build_set_wave_size(dxilgen_builder *b, uint32_t least,
                                 uint32_t greatest, uint32_t preferred) {
  DXILGEN_BUILDER.setWaveSize({least, greatest, preferred});
}

void dxilgen_build_set_group_shared_limit(dxilgen_builder *b, uint32_t size) {
  DXILGEN_BUILDER.setGroupSharedLimit(size);
}

void dxilgen_build_set_early_depth_stencil(dxilgen_builder *b) {
  DXILGEN_BUILDER.setEarlyDepthStencil();
}

void dxilgen_build_set_geometry(dxilgen_builder *b, uint32_t input,
                                uint32_t output, uint32_t max_vertices,
                                uint32_t instances) {
  DXILGEN_BUILDER.setGeometry(spec::InputPrimitive(input),
                              spec::PrimitiveTopology(output), max_vertices,
                              instances);
}

dxilgen_function_id dxilgen_build_set_hull(dxilgen_builder *b,
                                           uint32_t input_control_points,
                                           uint32_t output_control_points,
                                           uint32_t domain,
                                           uint32_t partitioning,
                                           uint32_t output, float max_factor) {
  return {DXILGEN_BUILDER
              .setHull({{},
                        input_control_points,
                        output_control_points,
                        spec::TessellatorDomain(domain),
                        spec::TessellatorPartitioning(partitioning),
                        spec::TessellatorOutputPrimitive(output),
                        max_factor})
              .Id};
}

void dxilgen_build_set_domain(dxilgen_builder *b, uint32_t domain,
                              uint32_t input_control_points) {
  DXILGEN_BUILDER.setDomain(spec::TessellatorDomain(domain),
                            input_control_points);
}

void dxilgen_build_set_mesh(dxilgen_builder *b, uint32_t output,
                            uint32_t max_vertices, uint32_t max_primitives) {
  DXILGEN_BUILDER.setMesh(spec::MeshOutputTopology(output), max_vertices,
                          max_primitives);
}

void dxilgen_build_set_flag(dxilgen_builder *b, uint32_t flag) {
  DXILGEN_BUILDER.setFlag(spec::ShaderFlagBit(flag));
}

void dxilgen_build_root_signature(dxilgen_builder *b, const char *source) {
  DXILGEN_BUILDER.rootSignature(toText(source));
}

//===--- Nodes ------------------------------------------------------------===//

dxilgen_port_id dxilgen_build_port(dxilgen_builder *b, const char *target,
                                   dxilgen_port_options options) {
  NodePort New{options.flags};
  if (options.record_size)
    New.Record = {options.record_size, options.record_alignment};
  if (New.Record && options.grid_count)
    New.Record->Grid = {options.grid_offset,
                        spec::ComponentType(options.grid_component),
                        options.grid_count};
  New.Target = toNodeID(target, options.target_index);
  if (options.max_records || New.Target)
    New.MaxRecords = options.max_records;
  if (options.is_sharing)
    New.SharesWith = options.shares_with;
  New.ArraySize = options.array_size;
  New.AllowSparse = options.allows_sparse;
  return {keep(b->Ports, std::move(New))};
}

void dxilgen_build_set_node(dxilgen_builder *b, const char *name,
                            const char *shares_input_of,
                            dxilgen_node_options options, dxilgen_port_id input,
                            const dxilgen_port_id *outputs,
                            size_t num_outputs) {
  dxilgen_builder &B = DXILGEN_BUILDER;
  NodeState Node{spec::NodeLaunchType(options.launch),
                 options.is_program_entry != 0,
                 NodeID{std::string(toText(name)), options.index},
                 toNodeID(shares_input_of, options.shared_input_index),
                 options.has_local_root_table
                     ? int32_t(options.local_root_table_index)
                     : -1,
                 toGrid(options.dispatch_grid),
                 toGrid(options.max_dispatch_grid),
                 options.max_recursion_depth};
  auto Add = [&](std::vector<NodePort> &All, dxilgen_port_id Id) {
    if (const NodePort *Port = findKept(B, B.Ports, Id.id, "port"))
      All.push_back(*Port);
  };
  if (input.id)
    Add(Node.Inputs, input);
  for (dxilgen_port_id Output : B.list(outputs, num_outputs))
    Add(Node.Outputs, Output);
  B.setNode(std::move(Node));
}

dxilgen_value_id dxilgen_build_node_input(dxilgen_builder *b) {
  return {DXILGEN_BUILDER.nodeInput().Id};
}

dxilgen_value_id dxilgen_build_node_output(dxilgen_builder *b, uint32_t number,
                                           dxilgen_value_id index) {
  return {DXILGEN_BUILDER.nodeOutput(number, toRef(index)).Id};
}

dxilgen_value_id dxilgen_build_output_records(dxilgen_builder *b,
                                              uint32_t number,
                                              dxilgen_value_id count,
                                              int is_per_thread,
                                              dxilgen_value_id index) {
  return {DXILGEN_BUILDER
              .outputRecords(number, toRef(count), is_per_thread, toRef(index))
              .Id};
}

//===--- Subobjects -------------------------------------------------------===//

void dxilgen_build_state_object_config(dxilgen_builder *b, const char *name,
                                       uint32_t flags) {
  DXILGEN_BUILDER.subobject(
      createSubobject(name, spec::SubobjectKind::StateObjectConfig, flags));
}

void dxilgen_build_named_root_signature(dxilgen_builder *b, const char *name,
                                        int is_local, const char *source) {
  Subobject New = createSubobject(
      name, is_local ? spec::SubobjectKind::LocalRootSignature
                     : spec::SubobjectKind::GlobalRootSignature);
  New.Source = toText(source);
  DXILGEN_BUILDER.subobject(std::move(New));
}

void dxilgen_build_association(dxilgen_builder *b, const char *name,
                               const char *subobject,
                               const char *const *exports, size_t num_exports) {
  Subobject New =
      createSubobject(name, spec::SubobjectKind::SubobjectToExportsAssociation);
  New.Associated = toText(subobject);
  for (const char *Export : DXILGEN_BUILDER.list(exports, num_exports))
    New.Exports.emplace_back(toText(Export));
  b->subobject(std::move(New));
}

void dxilgen_build_shader_config(dxilgen_builder *b, const char *name,
                                 uint32_t max_payload_size,
                                 uint32_t max_attribute_size) {
  Subobject New =
      createSubobject(name, spec::SubobjectKind::RaytracingShaderConfig);
  New.MaxPayloadSize = max_payload_size;
  New.MaxAttributeSize = max_attribute_size;
  DXILGEN_BUILDER.subobject(std::move(New));
}

void dxilgen_build_pipeline_config(dxilgen_builder *b, const char *name,
                                   uint32_t max_recursion_depth,
                                   uint32_t flags) {
  Subobject New =
      createSubobject(name,
                      flags ? spec::SubobjectKind::RaytracingPipelineConfig1
                            : spec::SubobjectKind::RaytracingPipelineConfig,
                      flags);
  New.MaxRecursionDepth = max_recursion_depth;
  DXILGEN_BUILDER.subobject(std::move(New));
}

void dxilgen_build_hit_group(dxilgen_builder *b, const char *name,
                             uint32_t kind, const char *any_hit,
                             const char *closest_hit,
                             const char *intersection) {
  Subobject New = createSubobject(name, spec::SubobjectKind::HitGroup);
  New.HitGroup = spec::HitGroupType(kind);
  New.AnyHit = toText(any_hit);
  New.ClosestHit = toText(closest_hit);
  New.Intersection = toText(intersection);
  DXILGEN_BUILDER.subobject(std::move(New));
}

// NOLINTEND(readability-identifier-naming)
