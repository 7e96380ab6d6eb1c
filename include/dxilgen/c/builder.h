/* Builds a whole shader or library. These are the calls of C++'s
 * dxilgen::build::Builder; docs/guides/core-builder.md describes both.
 *
 * They are in the static libdxilgen-core and in the shared libdxilgen-build.
 * The shared libdxilgen-core lacks them, so that it stays small.
 *
 * One thread at a time may use a builder. A wrong call is an error that
 * dxilgen_build_finish gives. What it returns may be passed to any other call,
 * which then does nothing.
 *
 * Enumerations are the numbers of dxil_ops.h. A `component` is a ComponentType,
 * and with a `count` of 1 to 4 it is a scalar or a vector. The generated
 * dxil_builder.h has a typed function for each operation.
 */

#ifndef DXILGEN_C_BUILDER_H
#define DXILGEN_C_BUILDER_H

#include "dxilgen/c/result.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

typedef struct dxilgen_builder dxilgen_builder;

/* Each names something that one builder has made. Zero is nothing. */
#define DXILGEN_ID(name)                                                       \
  typedef struct name {                                                        \
    uint32_t id;                                                               \
  } name
DXILGEN_ID(dxilgen_type_id);
/* One value of DXIL's, or a group of them. A vector is a group of scalars, its
 * lanes. Where an operand is optional, nothing stands for undef. */
DXILGEN_ID(dxilgen_value_id);
DXILGEN_ID(dxilgen_variable_id);
DXILGEN_ID(dxilgen_block_id);
DXILGEN_ID(dxilgen_function_id);
DXILGEN_ID(dxilgen_element_id);
DXILGEN_ID(dxilgen_resource_id);
DXILGEN_ID(dxilgen_layout_id);
DXILGEN_ID(dxilgen_field_id);
DXILGEN_ID(dxilgen_port_id);
#undef DXILGEN_ID

/* `stage` is a ShaderKind. It never returns null. */
DXILGEN_API dxilgen_builder *dxilgen_builder_create(uint32_t stage,
                                                    uint32_t major,
                                                    uint32_t minor,
                                                    int has_native_16bit);
/* Takes null too. */
DXILGEN_API void dxilgen_builder_free(dxilgen_builder *builder);

enum {
  DXILGEN_BUILD_STRIP_REFLECTION = 1 << 0,
  DXILGEN_BUILD_STRIP_ROOT_SIGNATURE = 1 << 1,
  /* Keeps the instructions and the resources that nothing uses. */
  DXILGEN_BUILD_KEEP_UNUSED = 1 << 2,
  DXILGEN_BUILD_STRIP_DEBUG = 1 << 3
};

/* Drops what is unused, computes what follows from the code, and verifies. The
 * data is a signed container, and each mistake is a diagnostic. */
DXILGEN_API dxilgen_result *dxilgen_build_finish(dxilgen_builder *b,
                                                 uint32_t flags);
/* The number of mistakes so far, with which a compiler can find their lines. */
DXILGEN_API uint32_t dxilgen_build_count_errors(dxilgen_builder *b);
/* Adds a mistake that the caller found. */
DXILGEN_API void dxilgen_build_report(dxilgen_builder *b, const char *cause);

/*===--- Entry points ---------------------------------------------------===*/

/* The one entry point of a shader that is no library. Code now goes there. */
DXILGEN_API dxilgen_function_id dxilgen_build_entry(dxilgen_builder *b,
                                                    const char *name);
/* Ray-tracing stages need their named structs, to which their parameters point.
 */
DXILGEN_API dxilgen_function_id dxilgen_build_library_entry(
    dxilgen_builder *b, const char *name, uint32_t stage,
    dxilgen_type_id payload, dxilgen_type_id attributes);

/* An input may be a system value that is in no signature, such as
 * SV_DispatchThreadID. */
DXILGEN_API dxilgen_element_id dxilgen_build_input(dxilgen_builder *b,
                                                   const char *semantic,
                                                   uint32_t index,
                                                   uint32_t component,
                                                   uint32_t count);
DXILGEN_API dxilgen_element_id dxilgen_build_output(dxilgen_builder *b,
                                                    const char *semantic,
                                                    uint32_t index,
                                                    uint32_t component,
                                                    uint32_t count);

