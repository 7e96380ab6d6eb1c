// The block that says in what order LLVM lists the uses of a function's values
// and blocks. Only that of blocks shows in the text, so only that is kept.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

constexpr unsigned BlockOrderCode = 2;

void readUseOrders(Reader &R, Extent B, Function &F) {
  R.readBlock(B, [&](uint64_t Code) {
    if (Code != BlockOrderCode || !R.remaining())
      return;
    Span<uint64_t> Ranks = R.rest();
    uint64_t Number = Ranks.back();
    if (Number >= F.Code.countBlockIds())
      return R.refuse("block", Number);
    F.PredecessorRanks[BlockId(uint32_t(Number))].assign(Ranks.begin(),
                                                         Ranks.end() - 1);
  });
}

void writeUseOrders(Writer &W, const Locals &L) {
  const auto &All = L.F.PredecessorRanks;
  if (All.empty())
    return;
  W.enter(Block::UseOrders);
  for (BlockId B : L.Blocks) {
    auto Found = All.find(B);
    // LLVM refuses an order of fewer than two.
    if (Found == All.end() || Found->second.size() < 2)
      continue;
    for (uint32_t Rank : Found->second)
      W.add(Rank);
    W.add(L.Blocks[B]);
    W.write(BlockOrderCode);
  }
  W.exit();
}

} // namespace dxilgen::code
