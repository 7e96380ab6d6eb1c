/* What each function of the C API gives: bytes, diagnostics, and perhaps
 * structs. */

#ifndef DXILGEN_C_RESULT_H
#define DXILGEN_C_RESULT_H

#include <stddef.h>
#include <stdint.h>

/* A program needs no dllimport to call a function, so this one header serves
 * the static library and the DLL. */
#if !defined(DXILGEN_EXPORTS)
#define DXILGEN_API
#elif defined(_WIN32)
#define DXILGEN_API __declspec(dllexport)
#else
#define DXILGEN_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

/* No string is null; one that is unknown is empty. Later releases may add
 * fields at the end. */
typedef struct dxilgen_diagnostic {
  /* Zero for a warning. */
  int is_error;
  /* Such as "out-of-bounds". */
  const char *identifier;
  const char *message;
  const char *function;
  /* Empty, with a line, for a place in the input's own text. */
  const char *file;
  /* They count from 1. Zero is unknown. */
  uint32_t line, column;
  /* Of dxilgen_check: a rule such as "Instr.TextureOffset", and the text of the
   * instruction that breaks it. */
  const char *rule, *instruction;
} dxilgen_diagnostic;

/* A result never changes, so threads may share one. What it gives lives until
 * it is freed. */
typedef struct dxilgen_result dxilgen_result;

/* Nonzero if no diagnostic is an error. */
DXILGEN_API int dxilgen_result_ok(const dxilgen_result *result);
/* Empty after an error. A null character follows it, which is not counted. */
DXILGEN_API const char *dxilgen_result_data(const dxilgen_result *result);
DXILGEN_API size_t dxilgen_result_size(const dxilgen_result *result);
/* Null past the last one. */
DXILGEN_API const dxilgen_diagnostic *
dxilgen_result_diagnostic(const dxilgen_result *result, size_t index);
/* Takes null too. */
DXILGEN_API void dxilgen_result_free(dxilgen_result *result);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
