// The programs' operator new. They have one thread.
//
// A large module is millions of small objects, and the time goes into walking
// them. The C library's allocator soon scatters neighbouring instructions over
// the heap; here each size has its own slabs, so a walk stays nearly
// sequential. Debian's mimalloc, jemalloc and tcmalloc gained less, and start
// more slowly.

#include "Heap.h"
#include "Support/Files.h"
#include "llvm/Support/MemAlloc.h"
#include <new>
#include <sys/mman.h>

#if defined(MADV_HUGEPAGE) && UINTPTR_MAX > UINT32_MAX &&                      \
    !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD

using dxilgen::MiB;

namespace {

class Pool {
public:
  static constexpr size_t Unit = alignof(std::max_align_t), MaxSize = 512;

  /// Null if the pool cannot grow.
  void *allocate(size_t Size) {
    size_t Units = std::max<size_t>((Size + Unit - 1) / Unit, 1);
    Class &C = Classes[Units];
    if (C.Free)
      return std::exchange(C.Free, C.Free->Next);
    if (size_t(C.End - C.Next) < Units * Unit && !addSlab(Units))
      return nullptr;
    return std::exchange(C.Next, C.Next + Units * Unit);
  }

  /// False if \p Object is not the pool's.
  bool release(void *Object) {
    size_t Offset = uintptr_t(Object) - uintptr_t(Base);
    if (Offset >= Used)
      return false;
    Class &C = Classes[UnitsOfSlab[Offset / SlabSize]];
    C.Free = new (Object) Link{C.Free};
    return true;
  }

  /// Gives up the rest of the first step, which has small pages.
  void skipSmallPages() { Used = Used ? std::max(Used, Step) : 0; }

private:
  static constexpr size_t SlabSize = 8192, Step = 2 * MiB,
                          Capacity = 512 * Step;

  struct Link {
    Link *Next;
  };
  struct Class {
    Link *Free = nullptr;
    char *Next = nullptr, *End = nullptr;
  };

  LLVM_ATTRIBUTE_NOINLINE bool addSlab(size_t Units) {
    if (Used % Step == 0 && (IsFull || (IsFull = !grow())))
      return false;
    UnitsOfSlab[Used / SlabSize] = Units;
    Classes[Units].Next = Base + Used;
    Classes[Units].End = Base + (Used += SlabSize);
    return true;
  }

  /// Addresses are reserved at once, but count as memory only step by step.
  bool grow() {
    if (!Base) {
      void *Range = mmap(nullptr, Capacity + Step, PROT_NONE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (Range == MAP_FAILED)
        return false;
      Base = static_cast<char *>(Range) + -uintptr_t(Range) % Step;
      // A small shader stays within the first step, and touches little of it.
      madvise(Base + Step, Capacity - Step, MADV_HUGEPAGE);
    }
    return Used != Capacity &&
           !mprotect(Base + Used, Step, PROT_READ | PROT_WRITE);
  }

  char *Base = nullptr;
  size_t Used = 0;
  bool IsFull = false;
  Class Classes[MaxSize / Unit + 1];
  uint8_t UnitsOfSlab[Capacity / SlabSize] = {};
};

Pool Small;

} // namespace

void dxilgen::poolInHugePages() { Small.skipSmallPages(); }

void *operator new(size_t Size) {
  void *Object = Size <= Pool::MaxSize ? Small.allocate(Size) : nullptr;
  return Object ? Object : llvm::safe_malloc(Size);
}

void operator delete(void *Object) noexcept {
  if (!Small.release(Object))
    free(Object);
}

void operator delete(void *Object, size_t) noexcept { operator delete(Object); }

#else

void dxilgen::poolInHugePages() {}

#endif
