/* All of dxilgen, for C and for other languages: core.h, and what needs LLVM.
 *
 * All that core.h says holds here. But in this library dxilgen_check,
 * dxilgen_reflect and dxilgen_read_code also take LLVM's text and the bitcode
 * of an LLVM after 3.7, as the functions below do. Those go to LLVM's readers,
 * which can crash: give such input a process of its own if you do not trust it.
 * The library never forks or installs a signal handler.
 */

#ifndef DXILGEN_DXILGEN_H
#define DXILGEN_DXILGEN_H

#include "dxilgen/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

enum {
  /* Of dxilgen_lower and dxilgen_pack, which also take DXILGEN_STRIP_DEBUG,
   * DXILGEN_STRIP_REFLECTION and DXILGEN_STRIP_ROOT_SIGNATURE. A container's
   * digest is the computed hash, or with DXILGEN_NO_VERIFY it is BYPASS, unless
   * one of the first two chooses. */
  DXILGEN_COMPUTE_HASH = 1 << 0,
  DXILGEN_BYPASS_DIGEST = 1 << 9,
  DXILGEN_ROOT_SIGNATURE_ONLY = 1 << 3,
  DXILGEN_NO_VERIFY = 1 << 4,
  /* Of dxilgen_lower. */
  DXILGEN_TEXT = 1 << 5,
  DXILGEN_KEEP_UNUSED_RESOURCES = 1 << 6,
  DXILGEN_TRUST_OFFSETS = 1 << 10,
  /* Of dxilgen_pack. */
  DXILGEN_RECOMPUTE = 1 << 7
};

/* LLVM IR, as text or bitcode, to a container or to text. `entry` names the
 * entry point to keep, or is null. */
DXILGEN_API dxilgen_result *dxilgen_lower(const void *input, size_t size,
                                          uint32_t flags, const char *entry);

/* These take finished DXIL: a container, bitcode or text. */
DXILGEN_API dxilgen_result *dxilgen_pack(const void *input, size_t size,
                                         uint32_t flags);
DXILGEN_API dxilgen_result *dxilgen_dump(const void *input, size_t size,
                                         uint32_t flags);

typedef struct dxilgen_library {
  /* What messages call it. It may be null. */
  const char *name;
  /* A container, or DXIL's own bitcode. */
  const void *bytes;
  size_t size;
} dxilgen_library;

/* Links libraries for a target such as "ps_6_6" or "lib_6_6". `entry` may be
 * null, and a library with no `exports` keeps all. It takes
 * DXILGEN_STRIP_DEBUG, DXILGEN_STRIP_REFLECTION and
 * DXILGEN_STRIP_ROOT_SIGNATURE. */
DXILGEN_API dxilgen_result *dxilgen_link(const dxilgen_library *libraries,
                                         size_t num_libraries, uint32_t flags,
                                         const char *target, const char *entry,
                                         const char *const *exports,
                                         size_t num_exports);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
