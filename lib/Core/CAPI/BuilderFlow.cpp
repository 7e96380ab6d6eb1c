// The builder's C functions for functions, blocks and variables.

#include "Builder.h"

using namespace dxilgen;
using namespace dxilgen::capi;

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_function_id dxilgen_build_function(dxilgen_builder *b, const char *name,
                                           dxilgen_type_id result,
                                           const dxilgen_type_id *parameters,
                                           size_t num_parameters,
                                           uint32_t scope) {
  return {DXILGEN_BUILDER
              .function(toText(name), toRef(result),
                        b->refs(parameters, num_parameters),
                        toByte<build::Scope>(scope))
              .Id};
}

void dxilgen_build_add_attribute(dxilgen_builder *b,
                                 dxilgen_function_id function, const char *key,
                                 const char *text) {
  DXILGEN_BUILDER.addAttribute(toRef(function), toText(key), toText(text));
}

dxilgen_block_id dxilgen_build_first_block(dxilgen_builder *b,
                                           dxilgen_function_id function) {
  return {DXILGEN_BUILDER.firstBlock(toRef(function)).Id};
}

dxilgen_value_id dxilgen_build_parameter(dxilgen_builder *b,
                                         uint32_t position) {
  return {DXILGEN_BUILDER.parameter(position).Id};
}

dxilgen_value_id dxilgen_build_call(dxilgen_builder *b,
                                    dxilgen_function_id callee,
                                    const dxilgen_value_id *arguments,
                                    size_t num_arguments) {
  return {DXILGEN_BUILDER.call(toRef(callee), b->refs(arguments, num_arguments))
              .Id};
}

dxilgen_block_id dxilgen_build_block(dxilgen_builder *b) {
  return {DXILGEN_BUILDER.block().Id};
}

void dxilgen_build_enter(dxilgen_builder *b, dxilgen_block_id block) {
  DXILGEN_BUILDER.enter(toRef(block));
}

dxilgen_block_id dxilgen_build_current_block(dxilgen_builder *b) {
  return {DXILGEN_BUILDER.currentBlock().Id};
}

int dxilgen_build_is_open(dxilgen_builder *b) {
  return DXILGEN_BUILDER.isOpen();
}

void dxilgen_build_branch(dxilgen_builder *b, dxilgen_block_id target) {
  DXILGEN_BUILDER.branch(toRef(target));
}

void dxilgen_build_branch_if(dxilgen_builder *b, dxilgen_value_id condition,
                             dxilgen_block_id if_true,
                             dxilgen_block_id if_false) {
  DXILGEN_BUILDER.branchIf(toRef(condition), toRef(if_true), toRef(if_false));
}

void dxilgen_build_branch_on(dxilgen_builder *b, dxilgen_value_id number,
                             dxilgen_block_id otherwise,
                             const dxilgen_value_id *cases, size_t num_cases,
                             const dxilgen_block_id *targets,
                             size_t num_targets) {
  DXILGEN_BUILDER.branchOn(toRef(number), toRef(otherwise),
                           b->refs(cases, num_cases),
                           b->refs(targets, num_targets));
}

void dxilgen_build_ret(dxilgen_builder *b, dxilgen_value_id value) {
  DXILGEN_BUILDER.ret(toRef(value));
}

void dxilgen_build_unreachable(dxilgen_builder *b) {
  DXILGEN_BUILDER.unreachable();
}

dxilgen_value_id dxilgen_build_phi(dxilgen_builder *b, dxilgen_type_id of) {
  return {DXILGEN_BUILDER.phi(toRef(of)).Id};
}

void dxilgen_build_add_incoming(dxilgen_builder *b, dxilgen_value_id phi,
                                dxilgen_value_id value, dxilgen_block_id from) {
  DXILGEN_BUILDER.addIncoming(toRef(phi), toRef(value), toRef(from));
}

dxilgen_variable_id dxilgen_build_variable(dxilgen_builder *b,
                                           dxilgen_value_id initial) {
  return {DXILGEN_BUILDER.variable(toRef(initial)).Id};
}

dxilgen_value_id dxilgen_build_get(dxilgen_builder *b,
                                   dxilgen_variable_id variable) {
  return {DXILGEN_BUILDER.get(toRef(variable)).Id};
}

void dxilgen_build_set(dxilgen_builder *b, dxilgen_variable_id variable,
                       dxilgen_value_id value) {
  DXILGEN_BUILDER.set(toRef(variable), toRef(value));
}

void dxilgen_build_seal(dxilgen_builder *b, dxilgen_block_id block) {
  DXILGEN_BUILDER.seal(toRef(block));
}

void dxilgen_build_begin_if(dxilgen_builder *b, dxilgen_value_id condition) {
  DXILGEN_BUILDER.beginIf(toRef(condition));
}

void dxilgen_build_begin_else(dxilgen_builder *b) {
  DXILGEN_BUILDER.beginElse();
}

void dxilgen_build_end_if(dxilgen_builder *b) { DXILGEN_BUILDER.endIf(); }

void dxilgen_build_begin_loop(dxilgen_builder *b) {
  DXILGEN_BUILDER.beginLoop();
}

void dxilgen_build_begin_step(dxilgen_builder *b) {
  DXILGEN_BUILDER.beginStep();
}

void dxilgen_build_end_loop(dxilgen_builder *b) { DXILGEN_BUILDER.endLoop(); }

void dxilgen_build_leave(dxilgen_builder *b) { DXILGEN_BUILDER.leave(); }

void dxilgen_build_next(dxilgen_builder *b) { DXILGEN_BUILDER.next(); }

void dxilgen_build_leave_if(dxilgen_builder *b, dxilgen_value_id condition) {
  DXILGEN_BUILDER.leaveIf(toRef(condition));
}

//===--- Debug information ------------------------------------------------===//

void dxilgen_build_set_location(dxilgen_builder *b, const char *file,
                                uint32_t line, uint32_t column) {
  DXILGEN_BUILDER.setLocation(toText(file), line, column);
}

void dxilgen_build_embed_source(dxilgen_builder *b, const char *file,
                                const char *text) {
  DXILGEN_BUILDER.embedSource(toText(file), toText(text));
}

dxilgen_variable_id dxilgen_build_named_variable(dxilgen_builder *b,
                                                 dxilgen_value_id initial,
                                                 const char *name,
                                                 uint32_t component,
                                                 uint32_t count) {
  return {
      DXILGEN_BUILDER
          .variable(toRef(initial), toText(name), toDataType(component, count))
          .Id};
}

void dxilgen_build_name(dxilgen_builder *b, dxilgen_value_id value,
                        const char *name, uint32_t component, uint32_t count) {
  DXILGEN_BUILDER.name(toRef(value), toText(name),
                       toDataType(component, count));
}

// NOLINTEND(readability-identifier-naming)
