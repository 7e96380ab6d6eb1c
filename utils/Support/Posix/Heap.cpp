// Grows the heap once, advises on it, and keeps it.

#include "Heap.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void dxilgen::useHugePages(size_t Size) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) && !DXILGEN_SANITIZED
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  if (void *Block = malloc(Size)) {
    uintptr_t First = code::alignTo(uintptr_t(Block), 2 * MiB);
    madvise(reinterpret_cast<void *>(First), Size - 2 * MiB, MADV_HUGEPAGE);
    // Keeps what lies before the first huge page, so that nothing touches it.
    [[maybe_unused]] static void *volatile Gap;
    Gap = realloc(Block, First - uintptr_t(Block));
  }
#endif
}
