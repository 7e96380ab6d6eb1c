/* A shader's reflection: all that a program needs to make a pipeline of it.
 *
 * Strings are UTF-8 and never null. A list is an array of pointers, so that
 * later releases can add fields at the end of each struct. Where a comment
 * names an enumeration, its values are in dxil_ops.h, as in
 * DXIL_ResourceKind_Texture2D, and dxilgen_enum_name gives their names. Sizes
 * are in bytes.
 */

#ifndef DXILGEN_C_REFLECTION_H
#define DXILGEN_C_REFLECTION_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

/* A number that is absent, or has no bound. */
#define DXILGEN_NONE UINT32_MAX

typedef struct dxilgen_version_pair {
  uint32_t major, minor;
} dxilgen_version_pair;

/*===--- Root signatures ------------------------------------------------===*/

typedef struct dxilgen_descriptor_range {
  uint32_t resource_class; /* ResourceClass */
  uint32_t first_register, space;
  uint32_t count;  /* DXILGEN_NONE if it is unbounded */
  uint32_t offset; /* DXILGEN_NONE if it follows the range before */
  uint32_t flags;  /* DescriptorRangeFlags */
} dxilgen_descriptor_range;

typedef struct dxilgen_root_parameter {
  uint32_t type;       /* RootParameterType */
  uint32_t visibility; /* ShaderVisibility */
  /* Of a descriptor or of constants. */
  uint32_t first_register, space;
  uint32_t num_constants;
  uint32_t flags; /* RootDescriptorFlags */
  /* Of a table. */
  const dxilgen_descriptor_range *const *ranges;
  size_t num_ranges;
} dxilgen_root_parameter;

typedef struct dxilgen_static_sampler {
  uint32_t first_register, space;
  uint32_t visibility; /* ShaderVisibility */
  uint32_t filter;     /* SamplerFilter */
  uint32_t address[3]; /* TextureAddressMode */
  float lod_bias;
  uint32_t max_anisotropy;
  uint32_t comparison;   /* ComparisonFunc */
  uint32_t border_color; /* StaticBorderColor */
  float min_lod, max_lod;
  uint32_t flags; /* StaticSamplerFlags */
} dxilgen_static_sampler;

typedef struct dxilgen_root_signature {
  dxilgen_version_pair version;
  uint32_t flags; /* RootFlags */
  const dxilgen_root_parameter *const *parameters;
  size_t num_parameters;
  const dxilgen_static_sampler *const *static_samplers;
  size_t num_static_samplers;
} dxilgen_root_signature;

/*===--- Resources ------------------------------------------------------===*/

enum {
  DXILGEN_SHAPE_UNKNOWN,
  DXILGEN_SHAPE_SCALAR,
  DXILGEN_SHAPE_VECTOR,
  DXILGEN_SHAPE_ROW_MAJOR,
  DXILGEN_SHAPE_COLUMN_MAJOR,
  DXILGEN_SHAPE_STRUCT
};

typedef struct dxilgen_bit_field {
  const char *name;
  uint32_t bit, width;
} dxilgen_bit_field;

/* A variable of a buffer, or a member of one. */
typedef struct dxilgen_variable {
  const char *name;
  /* As HLSL spells it, without arrays. */
  const char *type;
  /* From the start of the buffer, in the first element of any array. */
  uint32_t offset;
  uint32_t size;
  uint32_t shape;     /* DXILGEN_SHAPE_ */
  uint32_t component; /* ComponentType; Invalid for a struct */
  /* A vector has one row. Both are zero for a struct. */
  uint32_t rows, columns;
  /* Zero only if the code is known not to read it. */
  int is_used;
  /* Of an array, from the outermost: the lengths, and the distances between
   * elements. */
  const uint32_t *dimensions;
  size_t num_dimensions;
  const uint32_t *strides;
  size_t num_strides;
  const struct dxilgen_variable *const *members;
  size_t num_members;
  const dxilgen_bit_field *const *bit_fields;
  size_t num_bit_fields;
} dxilgen_variable;

