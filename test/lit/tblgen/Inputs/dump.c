/* Prints what dxil_ops.h answers, as dump.cpp does. With an argument, prints
   functions' names and types for the overloads that the reference data samples.
 */

#include "dxil_ops.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_type(const struct dxil_type *type) {
  uint32_t i;
  printf(" %s/%u/%u/%u", type->name, (unsigned)type->kind, type->dimension,
         type->number);
  if (type->element)
    print_type(type->element);
  for (i = 0; i != type->num_fields; ++i)
    print_type(type->fields[i]);
}

static void print_operation(const struct dxil_op *op) {
  uint32_t i, j, minor;
  printf("%u %s %s %d\n%s\n%s\n", op->opcode, op->name, op->class_name,
         dxil_op_from_name(op->name) == op, op->category, op->summary);
  printf("%u %u %d", (unsigned)op->memory, op->flags,
         op->translated_since & 255);
  print_type(op->result);
  for (i = 0; i != op->num_operands; ++i) {
    const struct dxil_operand *operand = &op->operands[i];
    printf("\n%s %d %d", operand->name, operand->is_constant,
           operand->is_enum_closed);
    print_type(operand->type);
    if (operand->has_range)
      printf(" %" PRId64 "..%" PRId64, operand->min, operand->max);
    if (operand->values) {
      printf(" %s %d", operand->values->name, operand->values->is_flags);
      for (j = 0; j != operand->values->num_cases; ++j)
        printf(" %s=%u", operand->values->cases[j].name,
               operand->values->cases[j].value);
    }
  }
  for (minor = 0; minor != 12; ++minor) {
    printf("\n");
    for (i = 0; i != DXIL_NUM_STAGES; ++i)
      printf("%d",
             dxil_op_is_available(op, DXIL_SM(6, minor), (enum dxil_stage)i));
    for (i = 0; i != op->num_overloads; ++i)
      for (j = 0; j != DXIL_NUM_OVERLOAD_KINDS; ++j)
        printf("%d", dxil_op_has_overload(op, i, (enum dxil_overload_kind)j,
                                          DXIL_SM(6, minor)));
  }
  printf("\n");
}

/* Tries every kind in each dimension from `next` on. */
static void print_names(const struct dxil_op *op,
                        struct dxil_overload *overloads, uint32_t next) {
  static const uint32_t lengths[] = {2, 4, 17, 1024};
  static const char *const names[] = {
      "struct.Payload", "struct.ByteAddressBuffer", "class.A<\"\303\251\">",
      "dx.types.LinAlgMatrixC9M4N4U0S1"};
  char name[200];
  uint32_t kind, sample;
  if (next == op->num_overloads) {
    if (!dxil_op_function_name(name, sizeof name, op, overloads, next))
      return;
    printf("%s\t%s\t", op->name, name);
    for (kind = 0; dxil_op_parameter_type(name, sizeof name, op, overloads,
                                          next, kind, 1);
         ++kind)
      printf(kind == 0 ? "%s (" : kind == 1 ? "%s" : ", %s", name);
    printf(")\n");
    return;
  }
  for (kind = 0; kind != DXIL_NUM_OVERLOAD_KINDS; ++kind)
    for (sample = 0; sample != (kind < DXIL_OVERLOAD_VN_F16 ? 1u : 4u);
         ++sample) {
      overloads[next].kind = (enum dxil_overload_kind)kind;
      overloads[next].length = lengths[sample];
      overloads[next].name = names[sample];
      print_names(op, overloads, next + 1);
    }
}

static int refuses_bad_arguments(void) {
  const struct dxil_op *sin_op = dxil_op_from_opcode(DXIL_OP_Sin);
  struct dxil_overload scalar = {DXIL_OVERLOAD_F32, 0, NULL},
                       too_long = {DXIL_OVERLOAD_VN_F32, 1025, NULL};
  char cut[8];
  return !dxil_op_from_name("Si") && !dxil_op_from_name("Sinh") &&
         !dxil_op_from_name(NULL) &&
         !dxil_op_function_name(cut, sizeof cut, sin_op, NULL, 0) &&
         !dxil_op_function_name(cut, sizeof cut, sin_op, &too_long, 1) &&
         dxil_op_function_name(NULL, 0, sin_op, &scalar, 1) == 15 &&
         dxil_op_function_name(cut, sizeof cut, sin_op, &scalar, 1) == 15 &&
         !strcmp(cut, "dx.op.u");
}

int main(int argc, char **argv) {
  static const uint32_t firsts[] = {0, 0x10000, 0x20000, 0x80000000,
                                    0xFFFFFC00};
  struct dxil_overload overloads[4];
  uint32_t i;
  (void)argv;
  for (i = 0; i != 5 * 1024; ++i) {
    uint32_t opcode = firsts[i / 1024] + i % 1024;
    const struct dxil_op *op = dxil_op_from_opcode(opcode);
    if (argc == 1 && dxil_opcode_is_reserved(opcode))
      printf("%u reserved\n", opcode);
    if (op && argc == 1)
      print_operation(op);
    else if (op)
      print_names(op, overloads, 0);
  }
  return !refuses_bad_arguments();
}
