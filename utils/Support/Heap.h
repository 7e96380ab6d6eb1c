// Prepares the heap for a program that makes large tables.

#ifndef DXILGEN_UTILS_SUPPORT_HEAP_H
#define DXILGEN_UTILS_SUPPORT_HEAP_H

#include <cstddef>

namespace dxilgen {

/// Asks for the next \p Size bytes of the heap in huge pages, which take fewer
/// faults and are quicker to walk. Only touched pages count as memory.
void useHugePages(size_t Size);

} // namespace dxilgen

#endif