enum {
  DXILGEN_TRAIT_COUNTER = 1 << 0,
  DXILGEN_TRAIT_GLOBALLY_COHERENT = 1 << 1,
  DXILGEN_TRAIT_REORDER_COHERENT = 1 << 2,
  DXILGEN_TRAIT_RASTERIZER_ORDERED = 1 << 3,
  DXILGEN_TRAIT_ATOMICS_64 = 1 << 4,
  DXILGEN_TRAIT_COMPARISON = 1 << 5
};

/* A resource, or an array of them. */
typedef struct dxilgen_resource {
  /* Empty if reflection was stripped. */
  const char *name;
  /* As its compiler named it, such as "AppendStructuredBuffer<Light>". */
  const char *type;
  uint32_t resource_class; /* ResourceClass */
  uint32_t kind;           /* ResourceKind */
  /* Its number within its class. */
  uint32_t id;
  uint32_t space;
  uint32_t first_register; /* DXILGEN_NONE if a linker is to choose it */
  uint32_t count;          /* DXILGEN_NONE if it is unbounded */
  uint32_t traits;         /* DXILGEN_TRAIT_ */
  /* Of a texture or a typed buffer; else DXILGEN_NONE and zero. */
  uint32_t format; /* ComponentType */
  uint32_t components;
  /* Zero unless a multisampled texture states it. */
  uint32_t samples;
  uint32_t feedback; /* SamplerFeedbackType, or DXILGEN_NONE */
  /* Of a structured buffer; else DXILGEN_NONE. */
  uint32_t stride;
  /* Of a constant or texture buffer: up to its last byte, and in whole rows
   * of 16. */
  uint32_t size, padded_size;
  /* A structured buffer has one, which is its element. */
  const dxilgen_variable *const *variables;
  size_t num_variables;
} dxilgen_resource;

/*===--- Entry points ---------------------------------------------------===*/

/* An element of a signature. An array or a matrix has several rows. */
typedef struct dxilgen_element {
  const char *semantic;
  /* The semantic's index in each row. */
  const uint32_t *indices;
  size_t num_indices;
  uint32_t system_value;  /* SemanticKind */
  uint32_t type;          /* ComponentType */
  uint32_t interpolation; /* InterpolationMode */
  uint32_t rows, columns;
  /* Both are DXILGEN_NONE if it takes no register. */
  uint32_t first_register, first_column;
  uint32_t stream;
  /* A bit for each of its own columns that the code reads or writes. */
  uint32_t used_mask;
} dxilgen_element;

typedef struct dxilgen_geometry {
  uint32_t input_primitive; /* InputPrimitive */
  uint32_t output_topology; /* PrimitiveTopology */
  uint32_t max_vertices, stream_mask, instances;
} dxilgen_geometry;

typedef struct dxilgen_hull {
  const char *patch_constant_function;
  uint32_t input_control_points, output_control_points;
  uint32_t domain;          /* TessellatorDomain */
  uint32_t partitioning;    /* TessellatorPartitioning */
  uint32_t output_topology; /* TessellatorOutputPrimitive */
  float max_tessellation_factor;
} dxilgen_hull;

typedef struct dxilgen_domain {
  uint32_t domain; /* TessellatorDomain */
  uint32_t input_control_points;
} dxilgen_domain;

typedef struct dxilgen_mesh {
  uint32_t max_vertices, max_primitives;
  uint32_t output_topology; /* MeshOutputTopology */
} dxilgen_mesh;

typedef struct dxilgen_node_id {
  const char *name;
  uint32_t index;
} dxilgen_node_id;

/* An input or an output of a node. */
typedef struct dxilgen_node_port {
  uint32_t flags; /* NodeIOFlags */
  /* Either may be DXILGEN_NONE. */
  uint32_t record_size, max_records;
  /* Zero unless it is an array, and DXILGEN_NONE if that is unbounded. */
  uint32_t array_size;
  /* Where an output goes, or null. */
  const dxilgen_node_id *node;
} dxilgen_node_port;