/* Zero gives each field its default. */
typedef struct dxilgen_element_options {
  uint32_t interpolation; /* InterpolationMode */
  /* An array's length. */
  uint32_t rows;
  uint32_t stream;
  /* Only to agree with a stage that was packed in another way. The place at
   * row 0 and column 0 needs `is_placed` as well. */
  uint32_t is_placed, row, column;
} dxilgen_element_options;

/* Any element. `signature` is a SignatureKind. */
DXILGEN_API dxilgen_element_id
dxilgen_build_element(dxilgen_builder *b, uint32_t signature,
                      const char *semantic, uint32_t index, uint32_t component,
                      uint32_t count, dxilgen_element_options options);

DXILGEN_API void dxilgen_build_set_group_size(dxilgen_builder *b, uint32_t x,
                                              uint32_t y, uint32_t z);
/* The last two are zero, or from shader model 6.8 make a range. */
DXILGEN_API void dxilgen_build_set_wave_size(dxilgen_builder *b, uint32_t least,
                                             uint32_t greatest,
                                             uint32_t preferred);
DXILGEN_API void dxilgen_build_set_group_shared_limit(dxilgen_builder *b,
                                                      uint32_t size);
DXILGEN_API void dxilgen_build_set_early_depth_stencil(dxilgen_builder *b);
/* It takes an InputPrimitive and a PrimitiveTopology. */
DXILGEN_API void dxilgen_build_set_geometry(dxilgen_builder *b, uint32_t input,
                                            uint32_t output,
                                            uint32_t max_vertices,
                                            uint32_t instances);
/* Makes the patch constant function. It takes a TessellatorDomain, a
 * TessellatorPartitioning and a TessellatorOutputPrimitive. */
DXILGEN_API dxilgen_function_id dxilgen_build_set_hull(
    dxilgen_builder *b, uint32_t input_control_points,
    uint32_t output_control_points, uint32_t domain, uint32_t partitioning,
    uint32_t output, float max_factor);
DXILGEN_API void dxilgen_build_set_domain(dxilgen_builder *b, uint32_t domain,
                                          uint32_t input_control_points);
/* `output` is a MeshOutputTopology. */
DXILGEN_API void dxilgen_build_set_mesh(dxilgen_builder *b, uint32_t output,
                                        uint32_t max_vertices,
                                        uint32_t max_primitives);
/* A ShaderFlagBit that is a choice, such as AllResourcesBound. */
DXILGEN_API void dxilgen_build_set_flag(dxilgen_builder *b, uint32_t flag);
/* In HLSL's form, as in "CBV(b0), DescriptorTable(SRV(t0))". */
DXILGEN_API void dxilgen_build_root_signature(dxilgen_builder *b,
                                              const char *source);

/*===--- Nodes and subobjects -------------------------------------------===*/

/* An input or an output of a node. Zero stands for what it does not have. */
typedef struct dxilgen_port_options {
  uint32_t flags; /* NodeIOFlags */
  uint32_t record_size, record_alignment;
  /* The record's member that has SV_DispatchGrid. */
  uint32_t grid_offset, grid_component, grid_count;
  uint32_t max_records;
  /* Of an output. */
  uint32_t target_index, array_size, allows_sparse;
  /* The number of the output whose max_records it shares. */
  uint32_t is_sharing, shares_with;
} dxilgen_port_options;

/* `target` is the node that an output goes to, and empty for an input. */
DXILGEN_API dxilgen_port_id dxilgen_build_port(dxilgen_builder *b,
                                               const char *target,
                                               dxilgen_port_options options);

typedef struct dxilgen_node_options {
  uint32_t launch; /* NodeLaunchType */
  uint32_t is_program_entry, index, shared_input_index;
  uint32_t has_local_root_table, local_root_table_index;
  uint32_t dispatch_grid[3], max_dispatch_grid[3];
  uint32_t max_recursion_depth;
} dxilgen_node_options;

/* An empty `name` is the entry point's. `shares_input_of` and `input` may be
 * empty. */
