// The operator new of the programs that hold LLVM's IR and have one thread.
//
// A large module is millions of small objects, and the time goes into walking
// them. The C library's allocator soon scatters neighbouring instructions over
// the heap; here each size has its own slabs, so a walk stays nearly
// sequential. Debian's mimalloc, jemalloc and tcmalloc gained less, and start
// more slowly.
//
// Slabs come from the C library, so they fill the room of freed tables, and an
// empty one serves any size: the output takes the place of the input.

#include "dxilgen/Core/Support/Files.h"
#include "llvm/Support/MemAlloc.h"
#include <cstddef>
#include <new>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD

/// Grows the heap once, and asks for huge pages there, which take fewer faults
/// and are quicker to walk. Only the pages that are touched count as memory.
static void useHugePages() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  constexpr size_t HugePage = 2 * dxilgen::MiB, Size = 256 * HugePage;
  // Large tables then stay in the heap, and the heap does not shrink again.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  if (void *Block; !posix_memalign(&Block, HugePage, Size)) {
    madvise(Block, Size, MADV_HUGEPAGE);
    free(Block);
  }
#endif
}

namespace {

class Pool {
public:
  static constexpr size_t Unit = alignof(std::max_align_t), MaxSize = 512;

  /// Null if the pool cannot grow.
  void *allocate(size_t Size) {
    size_t Units = std::max<size_t>((Size + Unit - 1) / Unit, 1);
    Slab *S = WithRoom[Units];
    if (!S && !(S = addSlab(Units)))
      return nullptr;
    // With no gaps, the objects so far are at the start.
    void *Object = S->Gaps ? std::exchange(S->Gaps, S->Gaps->Next)
                           : static_cast<void *>(getStart(*S) + S->Used);
    S->Used += S->Size;
    if (S->isFull())
      unlist(*S);
    return Object;
  }

  /// False if \p Object is not the pool's.
  bool release(void *Object) {
    Slab *S = find(Object);
    if (!S || !S->Size)
      return false;
    if (S->isFull())
      list(*S);
    S->Gaps = new (Object) Gap{S->Gaps};
    if (!(S->Used -= S->Size)) {
      unlist(*S);
      S->Next = std::exchange(Empty, S);
    }
    return true;
  }

private:
  /// Room leaves space for the C library's header, so that slabs can adjoin.
  static constexpr size_t SlabSize = 8192, Room = SlabSize - Unit,
                          Reach = 1024 * dxilgen::MiB;

  /// Clearing a huge page would cost a smaller module more than it saves.
  static constexpr size_t SlabsOfLargeModule = 128;

  struct Gap {
    Gap *Next;
  };
  struct Slab {
    Gap *Gaps;
    Slab *Previous, *Next;
    /// In bytes: of one object, and of all that are live.
    uint32_t Size, Used;

    bool isFull() const { return Used + Size > Room; }
  };

  char *getStart(Slab &S) const { return Base + (&S - Slabs) * SlabSize; }

  /// The entry for a slab that would hold \p Place. It has no size if there is
  /// no such slab.
  Slab *find(void *Place) {
    size_t Offset = uintptr_t(Place) - uintptr_t(Base);
    return Offset < Reach && Offset % SlabSize < Room
               ? &Slabs[Offset / SlabSize]
               : nullptr;
  }

  void list(Slab &S) {
    S.Previous = nullptr;
    if ((S.Next = std::exchange(WithRoom[S.Size / Unit], &S)))
      S.Next->Previous = &S;
  }

  void unlist(Slab &S) {
    (S.Previous ? S.Previous->Next : WithRoom[S.Size / Unit]) = S.Next;
    if (S.Next)
      S.Next->Previous = S.Previous;
  }

  LLVM_ATTRIBUTE_NOINLINE Slab *addSlab(size_t Units) {
    Slab *S = Empty ? std::exchange(Empty, Empty->Next) : grow();
    if (S) {
      S->Gaps = nullptr;
      S->Size = Units * Unit;
      list(*S);
    }
    return S;
  }

  Slab *grow() {
    if (++NumGrown == SlabsOfLargeModule)
      useHugePages();
    void *Block;
    if (IsClosed || posix_memalign(&Block, SlabSize, Room))
      return nullptr;
    if (!Base)
      Base = static_cast<char *>(Block);
    Slab *S = find(Block);
    if ((IsClosed = !S))
      free(Block);
    return S;
  }

  char *Base = nullptr;
  size_t NumGrown = 0;
  /// Set once the heap has grown out of reach.
  bool IsClosed = false;
  Slab *WithRoom[MaxSize / Unit + 1] = {}, *Empty = nullptr;
  Slab Slabs[Reach / SlabSize] = {};
};

Pool Small;

} // namespace

void *operator new(size_t Size) {
  void *Object = Size <= Pool::MaxSize ? Small.allocate(Size) : nullptr;
  return Object ? Object : llvm::safe_malloc(Size);
}

void operator delete(void *Object) noexcept {
  if (!Small.release(Object))
    free(Object);
}

void operator delete(void *Object, size_t) noexcept { operator delete(Object); }

#endif
