/* Changes compiled shaders, as dxil-edit does. docs/guides/editing.md has the
 * rules.
 *
 * The data of each result is the new shader, which is verified and signed.
 */

#ifndef DXILGEN_C_EDIT_H
#define DXILGEN_C_EDIT_H

#include "dxilgen/c/result.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */

/* dxilgen_rebind, dxilgen_specialize, dxilgen_specialize_opened and
 * dxilgen_strip take any of these, and dxilgen_set_root_signature takes all but
 * the second. */
enum {
  DXILGEN_STRIP_REFLECTION = 1 << 1,
  DXILGEN_STRIP_ROOT_SIGNATURE = 1 << 2,
  DXILGEN_STRIP_DEBUG = 1 << 12,
  DXILGEN_STRIP_PRIVATE = 1 << 13,
  /* Removes the resources that no code uses. */
  DXILGEN_REMOVE_UNUSED = 1 << 14
};

typedef struct dxilgen_rebinding {
  /* Its name, or its first register, as in "t0,space1". */
  const char *resource;
  /* Where it goes. */
  uint32_t first_register, space;
} dxilgen_rebinding;

/* Moves resources to other registers, all at once. */
DXILGEN_API dxilgen_result *dxilgen_rebind(const void *input, size_t size,
                                           uint32_t flags,
                                           const dxilgen_rebinding *moves,
                                           size_t num_moves);

typedef struct dxilgen_specialization {
  /* Such as "Scene.lights[2].color", or "b0,space1+16:f32". */
  const char *member;
  /* Such as "1, 0.5, 0". If it is null, the next two give the value. */
  const char *text;
  /* The member as the buffer would hold it. */
  const void *bytes;
  size_t num_bytes;
} dxilgen_specialization;

/* Makes constants of members of constant buffers, and folds them. */
DXILGEN_API dxilgen_result *
dxilgen_specialize(const void *input, size_t size, uint32_t flags,
                   const dxilgen_specialization *values, size_t num_values);

/* Reads a shader once. Until the result is freed, any number of threads may
 * give it to dxilgen_specialize_opened at the same time. It has no data. */
DXILGEN_API dxilgen_result *dxilgen_open(const void *input, size_t size,
                                         uint32_t flags);
DXILGEN_API dxilgen_result *
dxilgen_specialize_opened(const dxilgen_result *opened, uint32_t flags,
                          const dxilgen_specialization *values,
                          size_t num_values);

/* Removes what the flags name. */
DXILGEN_API dxilgen_result *dxilgen_strip(const void *input, size_t size,
                                          uint32_t flags);

/* `root` is a container that has a root signature, the bytes of an RTS0 part,
 * or HLSL's text in UTF-8. */
DXILGEN_API dxilgen_result *
dxilgen_set_root_signature(const void *input, size_t size, uint32_t flags,
                           const void *root, size_t root_size);

/* Verifies a container and writes its hash, even if the old one is stale. */
DXILGEN_API dxilgen_result *dxilgen_sign(const void *input, size_t size,
                                         uint32_t flags);

/* The data is one part, such as "RTS0", without its header. */
DXILGEN_API dxilgen_result *dxilgen_extract(const void *input, size_t size,
                                            uint32_t flags, const char *part);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