DXILGEN_API void dxilgen_build_set_node(dxilgen_builder *b, const char *name,
                                        const char *shares_input_of,
                                        dxilgen_node_options options,
                                        dxilgen_port_id input,
                                        const dxilgen_port_id *outputs,
                                        size_t num_outputs);
/* The annotated handles of a node's input, of one of its outputs, and of new
 * records for that. `index` is for an array of outputs. */
DXILGEN_API dxilgen_value_id dxilgen_build_node_input(dxilgen_builder *b);
DXILGEN_API dxilgen_value_id dxilgen_build_node_output(dxilgen_builder *b,
                                                       uint32_t number,
                                                       dxilgen_value_id index);
DXILGEN_API dxilgen_value_id dxilgen_build_output_records(
    dxilgen_builder *b, uint32_t number, dxilgen_value_id count,
    int is_per_thread, dxilgen_value_id index);

DXILGEN_API void dxilgen_build_state_object_config(dxilgen_builder *b,
                                                   const char *name,
                                                   uint32_t flags);
DXILGEN_API void dxilgen_build_named_root_signature(dxilgen_builder *b,
                                                    const char *name,
                                                    int is_local,
                                                    const char *source);
DXILGEN_API void dxilgen_build_association(dxilgen_builder *b, const char *name,
                                           const char *subobject,
                                           const char *const *exports,
                                           size_t num_exports);
DXILGEN_API void dxilgen_build_shader_config(dxilgen_builder *b,
                                             const char *name,
                                             uint32_t max_payload_size,
                                             uint32_t max_attribute_size);
/* With flags, it is a RaytracingPipelineConfig1. */
DXILGEN_API void dxilgen_build_pipeline_config(dxilgen_builder *b,
                                               const char *name,
                                               uint32_t max_recursion_depth,
                                               uint32_t flags);
/* `kind` is a HitGroupType. A shader's name may be empty. */
DXILGEN_API void dxilgen_build_hit_group(dxilgen_builder *b, const char *name,
                                         uint32_t kind, const char *any_hit,
                                         const char *closest_hit,
                                         const char *intersection);

/*===--- Layouts --------------------------------------------------------===*/

/* A count of 1 is a scalar. */
DXILGEN_API dxilgen_layout_id dxilgen_build_vector_layout(dxilgen_builder *b,
                                                          uint32_t component,
                                                          uint32_t count);
DXILGEN_API dxilgen_layout_id dxilgen_build_matrix_layout(dxilgen_builder *b,
                                                          uint32_t component,
                                                          uint32_t rows,
                                                          uint32_t columns,
                                                          int is_row_major);
DXILGEN_API dxilgen_layout_id dxilgen_build_array_layout(
    dxilgen_builder *b, dxilgen_layout_id element, uint32_t count);
DXILGEN_API dxilgen_field_id dxilgen_build_field(dxilgen_builder *b,
                                                 const char *name,
                                                 dxilgen_layout_id layout);
/* With a packoffset, in bytes. It is for a buffer's layout. */
DXILGEN_API dxilgen_field_id dxilgen_build_field_at(dxilgen_builder *b,
                                                    const char *name,
                                                    dxilgen_layout_id layout,
                                                    uint32_t offset);
DXILGEN_API dxilgen_layout_id
dxilgen_build_struct_layout(dxilgen_builder *b, const char *name,
                            const dxilgen_field_id *fields, size_t num_fields);
/* That of a cbuffer. */
DXILGEN_API dxilgen_layout_id
dxilgen_build_buffer_layout(dxilgen_builder *b, const char *name,
                            const dxilgen_field_id *fields, size_t num_fields);

/*===--- Resources ------------------------------------------------------===*/

/* Where a resource is bound. All zeros is the first free register of space 0.
 */
typedef struct dxilgen_slot {
  /* `number` is its register. Only register 0 needs `is_fixed` as well. */
  uint32_t is_fixed, number;
  uint32_t space;
  /* An array's length. The greatest number is unbounded. */
  uint32_t count;
  /* Any descriptor of the heap, from shader model 6.6. */
  uint32_t is_in_heap;
} dxilgen_slot;

