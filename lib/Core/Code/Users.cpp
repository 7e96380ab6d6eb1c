#include "dxilgen/Core/Code/Users.h"
#include <numeric>

namespace dxilgen::code {

/// A counting sort. Each start is kept one place late until its uses are in.
Users::Users(const Body &Code) : Starts(Code.countInstIds() + 2) {
  auto ForEachUse = [&](auto Visit) {
    Code.forEachInstruction([&](InstId I) {
      Span<Value> Operands = Code.operands(I);
      for (uint32_t Position = 0; Position != Operands.size(); ++Position)
        if (Operands[Position].is<InstId>())
          Visit(Operands[Position].index(), Use{I, Position});
    });
  };
  ForEachUse([&](uint32_t Used, Use) { ++Starts[Used + 2]; });
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
  Uses.resize(Starts.back());
  ForEachUse([&](uint32_t Used, Use Each) { Uses[Starts[Used + 1]++] = Each; });
  Starts.pop_back();
}

Span<Use> Users::of(InstId I) const {
  if (I.Index >= Starts.size() - 1)
    return {};
  return {Uses.data() + Starts[I.Index], Starts[I.Index + 1] - Starts[I.Index]};
}

} // namespace dxilgen::code
