// Turns the structs of reflection into the JSON of
// docs/reference/reflection.schema.json.

#include "Reflection.h"

namespace dxilgen::code {

constexpr int FormatVersion = 1;

template <typename Enum> static Json name(uint32_t Value) {
  return spell(Enum(Value));
}

/// The enumerators are the bits' positions.
static Json nameFeatures(uint64_t Mask) {
  Json Names = Json::array();
  for (unsigned Bit = 0; Bit != 64; ++Bit)
    if (Mask >> Bit & 1)
      Names.add(name<spec::FeatureBit>(Bit));
  return Names;
}

template <typename Enum> static Json nameFlags(uint32_t Flags) {
  Json Names = Json::array();
  for (unsigned Bit = 0; Bit != 32; ++Bit)
    if (Flags >> Bit & 1)
      Names.add(name<Enum>(1u << Bit));
  return Names;
}

static Json orNull(uint32_t Number) {
  return Number == DXILGEN_NONE ? Json() : Number;
}

static void setIfKnown(Json &O, const char *Key, uint32_t Number) {
  if (Number != DXILGEN_NONE)
    O.set(Key, Number);
}

static void setIfKnown(Json &O, const char *Key, const uint32_t (&Extent)[3]) {
  if (Extent[0] | Extent[1] | Extent[2])
    O.set(Key, Json::array(Extent));
}

static Json toJson(dxilgen_version_pair Version) {
  return format("{0}.{1}", Version.major, Version.minor);
}

template <typename T, typename Mapper>
static Json list(const T *const *First, size_t Count, Mapper Map) {
  return Json::array(Span(First, Count),
                     [&](const T *Item) { return Map(*Item); });
}

//===--- Root signatures --------------------------------------------------===//

static Json rangeToJson(const dxilgen_descriptor_range &R) {
  return Json::object(
      {{"class", getDescriptorName(spec::ResourceClass(R.resource_class))},
       {"register", R.first_register},
       {"space", R.space},
       {"count", orNull(R.count)},
       {"offset", orNull(R.offset)},
       {"flags", nameFlags<spec::DescriptorRangeFlags>(R.flags)}});
}

static Json parameterToJson(const dxilgen_root_parameter &P) {
  Json O = Json::object(
      {{"type", name<spec::RootParameterType>(P.type)},
       {"visibility", name<spec::ShaderVisibility>(P.visibility)}});
  if (P.type == valueOf(spec::RootParameterType::DescriptorTable)) {
    O.set("ranges", list(P.ranges, P.num_ranges, rangeToJson));
    return O;
  }
  O.set("register", P.first_register);
  O.set("space", P.space);
  if (P.type == valueOf(spec::RootParameterType::Constants32Bit))
    O.set("constants", P.num_constants);
  else
    O.set("flags", nameFlags<spec::RootDescriptorFlags>(P.flags));
  return O;
}

static Json samplerToJson(const dxilgen_static_sampler &S) {
  return Json::object(
      {{"register", S.first_register},
       {"space", S.space},
       {"visibility", name<spec::ShaderVisibility>(S.visibility)},
       {"filter", name<spec::SamplerFilter>(S.filter)},
       {"address", Json::array(S.address, name<spec::TextureAddressMode>)},
       {"lod_bias", S.lod_bias},
       {"max_anisotropy", S.max_anisotropy},
       {"comparison", name<spec::ComparisonFunc>(S.comparison)},
       {"border_color", name<spec::StaticBorderColor>(S.border_color)},
       {"min_lod", S.min_lod},
       {"max_lod", S.max_lod},
       {"flags", nameFlags<spec::StaticSamplerFlags>(S.flags)}});
}

static void addRootSignature(Json &Owner, const dxilgen_root_signature *Root) {
  if (Root)
    Owner.set("root_signature",
              Json::object(
                  {{"version", toJson(Root->version)},
                   {"flags", nameFlags<spec::RootFlags>(Root->flags)},
                   {"parameters", list(Root->parameters, Root->num_parameters,
                                       parameterToJson)},
                   {"static_samplers",
                    list(Root->static_samplers, Root->num_static_samplers,
                         samplerToJson)}}));
}

//===--- Resources --------------------------------------------------------===//

static Json bitFieldToJson(const dxilgen_bit_field &Bits) {
  return Json::object(
      {{"name", Bits.name}, {"bit", Bits.bit}, {"width", Bits.width}});
}

static Json variableToJson(const dxilgen_variable &V) {
  Json O = Json::object(
      {{"name", V.name},
       {"offset", V.offset},
       {"size", V.size},
       {"type", V.type},
       {"dimensions", Json::array(Span(V.dimensions, V.num_dimensions))},
       {"strides", Json::array(Span(V.strides, V.num_strides))}});
  if (V.shape == DXILGEN_SHAPE_ROW_MAJOR ||
      V.shape == DXILGEN_SHAPE_COLUMN_MAJOR)
    O.set("row_major", V.shape == DXILGEN_SHAPE_ROW_MAJOR);
  if (V.shape == DXILGEN_SHAPE_STRUCT)
    O.set("members", list(V.members, V.num_members, variableToJson));
  if (V.num_bit_fields)
    O.set("bit_fields", list(V.bit_fields, V.num_bit_fields, bitFieldToJson));
  return O;
}

static Json nameTraits(uint32_t Traits) {
  static constexpr std::pair<uint32_t, const char *> All[] = {
      {DXILGEN_TRAIT_COUNTER, "counter"},
      {DXILGEN_TRAIT_GLOBALLY_COHERENT, "globally_coherent"},
      {DXILGEN_TRAIT_REORDER_COHERENT, "reorder_coherent"},
      {DXILGEN_TRAIT_RASTERIZER_ORDERED, "rasterizer_ordered"},
      {DXILGEN_TRAIT_ATOMICS_64, "atomics_64"},
      {DXILGEN_TRAIT_COMPARISON, "comparison"}};
  Json Names = Json::array();
  for (auto [Trait, Word] : All)
    if (Traits & Trait)
      Names.add(Word);
  return Names;
}

static Json resourceToJson(const dxilgen_resource &R) {
  auto Kind = spec::ResourceKind(R.kind);
  Json O = Json::object(
      {{"name", R.name},
       {"type", R.type},
       {"class", getDescriptorName(spec::ResourceClass(R.resource_class))},
       {"kind", spell(Kind)},
       {"id", R.id},
       {"space", R.space},
       {"register", orNull(R.first_register)},
       {"count", orNull(R.count)},
       {"traits", nameTraits(R.traits)}});
  if (R.format != DXILGEN_NONE)
    O.set("format", name<spec::ComponentType>(R.format));
  if (R.components)
    O.set("components", R.components);
  if (R.samples)
    O.set("samples", R.samples);
  if (R.feedback != DXILGEN_NONE)
    O.set("feedback", name<spec::SamplerFeedbackType>(R.feedback));
  setIfKnown(O, "stride", R.stride);
  if (hasRows(Kind)) {
    O.set("size", R.size);
    O.set("padded_size", R.padded_size);
  }
  if (hasVariables(Kind))
    O.set("variables",
          list(R.variables, R.num_variables, [&](const dxilgen_variable &V) {
            Json Own = variableToJson(V);
            if (hasRows(Kind))
              Own.set("used", bool(V.is_used));
            return Own;
          }));
  return O;
}

//===--- Entry points -----------------------------------------------------===//

static Json elementToJson(const dxilgen_element &E) {
  return Json::object(
      {{"semantic", E.semantic},
       {"indices", Json::array(Span(E.indices, E.num_indices))},
       {"system_value", E.system_value == valueOf(spec::SemanticKind::Arbitrary)
                            ? Json()
                            : name<spec::SemanticKind>(E.system_value)},
       {"type", name<spec::ComponentType>(E.type)},
       {"interpolation", name<spec::InterpolationMode>(E.interpolation)},
       {"rows", E.rows},
       {"columns", E.columns},
       {"register", orNull(E.first_register)},
       {"column", orNull(E.first_column)},
       {"stream", E.stream},
       {"used_mask", E.used_mask}});
}

static void addNodeID(Json &O, const dxilgen_node_id *ID) {
  if (ID)
    O.set("node", Json::object({{"name", ID->name}, {"index", ID->index}}));
}

static Json portToJson(const dxilgen_node_port &Port) {
  Json O = Json::object({{"flags", Port.flags}});
  setIfKnown(O, "record_size", Port.record_size);
  setIfKnown(O, "max_records", Port.max_records);
  addNodeID(O, Port.node);
  if (Port.array_size)
    O.set("array_size", Port.array_size);
  return O;
}

static Json stageToJson(const dxilgen_entry_point &Entry) {
  if (const dxilgen_node *S = Entry.node) {
    Json O = Json::object(
        {{"launch", name<spec::NodeLaunchType>(S->launch)},
         {"is_program_entry", bool(S->is_program_entry)},
         {"max_recursion_depth", S->max_recursion_depth},
         {"node_inputs", list(S->inputs, S->num_inputs, portToJson)},
         {"node_outputs", list(S->outputs, S->num_outputs, portToJson)}});
    addNodeID(O, S->id);
    setIfKnown(O, "dispatch_grid", S->dispatch_grid);
    setIfKnown(O, "max_dispatch_grid", S->max_dispatch_grid);
    return O;
  }
  if (const dxilgen_geometry *S = Entry.geometry)
    return Json::object(
        {{"input_primitive", name<spec::InputPrimitive>(S->input_primitive)},
         {"output_topology", name<spec::PrimitiveTopology>(S->output_topology)},
         {"max_vertices", S->max_vertices},
         {"stream_mask", S->stream_mask},
         {"instances", S->instances}});
  if (const dxilgen_hull *S = Entry.hull)
    return Json::object(
        {{"patch_constant_function", S->patch_constant_function},
         {"input_control_points", S->input_control_points},
         {"output_control_points", S->output_control_points},
         {"domain", name<spec::TessellatorDomain>(S->domain)},
         {"partitioning", name<spec::TessellatorPartitioning>(S->partitioning)},
         {"output_topology",
          name<spec::TessellatorOutputPrimitive>(S->output_topology)},
         {"max_tessellation_factor", S->max_tessellation_factor}});
  if (const dxilgen_domain *S = Entry.domain)
    return Json::object({{"domain", name<spec::TessellatorDomain>(S->domain)},
                         {"input_control_points", S->input_control_points}});
  if (const dxilgen_mesh *S = Entry.mesh)
    return Json::object({{"max_vertices", S->max_vertices},
                         {"max_primitives", S->max_primitives},
                         {"output_topology",
                          name<spec::MeshOutputTopology>(S->output_topology)}});
  if (ShaderStage(Entry.stage) == ShaderStage::Pixel)
    return Json::object(
        {{"early_depth_stencil", bool(Entry.has_early_depth_stencil)},
         {"per_sample", bool(Entry.is_per_sample)}});
  return Json::object({});
}

static Json entryToJson(const dxilgen_entry_point &Entry) {
  Json Properties = stageToJson(Entry);
  setIfKnown(Properties, "payload_size", Entry.payload_size);
  setIfKnown(Properties, "attribute_size", Entry.attribute_size);
  setIfKnown(Properties, "group_size", Entry.group_size);
  if (Entry.greatest_wave_size)
    Properties.set("wave_size",
                   Json::object({{"least", Entry.least_wave_size},
                                 {"greatest", Entry.greatest_wave_size},
                                 {"preferred", Entry.preferred_wave_size
                                                   ? Entry.preferred_wave_size
                                                   : Json()}}));
  auto Stage = ShaderStage(Entry.stage);
  Json O = Json::object(
      {{"name", Entry.name},
       {"stage", getStageName(Stage)},
       {"properties", std::move(Properties)},
       {"inputs", list(Entry.inputs, Entry.num_inputs, elementToJson)},
       {"outputs", list(Entry.outputs, Entry.num_outputs, elementToJson)},
       {Stage == ShaderStage::Mesh ? "primitives" : "patch_constants",
        list(Entry.patch_constants, Entry.num_patch_constants,
             elementToJson)}});
  addRootSignature(O, Entry.root_signature);
  return O;
}

//===--- Libraries, and the whole -----------------------------------------===//

static Json functionToJson(const dxilgen_function &F) {
  return Json::object(
      {{"name", F.name},
       {"unmangled_name", F.unmangled_name},
       {"stage", F.entry_point ? getStageName(ShaderStage(F.entry_point->stage))
                               : Json()},
       {"shader_model", toJson(F.shader_model)},
       {"features", nameFeatures(F.features)},
       {"resources", list(F.resources, F.num_resources,
                          [](const dxilgen_resource &R) { return R.name; })}});
}

static Json subobjectToJson(const dxilgen_subobject &S) {
  auto Kind = spec::SubobjectKind(S.kind);
  Json O = Json::object({{"name", S.name}, {"kind", spell(Kind)}});
  if (Kind == spec::SubobjectKind::StateObjectConfig ||
      Kind == spec::SubobjectKind::RaytracingPipelineConfig1)
    O.set("flags", S.flags);
  if (Kind == spec::SubobjectKind::RaytracingPipelineConfig ||
      Kind == spec::SubobjectKind::RaytracingPipelineConfig1)
    O.set("max_recursion_depth", S.max_recursion_depth);
  if (Kind == spec::SubobjectKind::RaytracingShaderConfig) {
    O.set("max_payload_size", S.max_payload_size);
    O.set("max_attribute_size", S.max_attribute_size);
  }
  if (Kind == spec::SubobjectKind::SubobjectToExportsAssociation) {
    O.set("subobject", S.subobject);
    O.set("exports", Json::array(Span(S.exports, S.num_exports)));
  }
  if (Kind == spec::SubobjectKind::HitGroup) {
    O.set("type", name<spec::HitGroupType>(S.type));
    O.set("any_hit", S.any_hit);
    O.set("closest_hit", S.closest_hit);
    O.set("intersection", S.intersection);
  }
  addRootSignature(O, S.root_signature);
  return O;
}

static Json counterToJson(const dxilgen_counter &C) {
  return Json::object({{"name", C.name}, {"value", C.value}});
}

Json toJson(const dxilgen_shader &S) {
  Json O = S.stage == DXILGEN_NONE
               ? Json::object({})
               : Json::object(
                     {{"stage", getStageName(ShaderStage(S.stage))},
                      {"shader_model", toJson(S.shader_model)},
                      {"validator", toJson(S.validator)},
                      {"native_16bit", bool(S.has_native_16bit)},
                      {"features", nameFeatures(S.features)},
                      {"producer", S.producer},
                      {"entry_points",
                       list(S.entry_points, S.num_entry_points, entryToJson)},
                      {"resources",
                       list(S.resources, S.num_resources, resourceToJson)},
                      {"functions",
                       list(S.functions, S.num_functions, functionToJson)},
                      {"subobjects",
                       list(S.subobjects, S.num_subobjects, subobjectToJson)},
                      {"counters",
                       list(S.counters, S.num_counters, counterToJson)}});
  O.set("format_version", FormatVersion);
  addRootSignature(O, S.root_signature);
  return O;
}

} // namespace dxilgen::code
