#include "dxilgen/Core/Code/Interner.h"
#include <algorithm>

namespace dxilgen::code {

void Interner::grow() {
  std::vector<Slot> Larger(std::max<size_t>(64, 2 * Slots.size()));
  size_t Mask = Larger.size() - 1;
  for (Slot Taken : Slots) {
    if (Taken.Index == Free)
      continue;
    size_t At = Taken.Hash & Mask;
    while (Larger[At].Index != Free)
      At = (At + 1) & Mask;
    Larger[At] = Taken;
  }
  Slots = std::move(Larger);
}

} // namespace dxilgen::code
