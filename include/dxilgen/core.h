/* The core of dxilgen, for C and for other languages. It checks, reflects,
 * disassembles, edits and builds shaders, with no LLVM.
 *
 * The input is a container or DXIL's own bitcode. It may be any bytes at any
 * address, and is not needed after the call. Any function may be called from
 * several threads at once, though not on one builder. None keeps state outside
 * a builder, opens a file or exits, and no result depends on the host's locale.
 *
 * A function that returns a result never returns null, and the caller frees it.
 * A flag that a function does not take is an error.
 */

#ifndef DXILGEN_CORE_H
#define DXILGEN_CORE_H

#include "dxilgen/c/builder.h"
#include "dxilgen/c/code.h"
#include "dxilgen/c/edit.h"
#include "dxilgen/c/reflection.h"
#include "dxilgen/c/result.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

/* Validates a shader. Each finding is a diagnostic, and there is no data. */
DXILGEN_API dxilgen_result *dxilgen_check(const void *input, size_t size,
                                          uint32_t flags);

enum { DXILGEN_JSON = 1 << 8, DXILGEN_NO_TEXT = 1 << 11 };

/* Describes a shader's interface as structs. The data has the same as text for
 * people, unless one of the two flags above is given. */
DXILGEN_API dxilgen_result *dxilgen_reflect(const void *input, size_t size,
                                            uint32_t flags);
/* Null after an error, and for the result of another function. */
DXILGEN_API const dxilgen_shader *
dxilgen_result_shader(const dxilgen_result *result);

/* The data is LLVM 3.7's text of the module in `part`, which is "DXIL", "ILDB"
 * or "STAT". Null takes the first of ILDB, DXIL and STAT that is there. */
DXILGEN_API dxilgen_result *dxilgen_disassemble(const void *input, size_t size,
                                                uint32_t flags,
                                                const char *part);

/* Gives a shader's functions, blocks and instructions as structs. */
DXILGEN_API dxilgen_result *dxilgen_read_code(const void *input, size_t size,
                                              uint32_t flags);
/* Null after an error, and for the result of another function. */
DXILGEN_API const dxilgen_module *
dxilgen_result_module(const dxilgen_result *result);

/* Gives every operation of DXIL as structs. */
DXILGEN_API dxilgen_result *dxilgen_list_operations(void);
/* Null for the result of another function. */
DXILGEN_API const dxilgen_table *
dxilgen_result_table(const dxilgen_result *result);

/* "Texture2D" for "ResourceKind" and 2. Empty if there is no such name. */
DXILGEN_API const char *dxilgen_enum_name(const char *enumeration,
                                          uint32_t value);

/* Such as "0.2.0". */
DXILGEN_API const char *dxilgen_version(void);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
