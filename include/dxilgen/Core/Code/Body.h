// The code of one function: blocks of instructions, which can be edited.

#ifndef DXILGEN_CODE_BODY_H
#define DXILGEN_CODE_BODY_H

#include "dxilgen/Core/Code/Instruction.h"
#include "dxilgen/Core/Code/Metadata.h"
#include <unordered_map>

namespace dxilgen::code {

/// The order of blocks and of instructions is kept in links between them, so an
/// edit takes constant time and changes no index. An erased one keeps its index
/// but is in no list. A loop may erase the item that it is at.
///
/// Nothing here keeps the code valid. A block need not end in a terminator, and
/// a value need not dominate its uses.
class Body {
  template <typename IdType> struct Links {
    IdType Previous, Next;
  };
  template <typename IdType> struct Ends {
    IdType First, Last;
  };
  struct InstEntry {
    Instruction Inst;
    Range Operands;
    BlockId Parent;
    Links<InstId> Siblings;
  };
  struct BlockEntry {
    Ends<InstId> Contents;
    Links<BlockId> Siblings;
  };

public:
  /// The blocks of a body or the instructions of a block, for a range-for.
  template <typename IdType> class Sequence {
  public:
    Sequence(const Body &Owner, IdType At) : Owner(&Owner), At(At) {}

    Sequence begin() const { return *this; }
    Sequence end() const { return {*Owner, IdType()}; }
    IdType operator*() const { return At; }
    void operator++() { At = Owner->next(At); }
    bool operator!=(const Sequence &Other) const { return At != Other.At; }

  private:
    const Body *Owner;
    IdType At;
  };

  bool empty() const { return !Order.First; }
  /// The first is the entry.
  Sequence<BlockId> blocks() const { return {*this, Order.First}; }
  Sequence<InstId> instructions(BlockId B) const {
    return {*this, Blocks[B].Contents.First};
  }
  template <typename Visitor> void forEachInstruction(Visitor Visit) const {
    for (BlockId B : blocks())
      for (InstId I : instructions(B))
        Visit(I);
  }

  BlockId next(BlockId B) const { return Blocks[B].Siblings.Next; }
  InstId next(InstId I) const { return Insts[I].Siblings.Next; }
  InstId first(BlockId B) const { return Blocks[B].Contents.First; }
  InstId last(BlockId B) const { return Blocks[B].Contents.Last; }
  /// Nothing if \p I was erased.
  BlockId parent(InstId I) const { return Insts[I].Parent; }
  /// Every index is below these, which count what was erased too.
  uint32_t countBlockIds() const { return Blocks.size(); }
  uint32_t countInstIds() const { return Insts.size(); }

  const Instruction &operator[](InstId I) const { return Insts[I].Inst; }
  Instruction &operator[](InstId I) { return Insts[I].Inst; }
  Span<Value> operands(InstId I) const { return Operands[Insts[I].Operands]; }

  /// It goes before \p Before, or else at the end.
  BlockId addBlock(BlockId Before = {});
  void moveToEnd(BlockId B);
  /// Moves the instructions of \p From to the end of \p To.
  void moveInstructions(BlockId From, BlockId To);
  InstId append(BlockId B, const Instruction &New, Span<Value> Operands);
  InstId insertBefore(InstId Before, const Instruction &New,
                      Span<Value> Operands);
  /// Its uses must be gone by the time that the module is written.
  void erase(InstId I);
  /// With its instructions.
  void erase(BlockId B);

  void setOperand(InstId I, size_t Position, Value New) {
    Operands.at(Insts[I].Operands, Position) = New;
  }
  void setOperands(InstId I, Span<Value> New) {
    Insts[I].Operands = Operands.add(New);
  }
  /// Both look at every operand of the body. For many values, ask Users once.
  void replaceAllUses(Value Old, Value New);
  template <typename Mapping> void mapOperands(Mapping Map) {
    for (Value &Operand : Operands)
      Operand = Map(Operand);
  }

  /// Without the location. Each kind comes once at most.
  Span<Attachment> attachments(InstId I) const {
    uint32_t List = ListNumbers.contains(I) ? ListNumbers[I] : 0;
    return Attachments[List ? AttachmentLists[List - 1] : Range()];
  }
  void setAttachments(InstId I, Span<Attachment> New);

  /// Of an argument, an instruction or a block. Most have none.
  std::string_view name(Value V) const;
  void setName(Value V, std::string Name);
  bool hasNames() const { return !Names.empty(); }

  void reserve(size_t NumInstructions, size_t NumOperands);

private:
  InstId insert(BlockId B, InstId Before, const Instruction &New,
                Span<Value> Operands);

  Pool<InstId, InstEntry> Insts;
  Pool<BlockId, BlockEntry> Blocks;
  Ends<BlockId> Order;
  Lists<Value> Operands;
  Lists<Attachment> Attachments;
  std::vector<Range> AttachmentLists;
  /// They count from 1. It ends with the last instruction that has had any.
  Pool<InstId, uint32_t> ListNumbers;
  std::unordered_map<uint32_t, std::string> Names;
};

} // namespace dxilgen::code

#endif