enum {
  /* The others make a UAV, and combine. */
  DXILGEN_USAGE_READ_ONLY = 0,
  DXILGEN_USAGE_WRITABLE = 1,
  DXILGEN_USAGE_GLOBALLY_COHERENT = 3,
  DXILGEN_USAGE_RASTERIZER_ORDERED = 5,
  DXILGEN_USAGE_WITH_COUNTER = 9,
  DXILGEN_USAGE_REORDER_COHERENT = 17
};

/* `kind` is a ResourceKind. `samples` is for a multisampled one. */
DXILGEN_API dxilgen_resource_id dxilgen_build_texture(
    dxilgen_builder *b, const char *name, uint32_t kind, uint32_t component,
    uint32_t count, dxilgen_slot slot, uint32_t usage, uint32_t samples);
/* `feedback` is a SamplerFeedbackType. */
DXILGEN_API dxilgen_resource_id dxilgen_build_feedback_texture(
    dxilgen_builder *b, const char *name, uint32_t kind, uint32_t feedback,
    dxilgen_slot slot);
DXILGEN_API dxilgen_resource_id dxilgen_build_typed_buffer(
    dxilgen_builder *b, const char *name, uint32_t component, uint32_t count,
    dxilgen_slot slot, uint32_t usage);
DXILGEN_API dxilgen_resource_id dxilgen_build_structured_buffer(
    dxilgen_builder *b, const char *name, dxilgen_layout_id item,
    dxilgen_slot slot, uint32_t usage);
DXILGEN_API dxilgen_resource_id dxilgen_build_raw_buffer(dxilgen_builder *b,
                                                         const char *name,
                                                         dxilgen_slot slot,
                                                         uint32_t usage);
DXILGEN_API dxilgen_resource_id
dxilgen_build_constant_buffer(dxilgen_builder *b, const char *name,
                              dxilgen_layout_id contents, dxilgen_slot slot);
DXILGEN_API dxilgen_resource_id dxilgen_build_sampler(dxilgen_builder *b,
                                                      const char *name,
                                                      dxilgen_slot slot,
                                                      int compares);
DXILGEN_API dxilgen_resource_id dxilgen_build_acceleration_structure(
    dxilgen_builder *b, const char *name, dxilgen_slot slot);

/* An element of an array of resources, or of the heap. */
DXILGEN_API dxilgen_resource_id dxilgen_build_at(dxilgen_builder *b,
                                                 dxilgen_resource_id array,
                                                 dxilgen_value_id index,
                                                 int is_non_uniform);
/* As an operand of an operation. */
DXILGEN_API dxilgen_value_id dxilgen_build_handle(dxilgen_builder *b,
                                                  dxilgen_resource_id resource);

/* `vertex` is for the stages that have several, and `row` for an array. */
DXILGEN_API dxilgen_value_id
dxilgen_build_load_element(dxilgen_builder *b, dxilgen_element_id element,
                           dxilgen_value_id vertex, dxilgen_value_id row);
DXILGEN_API void dxilgen_build_store_element(dxilgen_builder *b,
                                             dxilgen_element_id element,
                                             dxilgen_value_id value,
                                             dxilgen_value_id vertex,
                                             dxilgen_value_id row);
/* An element of a buffer or a texture, or the i32 at a byte of a raw buffer.
 * `detail` is a texture's mip level or sample. */
DXILGEN_API dxilgen_value_id
dxilgen_build_load_resource(dxilgen_builder *b, dxilgen_resource_id resource,
                            dxilgen_value_id place, dxilgen_value_id detail);
DXILGEN_API dxilgen_value_id
dxilgen_build_load_raw(dxilgen_builder *b, uint32_t component, uint32_t count,
                       dxilgen_resource_id resource, dxilgen_value_id offset);
DXILGEN_API void dxilgen_build_store_resource(dxilgen_builder *b,
                                              dxilgen_resource_id resource,
                                              dxilgen_value_id place,
                                              dxilgen_value_id value,
                                              dxilgen_value_id sample);
/* A part of a constant or structured buffer, as in "Lights[].Color". Each "[]"
 * takes the next index. */
DXILGEN_API dxilgen_value_id dxilgen_build_member(
    dxilgen_builder *b, dxilgen_resource_id buffer, const char *path,
    const dxilgen_value_id *indices, size_t num_indices);
