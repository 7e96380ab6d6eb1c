// The builder's C functions for layouts and resources.

#include "Builder.h"
#include "Declare/Interface/LayoutSymbols.h"

using namespace dxilgen;
using namespace dxilgen::capi;

static Binding toBinding(dxilgen_slot Slot) {
  if (Slot.is_in_heap)
    return Binding::heap();
  bool IsFixed = Slot.is_fixed || Slot.number;
  return {IsFixed ? std::optional(Slot.number) : std::nullopt, Slot.space,
          std::max(Slot.count, 1u)};
}

/// Without native 16-bit types, those components have minimum precision.
static LayoutScalar toLayoutScalar(dxilgen_builder &B, uint32_t Component) {
  const ScalarForm *Found = nullptr;
  for (const ScalarForm &Form : ScalarForms)
    if (spec::valueOf(Form.Component) == Component &&
        !(Found && B.IsNative16Bit))
      Found = &Form;
  if (!Found)
    B.report(code::format("no layout has the component type {0}", Component));
  return Found ? Found->Scalar : LayoutScalar::Int32;
}

static dxilgen_layout_id addLayout(dxilgen_builder &B, Layout New) {
  if (New.error())
    B.report(New.error()->message());
  return {keep(B.Layouts, std::move(New))};
}

static Layout findLayout(dxilgen_builder &B, dxilgen_layout_id Id) {
  const Layout *Found = findKept(B, B.Layouts, Id.id, "layout");
  // What follows from a mistake is not reported too.
  return Found && !Found->error() ? *Found
                                  : Layout::scalar(LayoutScalar::Int32);
}

static std::vector<LayoutMember>
findFields(dxilgen_builder &B, const dxilgen_field_id *First, size_t Count) {
  std::vector<LayoutMember> All;
  for (dxilgen_field_id Id : B.list(First, Count))
    if (const LayoutMember *Field = findKept(B, B.Fields, Id.id, "field"))
      All.push_back(*Field);
  return All;
}

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_layout_id dxilgen_build_vector_layout(dxilgen_builder *b,
                                              uint32_t component,
                                              uint32_t count) {
  LayoutScalar Scalar = toLayoutScalar(DXILGEN_BUILDER, component);
  return addLayout(*b, count == 1 ? Layout::scalar(Scalar)
                                  : Layout::vector(Scalar, count));
}

dxilgen_layout_id dxilgen_build_matrix_layout(dxilgen_builder *b,
                                              uint32_t component, uint32_t rows,
                                              uint32_t columns,
                                              int is_row_major) {
  return addLayout(
      *b, Layout::matrix(
              toLayoutScalar(DXILGEN_BUILDER, component), rows, columns,
              is_row_major ? MatrixOrder::RowMajor : MatrixOrder::ColumnMajor));
}

dxilgen_layout_id dxilgen_build_array_layout(dxilgen_builder *b,
                                             dxilgen_layout_id element,
                                             uint32_t count) {
  return addLayout(*b,
                   Layout::array(findLayout(DXILGEN_BUILDER, element), count));
}

dxilgen_field_id dxilgen_build_field(dxilgen_builder *b, const char *name,
                                     dxilgen_layout_id layout) {
  return {keep(b->Fields, {std::string(toText(name)),
                           findLayout(DXILGEN_BUILDER, layout)})};
}

dxilgen_field_id dxilgen_build_field_at(dxilgen_builder *b, const char *name,
                                        dxilgen_layout_id layout,
                                        uint32_t offset) {
  return {keep(b->Fields, {std::string(toText(name)),
                           findLayout(DXILGEN_BUILDER, layout), offset})};
}

dxilgen_layout_id dxilgen_build_struct_layout(dxilgen_builder *b,
                                              const char *name,
                                              const dxilgen_field_id *fields,
                                              size_t num_fields) {
  return addLayout(
      *b, Layout::structure(std::string(toText(name)),
                            findFields(DXILGEN_BUILDER, fields, num_fields)));
}

dxilgen_layout_id dxilgen_build_buffer_layout(dxilgen_builder *b,
                                              const char *name,
                                              const dxilgen_field_id *fields,
                                              size_t num_fields) {
  return addLayout(
      *b, Layout::buffer(std::string(toText(name)),
                         findFields(DXILGEN_BUILDER, fields, num_fields)));
}

//===--- Declarations -----------------------------------------------------===//

dxilgen_resource_id dxilgen_build_texture(dxilgen_builder *b, const char *name,
                                          uint32_t kind, uint32_t component,
                                          uint32_t count, dxilgen_slot slot,
                                          uint32_t usage, uint32_t samples) {
  return {DXILGEN_BUILDER
              .texture(toText(name), spec::ResourceKind(kind),
                       toDataType(component, count), toBinding(slot),
                       toByte<Usage>(usage), samples)
              .Id};
}

dxilgen_resource_id dxilgen_build_feedback_texture(dxilgen_builder *b,
                                                   const char *name,
                                                   uint32_t kind,
                                                   uint32_t feedback,
                                                   dxilgen_slot slot) {
  return {DXILGEN_BUILDER
              .feedbackTexture(toText(name), spec::ResourceKind(kind),
                               spec::SamplerFeedbackType(feedback),
                               toBinding(slot))
              .Id};
}

dxilgen_resource_id
dxilgen_build_typed_buffer(dxilgen_builder *b, const char *name,
                           uint32_t component, uint32_t count,
                           dxilgen_slot slot, uint32_t usage) {
  return {DXILGEN_BUILDER
              .typedBuffer(toText(name), toDataType(component, count),
                           toBinding(slot), toByte<Usage>(usage))
              .Id};
}

