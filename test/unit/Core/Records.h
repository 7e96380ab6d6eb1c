// Bitcode as a plain list of records, for tests that change it or make their
// own.

#ifndef DXILGEN_TEST_UNIT_CORE_RECORDS_H
#define DXILGEN_TEST_UNIT_CORE_RECORDS_H

#include "Bitcode/BitReader.h"
#include "Bitcode/BitWriter.h"

namespace dxilgen::code {

/// The start or the end of a block, or a record in it.
struct Item {
  Entry What;
  Block Inside;
  unsigned Code = 0;
  std::vector<uint64_t> Operands;
};

inline void readItems(BitReader &R, BitReader::Extent B, unsigned Depth,
                      std::vector<Item> &Items) {
  if (B.Kind == Block::Info)
    return R.readInfoBlock(B);
  if (Depth > 4)
    return;
  auto OnRecord = [&](uint64_t Code) {
    Span<uint64_t> Operands = R.rest();
    Items.push_back({PlainRecord,
                     B.Kind,
                     unsigned(Code),
                     {Operands.begin(), Operands.end()}});
  };
  Items.push_back({EnterBlock, B.Kind});
  R.readBlock(B, OnRecord, [&](BitReader::Extent Inner) {
    readItems(R, Inner, Depth + 1, Items);
  });
  Items.push_back({EndBlock, B.Kind});
}

/// Empty if the blocks cannot be read.
inline std::vector<Item> readItems(std::string_view Bitcode) {
  BitReader R(Bitcode, 0);
  std::vector<Item> Items;
  readItems(R, R.findBlock(Block::Module), 0, Items);
  return R.failed() ? std::vector<Item>() : Items;
}

/// With no abbreviations.
inline std::string writeItems(const std::vector<Item> &Items) {
  std::string Out;
  BitWriter W(Out);
  for (const Item &Each : Items) {
    for (uint64_t Operand : Each.Operands)
      W.add(Operand);
    if (Each.What == EnterBlock)
      W.enter(Each.Inside);
    else if (Each.What == EndBlock)
      W.exit();
    else
      W.write(Each.Code);
  }
  return Out;
}

} // namespace dxilgen::code

#endif
