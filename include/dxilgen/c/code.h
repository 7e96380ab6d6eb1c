/* DXIL's operations, and a shader's code, to be read.
 *
 * Strings, lists and enumerations are as in reflection.h.
 */

#ifndef DXILGEN_C_CODE_H
#define DXILGEN_C_CODE_H

#include "dxilgen/c/reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

/*===--- Operations -----------------------------------------------------===*/

typedef struct dxilgen_operand {
  const char *name;
  /* Such as "i32", or "T0" for the first overload. */
  const char *type;
  /* The enumeration that names its values, if there is one. */
  const char *enumeration;
  int is_constant;
} dxilgen_operand;

typedef struct dxilgen_operation {
  /* Such as "Sin", and the "unary" of dx.op.unary.f32. */
  const char *name, *class_name;
  const char *category, *summary;
  const char *result_type;
  uint32_t opcode;
  uint32_t flags;  /* a bit for each dxil_flag */
  uint32_t stages; /* a bit for each ShaderKind */
  /* The first shader model that has it. */
  dxilgen_version_pair since;
  /* For each overloaded type, a bit for each dxil_overload_kind. */
  const uint32_t *overloads;
  size_t num_overloads;
  /* Without the opcode. */
  const dxilgen_operand *const *operands;
  size_t num_operands;
} dxilgen_operation;

typedef struct dxilgen_table {
  /* The release of DXC that it describes. */
  const char *spec_version;
  /* By rising opcode. */
  const dxilgen_operation *const *operations;
  size_t num_operations;
} dxilgen_table;

/*===--- Code -----------------------------------------------------------===*/

enum {
  DXILGEN_TYPE_VOID,
  DXILGEN_TYPE_LABEL,
  DXILGEN_TYPE_METADATA,
  DXILGEN_TYPE_HALF,
  DXILGEN_TYPE_FLOAT,
  DXILGEN_TYPE_DOUBLE,
  DXILGEN_TYPE_INTEGER,
  DXILGEN_TYPE_POINTER,
  DXILGEN_TYPE_ARRAY,
  DXILGEN_TYPE_VECTOR,
  DXILGEN_TYPE_STRUCT,
  DXILGEN_TYPE_FUNCTION
};

/* Equal types of one module have one address. */
typedef struct dxilgen_type {
  uint32_t kind; /* DXILGEN_TYPE_ */
  /* An integer's width, a pointer's address space, or a length. */
  uint64_t number;
  /* Of a struct. */
  const char *name;
  /* A struct's members; a function's result and then its parameters; or what a
   * pointer, an array or a vector holds. */
  const struct dxilgen_type *const *elements;
  size_t num_elements;
} dxilgen_type;

enum {
  /* Its operands are its arguments, and its body is its blocks. */
  DXILGEN_VALUE_FUNCTION,
  DXILGEN_VALUE_ARGUMENT,
  /* Its body is its instructions. */
  DXILGEN_VALUE_BLOCK,
  DXILGEN_VALUE_INSTRUCTION,
  /* Its operand, if it has one, is its first content. */
  DXILGEN_VALUE_VARIABLE,
  /* The position in an aggregate that extractvalue or insertvalue takes. */
  DXILGEN_VALUE_MEMBER,
  /* Its content is not shown. */
  DXILGEN_VALUE_METADATA,
  /* The rest are constants. */
  DXILGEN_VALUE_UNDEF,
  DXILGEN_VALUE_SCALAR,
  /* Anything but a scalar whose bits are all zero. */
  DXILGEN_VALUE_ZERO,
  /* An array or a vector of numbers, or an integer of more than 64 bits. */
  DXILGEN_VALUE_DATA,
  /* Its operands are its members. */
  DXILGEN_VALUE_AGGREGATE,
  DXILGEN_VALUE_EXPRESSION
};

/* Each value of a module has one address. They form cycles, as through phis. */
typedef struct dxilgen_value {
  uint32_t kind; /* DXILGEN_VALUE_ */
  /* Null for a block, a member and metadata. */
  const dxilgen_type *type;
  const char *name;
  /* Of an instruction or an expression, in LLVM's words: such as "icmp" and
   * "ult", or "atomicrmw" and "add". */
  const char *instruction, *variant;
  /* Null unless it calls one of DXIL's operations. Its operands are then the
   * opcode, those of the operation, and the function. */
  const dxilgen_operation *operation;
  /* A scalar's bits, or the position of a member or an argument. */
  uint64_t number;
  /* The bits of each element of data. */
  const uint64_t *data;
  size_t num_data;
  /* In the order of LLVM's text, but a call has its function last. */
  const struct dxilgen_value *const *operands;
  size_t num_operands;
  const struct dxilgen_value *const *body;
  size_t num_body;
} dxilgen_value;

typedef struct dxilgen_module {
  /* One that is only declared has no body. */
  const dxilgen_value *const *functions;
  size_t num_functions;
  const dxilgen_value *const *variables;
  size_t num_variables;
} dxilgen_module;

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
