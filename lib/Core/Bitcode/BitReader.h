// Reads the blocks and records of any bytes.

#ifndef DXILGEN_LIB_CORE_BITCODE_BITREADER_H
#define DXILGEN_LIB_CORE_BITCODE_BITREADER_H

#include "BitCursor.h"
#include "dxilgen/Core/Code/Storage.h"
#include <array>
#include <string>

namespace dxilgen::code {

/// It keeps the first failure, and reads no record after that.
class BitReader {
public:
  /// A block's contents, in bits from the start.
  struct Extent {
    Block Kind = Block::File;
    unsigned Width = OutermostWidth;
    uint64_t Start = 0, End = 0;
  };
  struct Place {
    Block Kind = Block::File;
    /// It counts from 1 in its block. Zero is between records.
    uint32_t Record = 0;
    uint64_t Bit = 0;
  };

  BitReader(std::string_view Bytes, size_t Offset);

  /// The first outermost block of this kind.
  Extent findBlock(Block Kind);

  /// Calls \p OnRecord with the code of each record, whose operands it takes
  /// with the functions below. \p OnBlock gets each inner block, and may read
  /// it now, later or never.
  template <typename RecordHandler, typename BlockHandler>
  void readBlock(Extent B, RecordHandler OnRecord, BlockHandler OnBlock) {
    Scope Inside = enter(B);
    for (Extent Inner; !failed();) {
      Entry Next = advance(Inside, Inner);
      if (Next == PlainRecord) {
        OnRecord(Operands[0]);
      } else if (Next == EnterBlock) {
        OnBlock(Inner);
        In.Position = Inner.End;
      } else if (Next == EndBlock) {
        return;
      }
    }
  }
  template <typename RecordHandler>
  void readBlock(Extent B, RecordHandler OnRecord) {
    readBlock(B, OnRecord, [](Extent) {});
  }
  void readInfoBlock(Extent B);

  size_t remaining() const { return NumOperands - NextOperand; }
  uint64_t next() {
    if (remaining())
      return Operands[NextOperand++];
    fail("the record has too few operands");
    return 0;
  }
  /// For the operands that a record may leave out at its end.
  uint64_t nextOrZero() { return remaining() ? next() : 0; }
  Span<uint64_t> rest() {
    Span<uint64_t> Taken(Operands.data() + NextOperand, remaining());
    NextOperand = NumOperands;
    return Taken;
  }
  /// It lasts until the next call.
  std::string_view restAsText() {
    Span<uint64_t> Chars = rest();
    if (Text.size() < Chars.size())
      Text.resize(2 * Chars.size());
    std::copy(Chars.begin(), Chars.end(), Text.begin());
    return {Text.data(), Chars.size()};
  }
  /// Gives \p Number, or zero after a failure if it is above \p Most.
  template <typename T> T atMost(uint64_t Number, T Most, const char *What) {
    if (Number <= uint64_t(Most))
      return T(Number);
    refuse(What, Number);
    return T();
  }

  /// Counts work or memory that a few bits could ask for again and again.
  bool spend(uint64_t Amount) {
    if (Amount > Budget)
      return failToSpend();
    Budget -= Amount;
    return true;
  }

  bool failed() const { return !Problem.empty(); }
  void fail(std::string_view Cause);
  /// Says that the number is no valid \p What.
  void refuse(const char *What, uint64_t Number);

  std::string Problem;
  /// What a failure names. A check that was put off sets it back.
  Place Here;

private:
  /// Each is a range of AllFields.
  using Abbreviations = std::vector<Range>;
  struct Scope {
    Extent Bounds;
    const Abbreviations *Shared = nullptr;
    Abbreviations Own;
    uint32_t NumRecords = 0;
  };

  Scope enter(Extent B);
  /// Gives PlainRecord for any record.
  Entry advance(Scope &Inside, Extent &Inner);
  Extent readBlockHeader(uint64_t End);
  Abbreviations &getShared(uint64_t Kind);
  Range readAbbreviation(uint64_t End);
  void readRecord(Span<Field> Fields, uint64_t End);
  void readList(Field Element, uint64_t Count, uint64_t End);
  /// Where to put that many more operands.
  uint64_t *extend(size_t Count);
  bool failToSpend();

  BitCursor In;
  size_t Offset;
  uint64_t Budget;
  std::vector<Field> AllFields;
  /// By the kind of block. The last is for all kinds that are never entered.
  std::array<Abbreviations, size_t(Block::UseOrders) + 2> SharedAbbreviations;
  /// The code comes first. It only grows, so its end is that of an older
  /// record.
  std::vector<uint64_t> Operands;
  size_t NumOperands = 0, NextOperand = 0;
  std::string Text;
};

} // namespace dxilgen::code

#endif