DXILGEN_API void
dxilgen_build_set_member(dxilgen_builder *b, dxilgen_resource_id buffer,
                         const char *path, const dxilgen_value_id *indices,
                         size_t num_indices, dxilgen_value_id value);
/* Gives the old value. `operation` is an AtomicBinOpCode, and `member` is empty
 * or a path within a structured element. */
DXILGEN_API dxilgen_value_id dxilgen_build_resource_atomic(
    dxilgen_builder *b, uint32_t operation, dxilgen_resource_id resource,
    dxilgen_value_id place, dxilgen_value_id value, const char *member);
/* Adds 1 or -1 to a counter, and gives the lower of the two counts. */
DXILGEN_API dxilgen_value_id dxilgen_build_count(dxilgen_builder *b,
                                                 dxilgen_resource_id buffer,
                                                 int32_t step);

/* Those that are given choose the operation. */
typedef struct dxilgen_sample_options {
  dxilgen_value_id level, bias, gradient_x, gradient_y;
  /* With it the result is one float, and the sampler must compare. */
  dxilgen_value_id compare;
  dxilgen_value_id offset, clamp;
} dxilgen_sample_options;

DXILGEN_API dxilgen_value_id
dxilgen_build_sample(dxilgen_builder *b, dxilgen_resource_id texture,
                     dxilgen_resource_id sampler, dxilgen_value_id place,
                     dxilgen_sample_options options);

/*===--- Types, constants and groups ------------------------------------===*/

DXILGEN_API dxilgen_type_id dxilgen_build_scalar_type(dxilgen_builder *b,
                                                      uint32_t component);
DXILGEN_API dxilgen_type_id dxilgen_build_void_type(dxilgen_builder *b);
DXILGEN_API dxilgen_type_id dxilgen_build_integer_type(dxilgen_builder *b,
                                                       uint32_t width);
/* DXIL's own vector, for shader model 6.9 and for the functions of a library.
 */
DXILGEN_API dxilgen_type_id dxilgen_build_vector_type(dxilgen_builder *b,
                                                      dxilgen_type_id scalar,
                                                      uint32_t count);
DXILGEN_API dxilgen_type_id dxilgen_build_array_type(dxilgen_builder *b,
                                                     dxilgen_type_id element,
                                                     uint64_t count);
DXILGEN_API dxilgen_type_id dxilgen_build_pointer_type(dxilgen_builder *b,
                                                       dxilgen_type_id pointee,
                                                       uint32_t address_space);
DXILGEN_API dxilgen_type_id
dxilgen_build_struct_type(dxilgen_builder *b, const char *name,
                          const dxilgen_type_id *members, size_t num_members);
/* Of the first lane. */
DXILGEN_API dxilgen_type_id dxilgen_build_type_of(dxilgen_builder *b,
                                                  dxilgen_value_id value);

DXILGEN_API dxilgen_value_id dxilgen_build_i32(dxilgen_builder *b,
                                               uint32_t number);
DXILGEN_API dxilgen_value_id dxilgen_build_f32(dxilgen_builder *b,
                                               float number);
DXILGEN_API dxilgen_value_id dxilgen_build_boolean(dxilgen_builder *b,
                                                   int truth);
/* An integer, or a float with these bits. */
DXILGEN_API dxilgen_value_id dxilgen_build_constant(dxilgen_builder *b,
                                                    dxilgen_type_id of,
                                                    uint64_t bits);
/* The nearest half, float or double. */
DXILGEN_API dxilgen_value_id dxilgen_build_real(dxilgen_builder *b,
                                                dxilgen_type_id of,
                                                double number);
DXILGEN_API dxilgen_value_id dxilgen_build_undef(dxilgen_builder *b,
                                                 dxilgen_type_id of);
DXILGEN_API dxilgen_value_id dxilgen_build_zero(dxilgen_builder *b,
                                                dxilgen_type_id of);
/* An array, a struct or one of DXIL's own vectors, of constants. */
DXILGEN_API dxilgen_value_id
dxilgen_build_aggregate(dxilgen_builder *b, dxilgen_type_id of,
                        const dxilgen_value_id *members, size_t num_members);

/* Joins the lanes of all the parts. */
DXILGEN_API dxilgen_value_id dxilgen_build_group(dxilgen_builder *b,
                                                 const dxilgen_value_id *parts,
                                                 size_t num_parts);
