/* dxilgen for C and for other languages: from bytes to bytes and diagnostics.
 *
 * Any function may be called from several threads at once. None forks, installs
 * a signal handler or exits. A container may be any bytes. Only LLVM's text and
 * the bitcode of an LLVM after 3.7 go to LLVM's readers, which can crash: give
 * such input a process of its own if you do not trust it. No result depends on
 * the host's locale.
 */

#ifndef DXILGEN_DXILGEN_H
#define DXILGEN_DXILGEN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

/* A flag that a function does not take is an error. */
enum {
  /* Of dxilgen_lower and dxilgen_pack. A container's digest is the computed
   * hash, or with DXILGEN_NO_VERIFY it is BYPASS, unless one of the first two
   * chooses. */
  DXILGEN_COMPUTE_HASH = 1 << 0,
  DXILGEN_BYPASS_DIGEST = 1 << 9,
  DXILGEN_STRIP_REFLECTION = 1 << 1,
  DXILGEN_STRIP_ROOT_SIGNATURE = 1 << 2,
  DXILGEN_ROOT_SIGNATURE_ONLY = 1 << 3,
  DXILGEN_NO_VERIFY = 1 << 4,
  /* Of dxilgen_lower. */
  DXILGEN_TEXT = 1 << 5,
  DXILGEN_KEEP_UNUSED_RESOURCES = 1 << 6,
  DXILGEN_TRUST_OFFSETS = 1 << 10,
  /* Of dxilgen_pack. */
  DXILGEN_RECOMPUTE = 1 << 7,
  /* Of dxilgen_reflect. */
  DXILGEN_JSON = 1 << 8
};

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
} dxilgen_diagnostic;

typedef struct dxilgen_result dxilgen_result;

/* Each of these five returns a result, which the caller frees. */

/* LLVM IR, as text or bitcode, to a container or to text. `entry` names the
 * entry point to keep, or is null. */
dxilgen_result *dxilgen_lower(const void *input, size_t size, uint32_t flags,
                              const char *entry);

/* The other four take finished DXIL: a container, bitcode or text. */
dxilgen_result *dxilgen_pack(const void *input, size_t size, uint32_t flags);
/* Its result has no data. */
dxilgen_result *dxilgen_check(const void *input, size_t size, uint32_t flags);
dxilgen_result *dxilgen_dump(const void *input, size_t size, uint32_t flags);
dxilgen_result *dxilgen_reflect(const void *input, size_t size, uint32_t flags);

/* What these return lives until the result is freed. */

/* Nonzero if no diagnostic is an error. */
int dxilgen_result_ok(const dxilgen_result *result);
/* Empty after an error. A null character follows it, which is not counted. */
const char *dxilgen_result_data(const dxilgen_result *result);
size_t dxilgen_result_size(const dxilgen_result *result);
/* Null past the last one. */
const dxilgen_diagnostic *
dxilgen_result_diagnostic(const dxilgen_result *result, size_t index);
/* Takes null too. */
void dxilgen_result_free(dxilgen_result *result);

/* Such as "0.2.0". */
const char *dxilgen_version(void);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