dxilgen_resource_id dxilgen_build_structured_buffer(dxilgen_builder *b,
                                                    const char *name,
                                                    dxilgen_layout_id item,
                                                    dxilgen_slot slot,
                                                    uint32_t usage) {
  return {DXILGEN_BUILDER
              .structuredBuffer(toText(name), findLayout(*b, item),
                                toBinding(slot), toByte<Usage>(usage))
              .Id};
}

dxilgen_resource_id dxilgen_build_raw_buffer(dxilgen_builder *b,
                                             const char *name,
                                             dxilgen_slot slot,
                                             uint32_t usage) {
  return {DXILGEN_BUILDER
              .rawBuffer(toText(name), toBinding(slot), toByte<Usage>(usage))
              .Id};
}

dxilgen_resource_id dxilgen_build_constant_buffer(dxilgen_builder *b,
                                                  const char *name,
                                                  dxilgen_layout_id contents,
                                                  dxilgen_slot slot) {
  return {DXILGEN_BUILDER
              .constantBuffer(toText(name), findLayout(*b, contents),
                              toBinding(slot))
              .Id};
}

dxilgen_resource_id dxilgen_build_sampler(dxilgen_builder *b, const char *name,
                                          dxilgen_slot slot, int compares) {
  return {DXILGEN_BUILDER
              .sampler(toText(name), toBinding(slot),
                       compares ? spec::SamplerKind::Comparison
                                : spec::SamplerKind::Default)
              .Id};
}

dxilgen_resource_id dxilgen_build_acceleration_structure(dxilgen_builder *b,
                                                         const char *name,
                                                         dxilgen_slot slot) {
  return {
      DXILGEN_BUILDER.accelerationStructure(toText(name), toBinding(slot)).Id};
}

//===--- Accesses ---------------------------------------------------------===//

dxilgen_resource_id dxilgen_build_at(dxilgen_builder *b,
                                     dxilgen_resource_id array,
                                     dxilgen_value_id index,
                                     int is_non_uniform) {
  return {DXILGEN_BUILDER.at(toRef(array), toRef(index), is_non_uniform).Id};
}

dxilgen_value_id dxilgen_build_handle(dxilgen_builder *b,
                                      dxilgen_resource_id resource) {
  return {DXILGEN_BUILDER.handle(toRef(resource)).Id};
}

dxilgen_value_id dxilgen_build_load_resource(dxilgen_builder *b,
                                             dxilgen_resource_id resource,
                                             dxilgen_value_id place,
                                             dxilgen_value_id detail) {
  return {
      DXILGEN_BUILDER.load(toRef(resource), toRef(place), toRef(detail)).Id};
}

dxilgen_value_id dxilgen_build_load_raw(dxilgen_builder *b, uint32_t component,
                                        uint32_t count,
                                        dxilgen_resource_id resource,
                                        dxilgen_value_id offset) {
  return {
      DXILGEN_BUILDER
          .load(toDataType(component, count), toRef(resource), toRef(offset))
          .Id};
}

void dxilgen_build_store_resource(dxilgen_builder *b,
                                  dxilgen_resource_id resource,
                                  dxilgen_value_id place,
                                  dxilgen_value_id value,
                                  dxilgen_value_id sample) {
  DXILGEN_BUILDER.store(toRef(resource), toRef(place), toRef(value),
                        toRef(sample));
}

dxilgen_value_id dxilgen_build_member(dxilgen_builder *b,
                                      dxilgen_resource_id buffer,
                                      const char *path,
                                      const dxilgen_value_id *indices,
                                      size_t num_indices) {
  return {
      DXILGEN_BUILDER
          .member(toRef(buffer), toText(path), b->refs(indices, num_indices))
          .Id};
}

void dxilgen_build_set_member(dxilgen_builder *b, dxilgen_resource_id buffer,
                              const char *path, const dxilgen_value_id *indices,
                              size_t num_indices, dxilgen_value_id value) {
  DXILGEN_BUILDER.setMember(toRef(buffer), toText(path),
                            b->refs(indices, num_indices), toRef(value));
}

dxilgen_value_id dxilgen_build_resource_atomic(
    dxilgen_builder *b, uint32_t operation, dxilgen_resource_id resource,
    dxilgen_value_id place, dxilgen_value_id value, const char *member) {
  return {DXILGEN_BUILDER
              .atomic(enums::AtomicBinOpCode(operation), toRef(resource),
                      toRef(place), toRef(value), toText(member))
              .Id};
}

dxilgen_value_id dxilgen_build_count(dxilgen_builder *b,
                                     dxilgen_resource_id buffer, int32_t step) {
  return {DXILGEN_BUILDER.count(toRef(buffer), step).Id};
}

dxilgen_value_id dxilgen_build_sample(dxilgen_builder *b,
                                      dxilgen_resource_id texture,
                                      dxilgen_resource_id sampler,
                                      dxilgen_value_id place,
                                      dxilgen_sample_options options) {
  return {DXILGEN_BUILDER
              .sample(toRef(texture), toRef(sampler), toRef(place),
                      {toRef(options.level), toRef(options.bias),
                       toRef(options.gradient_x), toRef(options.gradient_y),
                       toRef(options.compare), toRef(options.offset),
                       toRef(options.clamp)})
              .Id};
}

// NOLINTEND(readability-identifier-naming)