DXILGEN_API uint32_t dxilgen_build_count_lanes(dxilgen_builder *b,
                                               dxilgen_value_id value);
DXILGEN_API dxilgen_value_id dxilgen_build_lanes(dxilgen_builder *b,
                                                 dxilgen_value_id value,
                                                 uint32_t first,
                                                 uint32_t count);
/* A group as one of DXIL's own vectors. */
DXILGEN_API dxilgen_value_id dxilgen_build_pack(dxilgen_builder *b,
                                                dxilgen_value_id group);
DXILGEN_API dxilgen_value_id dxilgen_build_unpack(dxilgen_builder *b,
                                                  dxilgen_value_id vector);

/*===--- Arithmetic and operations --------------------------------------===*/

/* From now on, drivers may reorder arithmetic on floats. By default it is
 * exact. */
DXILGEN_API void dxilgen_build_set_fast_math(dxilgen_builder *b, int is_fast);
DXILGEN_API void dxilgen_build_mark_precise(dxilgen_builder *b,
                                            dxilgen_value_id call);

/* `kind` is LLVM's word, such as "fdiv". Like all arithmetic it works on each
 * lane, and a scalar serves every lane. */
DXILGEN_API dxilgen_value_id dxilgen_build_binary(dxilgen_builder *b,
                                                  const char *kind,
                                                  dxilgen_value_id left,
                                                  dxilgen_value_id right);
/* Of integers or of floats. */
DXILGEN_API dxilgen_value_id dxilgen_build_add(dxilgen_builder *b,
                                               dxilgen_value_id left,
                                               dxilgen_value_id right);
DXILGEN_API dxilgen_value_id dxilgen_build_sub(dxilgen_builder *b,
                                               dxilgen_value_id left,
                                               dxilgen_value_id right);
DXILGEN_API dxilgen_value_id dxilgen_build_mul(dxilgen_builder *b,
                                               dxilgen_value_id left,
                                               dxilgen_value_id right);
/* `test` is such as "slt". */
DXILGEN_API dxilgen_value_id dxilgen_build_icmp(dxilgen_builder *b,
                                                const char *test,
                                                dxilgen_value_id left,
                                                dxilgen_value_id right);
/* `test` is such as "olt". */
DXILGEN_API dxilgen_value_id dxilgen_build_fcmp(dxilgen_builder *b,
                                                const char *test,
                                                dxilgen_value_id left,
                                                dxilgen_value_id right);
/* `kind` is such as "zext". */
DXILGEN_API dxilgen_value_id dxilgen_build_cast(dxilgen_builder *b,
                                                const char *kind,
                                                dxilgen_value_id value,
                                                dxilgen_type_id to);
DXILGEN_API dxilgen_value_id dxilgen_build_select(dxilgen_builder *b,
                                                  dxilgen_value_id condition,
                                                  dxilgen_value_id if_true,
                                                  dxilgen_value_id if_false);
/* A member of a struct or an array, or a lane of one of DXIL's own vectors. */
DXILGEN_API dxilgen_value_id dxilgen_build_extract(dxilgen_builder *b,
                                                   dxilgen_value_id whole,
                                                   uint32_t position);
DXILGEN_API dxilgen_value_id dxilgen_build_insert(dxilgen_builder *b,
                                                  dxilgen_value_id whole,
                                                  uint32_t position,
                                                  dxilgen_value_id value);
/* "extractelement", "insertelement", "shufflevector" or "cmpxchg". */
DXILGEN_API dxilgen_value_id dxilgen_build_instruction(
    dxilgen_builder *b, const char *kind, const dxilgen_value_id *operands,
    size_t num_operands);

/* A group stands for neighbouring operands; an operation on single numbers is
 * applied to each of its lanes. Overloads that are not given are inferred. */
DXILGEN_API dxilgen_value_id dxilgen_build_op(dxilgen_builder *b,
                                              uint32_t opcode,
                                              const dxilgen_value_id *operands,
                                              size_t num_operands,
                                              const dxilgen_type_id *overloads,
                                              size_t num_overloads);