typedef struct dxilgen_node {
  /* It may be null. */
  const dxilgen_node_id *id;
  uint32_t launch; /* NodeLaunchType */
  int is_program_entry;
  uint32_t max_recursion_depth;
  /* Zeros for none. */
  uint32_t dispatch_grid[3], max_dispatch_grid[3];
  const dxilgen_node_port *const *inputs;
  size_t num_inputs;
  const dxilgen_node_port *const *outputs;
  size_t num_outputs;
} dxilgen_node;

typedef struct dxilgen_entry_point {
  const char *name;
  uint32_t stage; /* ShaderKind */
  /* Zeros for none. */
  uint32_t group_size[3];
  uint32_t least_wave_size, greatest_wave_size, preferred_wave_size;
  /* Either may be DXILGEN_NONE. */
  uint32_t payload_size, attribute_size;
  /* Of a pixel shader. */
  int has_early_depth_stencil, is_per_sample;
  const dxilgen_element *const *inputs;
  size_t num_inputs;
  const dxilgen_element *const *outputs;
  size_t num_outputs;
  /* In a mesh shader, the outputs for each primitive. */
  const dxilgen_element *const *patch_constants;
  size_t num_patch_constants;
  /* Each is null in the other stages. */
  const dxilgen_geometry *geometry;
  const dxilgen_hull *hull;
  const dxilgen_domain *domain;
  const dxilgen_mesh *mesh;
  const dxilgen_node *node;
  /* Null unless it has its own, in a library. */
  const dxilgen_root_signature *root_signature;
} dxilgen_entry_point;

/*===--- Libraries ------------------------------------------------------===*/

/* A function that a library exports. */
typedef struct dxilgen_function {
  const char *name, *unmangled_name;
  /* Null unless it is an entry point. */
  const dxilgen_entry_point *entry_point;
  /* The least that it needs. */
  dxilgen_version_pair shader_model;
  uint64_t features; /* a bit for each FeatureBit */
  /* Those of the shader's resources that it uses. */
  const dxilgen_resource *const *resources;
  size_t num_resources;
} dxilgen_function;

/* A piece of a ray-tracing pipeline. Each kind uses only its own fields. */
typedef struct dxilgen_subobject {
  const char *name;
  uint32_t kind;  /* SubobjectKind */
  uint32_t flags; /* StateObjectFlags or RaytracingPipelineFlags */
  uint32_t max_recursion_depth, max_payload_size, max_attribute_size;
  uint32_t type; /* HitGroupType */
  const char *any_hit, *closest_hit, *intersection;
  /* What an association joins. */
  const char *subobject;
  const char *const *exports;
  size_t num_exports;
  const dxilgen_root_signature *root_signature;
} dxilgen_subobject;

/*===--- The whole ------------------------------------------------------===*/

/* A statistic that the compiler has noted, such as "insts" or "tex_load". */
typedef struct dxilgen_counter {
  const char *name;
  uint32_t value;
} dxilgen_counter;

typedef struct dxilgen_shader {
  /* ShaderKind, or DXILGEN_NONE for a file that holds only a root signature. */
  uint32_t stage;
  int has_native_16bit;
  dxilgen_version_pair shader_model, validator;
  uint64_t features; /* a bit for each FeatureBit */
  /* What the compiler calls itself. */
  const char *producer;
  const dxilgen_entry_point *const *entry_points;
  size_t num_entry_points;
  /* Constant buffers, samplers, SRVs and UAVs, in that order. */
  const dxilgen_resource *const *resources;
  size_t num_resources;
  const dxilgen_function *const *functions;
  size_t num_functions;
  const dxilgen_subobject *const *subobjects;
  size_t num_subobjects;
  const dxilgen_counter *const *counters;
  size_t num_counters;
  /* It may be null. */
  const dxilgen_root_signature *root_signature;
} dxilgen_shader;

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
