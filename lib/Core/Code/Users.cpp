#include "dxilgen/Core/Code/Users.h"

namespace dxilgen::code {

Users::Users(const Body &Code) {
  std::vector<Use> InCodeOrder;
  // Each has a value's key, and a place in that list.
  std::vector<std::pair<uint32_t, size_t>> Order;
  Code.forEachInstruction([&](InstId I) {
    uint32_t Position = 0;
    for (Value Operand : Code.operands(I)) {
      Order.emplace_back(Operand.key(), InCodeOrder.size());
      InCodeOrder.push_back({I, Position++});
    }
  });
  std::sort(Order.begin(), Order.end());
  for (auto [Key, Place] : Order) {
    Keys.push_back(Key);
    Uses.push_back(InCodeOrder[Place]);
  }
}

Span<Use> Users::of(Value V) const {
  auto [First, Last] = std::equal_range(Keys.begin(), Keys.end(), V.key());
  return {Uses.data() + (First - Keys.begin()), size_t(Last - First)};
}

} // namespace dxilgen::code