/* Waits for the group's threads and their shared memory. */
DXILGEN_API void dxilgen_build_sync_group(dxilgen_builder *b);

/*===--- Memory ---------------------------------------------------------===*/

enum {
  DXILGEN_SCOPE_INTERNAL,
  /* Only a library has these two. */
  DXILGEN_SCOPE_EXPORTED,
  DXILGEN_SCOPE_IMPORTED
};

/* An array of `length` scalars or vectors. */
DXILGEN_API dxilgen_value_id dxilgen_build_local_array(dxilgen_builder *b,
                                                       uint32_t component,
                                                       uint32_t count,
                                                       uint32_t length);
DXILGEN_API dxilgen_value_id dxilgen_build_group_shared(dxilgen_builder *b,
                                                        const char *name,
                                                        uint32_t component,
                                                        uint32_t count,
                                                        uint32_t length);
DXILGEN_API dxilgen_value_id dxilgen_build_load_item(dxilgen_builder *b,
                                                     dxilgen_value_id array,
                                                     dxilgen_value_id index);
DXILGEN_API void dxilgen_build_store_item(dxilgen_builder *b,
                                          dxilgen_value_id array,
                                          dxilgen_value_id index,
                                          dxilgen_value_id value);
/* A pointer for each lane. */
DXILGEN_API dxilgen_value_id dxilgen_build_item_address(dxilgen_builder *b,
                                                        dxilgen_value_id array,
                                                        dxilgen_value_id index);

/* Gives a pointer to one value of the type. */
DXILGEN_API dxilgen_value_id dxilgen_build_local(dxilgen_builder *b,
                                                 dxilgen_type_id of);
DXILGEN_API dxilgen_value_id
dxilgen_build_global(dxilgen_builder *b, const char *name, dxilgen_type_id of,
                     uint32_t address_space, dxilgen_value_id contents,
                     int is_constant, uint32_t scope);
/* As LLVM's getelementptr, whose first index steps over whole pointees. */
DXILGEN_API dxilgen_value_id
dxilgen_build_address(dxilgen_builder *b, dxilgen_value_id pointer,
                      const dxilgen_value_id *indices, size_t num_indices);
DXILGEN_API dxilgen_value_id dxilgen_build_load(dxilgen_builder *b,
                                                dxilgen_value_id pointer);
DXILGEN_API void dxilgen_build_store(dxilgen_builder *b,
                                     dxilgen_value_id pointer,
                                     dxilgen_value_id value);
/* On shared memory. It gives the old value. `kind` is such as "add" or "umax".
 */
DXILGEN_API dxilgen_value_id dxilgen_build_atomic(dxilgen_builder *b,
                                                  const char *kind,
                                                  dxilgen_value_id pointer,
                                                  dxilgen_value_id value);

/*===--- Functions and blocks -------------------------------------------===*/

/* Few drivers take calls outside a library. */
DXILGEN_API dxilgen_function_id dxilgen_build_function(
    dxilgen_builder *b, const char *name, dxilgen_type_id result,
    const dxilgen_type_id *parameters, size_t num_parameters, uint32_t scope);
/* Such as "fp32-denorm-mode" and "ftz". */
DXILGEN_API void dxilgen_build_add_attribute(dxilgen_builder *b,
                                             dxilgen_function_id function,
                                             const char *key, const char *text);
DXILGEN_API dxilgen_block_id
dxilgen_build_first_block(dxilgen_builder *b, dxilgen_function_id function);
/* Of the current function. */
DXILGEN_API dxilgen_value_id dxilgen_build_parameter(dxilgen_builder *b,
                                                     uint32_t position);
/* Each lane is an argument. */
DXILGEN_API dxilgen_value_id
dxilgen_build_call(dxilgen_builder *b, dxilgen_function_id callee,
                   const dxilgen_value_id *arguments, size_t num_arguments);

/* A new block of the current function. */
DXILGEN_API dxilgen_block_id dxilgen_build_block(dxilgen_builder *b);
/* Code now goes at the end of the block, which may be of any function. */
DXILGEN_API void dxilgen_build_enter(dxilgen_builder *b,
                                     dxilgen_block_id block);
