// The programs' operator new, which this program has too.

#include "llvm/Support/Compiler.h"
#include <algorithm>
#include <gtest/gtest.h>
#include <random>
#include <vector>

namespace {

using Object = std::vector<uint8_t>;

TEST(Pool, ObjectsKeepTheirBytes) {
  std::mt19937 Random(1);
  std::vector<Object> Live(3000);
  for (unsigned Turn = 0; Turn != 60000; ++Turn) {
    size_t Number = Random() % Live.size();
    Object &Slot = Live[Number];
    ASSERT_EQ(Slot, Object(Slot.size(), uint8_t(Number)));
    // The sizes drift past the pool's greatest, so slabs empty and change size.
    Slot = Object(1 + Turn / 100 + Random() % 48, uint8_t(Number));
    ASSERT_EQ(uintptr_t(Slot.data()) % alignof(std::max_align_t), 0u);
  }
}

TEST(Pool, AnotherSizeTakesThePlaceOfFreedObjects) {
  if (LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD)
    GTEST_SKIP() << "a sanitizer has its own allocator";
  std::vector<Object> Objects(4000, Object(200));
  std::vector<const uint8_t *> Places;
  Places.reserve(Objects.size());
  for (Object &Each : Objects)
    Places.push_back(Object(std::move(Each)).data());
  std::sort(Places.begin(), Places.end());

  // Each slab starts with an object, whatever their size.
  std::fill_n(Objects.begin(), 2000, Object(400));
  size_t Reused = std::count_if(Objects.begin(), Objects.end(), [&](auto &O) {
    return std::binary_search(Places.begin(), Places.end(), O.data());
  });
  EXPECT_GT(Reused, 90u);
}

} // namespace