DXILGEN_API dxilgen_block_id dxilgen_build_current_block(dxilgen_builder *b);
/* Whether the current block still lacks a branch or a return. */
DXILGEN_API int dxilgen_build_is_open(dxilgen_builder *b);
DXILGEN_API void dxilgen_build_branch(dxilgen_builder *b,
                                      dxilgen_block_id target);
DXILGEN_API void dxilgen_build_branch_if(dxilgen_builder *b,
                                         dxilgen_value_id condition,
                                         dxilgen_block_id if_true,
                                         dxilgen_block_id if_false);
/* There is a target for each of the constants in `cases`. */
DXILGEN_API void
dxilgen_build_branch_on(dxilgen_builder *b, dxilgen_value_id number,
                        dxilgen_block_id otherwise,
                        const dxilgen_value_id *cases, size_t num_cases,
                        const dxilgen_block_id *targets, size_t num_targets);
DXILGEN_API void dxilgen_build_ret(dxilgen_builder *b, dxilgen_value_id value);
DXILGEN_API void dxilgen_build_unreachable(dxilgen_builder *b);
/* It goes at the start of the current block. Variables need none of this. */
DXILGEN_API dxilgen_value_id dxilgen_build_phi(dxilgen_builder *b,
                                               dxilgen_type_id of);
DXILGEN_API void dxilgen_build_add_incoming(dxilgen_builder *b,
                                            dxilgen_value_id phi,
                                            dxilgen_value_id value,
                                            dxilgen_block_id from);

/*===--- Variables and structured control flow --------------------------===*/

/* It holds values like the first, and becomes phis. */
DXILGEN_API dxilgen_variable_id
dxilgen_build_variable(dxilgen_builder *b, dxilgen_value_id initial);
DXILGEN_API dxilgen_value_id dxilgen_build_get(dxilgen_builder *b,
                                               dxilgen_variable_id variable);
DXILGEN_API void dxilgen_build_set(dxilgen_builder *b,
                                   dxilgen_variable_id variable,
                                   dxilgen_value_id value);
/* Promises that no more branches will go to the block. Finishing seals the
 * rest. */
DXILGEN_API void dxilgen_build_seal(dxilgen_builder *b, dxilgen_block_id block);

DXILGEN_API void dxilgen_build_begin_if(dxilgen_builder *b,
                                        dxilgen_value_id condition);
DXILGEN_API void dxilgen_build_begin_else(dxilgen_builder *b);
DXILGEN_API void dxilgen_build_end_if(dxilgen_builder *b);
/* The code up to its end repeats until it leaves. */
DXILGEN_API void dxilgen_build_begin_loop(dxilgen_builder *b);
/* The code from here ends each turn, even one that was cut short. */
DXILGEN_API void dxilgen_build_begin_step(dxilgen_builder *b);
DXILGEN_API void dxilgen_build_end_loop(dxilgen_builder *b);
/* `break`. It ends the current block. */
DXILGEN_API void dxilgen_build_leave(dxilgen_builder *b);
/* `continue`. It ends the current block. */
DXILGEN_API void dxilgen_build_next(dxilgen_builder *b);
DXILGEN_API void dxilgen_build_leave_if(dxilgen_builder *b,
                                        dxilgen_value_id condition);

/*===--- Debug information ----------------------------------------------===*/

/* The code that is built from now on, and its mistakes, are at this place in
 * the source. Line 0 is no place. */
DXILGEN_API void dxilgen_build_set_location(dxilgen_builder *b,
                                            const char *file, uint32_t line,
                                            uint32_t column);
/* Embeds a file's text for debuggers. The first is the main file. */
DXILGEN_API void dxilgen_build_embed_source(dxilgen_builder *b,
                                            const char *file, const char *text);
/* A variable that debuggers show under this name, as a scalar, a vector or an
 * array of them. It is declared at the current location. */
DXILGEN_API dxilgen_variable_id dxilgen_build_named_variable(
    dxilgen_builder *b, dxilgen_value_id initial, const char *name,
    uint32_t component, uint32_t count);
/* The same for a value that never changes, or for a local or shared array. */
DXILGEN_API void dxilgen_build_name(dxilgen_builder *b, dxilgen_value_id value,
                                    const char *name, uint32_t component,
                                    uint32_t count);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
