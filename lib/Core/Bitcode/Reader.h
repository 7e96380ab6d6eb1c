// What the readers of a module's blocks share.

#ifndef DXILGEN_LIB_CORE_BITCODE_READER_H
#define DXILGEN_LIB_CORE_BITCODE_READER_H

#include "BitReader.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Code/DepthFirst.h"
#include <functional>

namespace dxilgen::code {

constexpr uint32_t MaxAddressSpace = (1 << 24) - 1;

/// After a failure each function still gives something that is safe to use.
struct Reader : BitReader {
  using BitReader::BitReader;

  TypeId getType(uint64_t Number) {
    if (Number < Types.size())
      return Types[Number];
    refuse("type", Number);
    return TypeTable::Void;
  }
  TypeId nextType() { return getType(next()); }
  /// One that a constant or an instruction's result can have.
  TypeId nextDataType() {
    TypeId T = nextType();
    if (!M.Types[T].holdsData())
      fail("no value can have this type");
    return T;
  }
  /// \p T may be nothing, to take any type.
  TypedValue getValue(uint64_t Number, TypeId T) {
    if (Number < Values.size() && (!T || Values[Number].Type == T))
      return Values[Number];
    refuseValue(Number);
    return {{}, TypeTable::Void};
  }
  void refuseValue(uint64_t Number);
  /// Takes an index plus one, with zero for none.
  template <typename IdType, typename T>
  IdType getOptional(const Pool<IdType, T> &All, uint64_t Number,
                     const char *What) {
    return IdType(atMost(Number, All.size(), What) - 1);
  }
  Alignment getAlignment(uint64_t Code) {
    return {atMost(Code, Alignment::MaxCode, "alignment with the code")};
  }
  /// The metadata need not have been read yet.
  MetadataId toMetadata(uint64_t Number) const {
    return MetadataId(uint32_t(
        Number < NumMetadata ? Number : Number - NumMetadata + FirstOwn));
  }
  MetadataId getNode(uint64_t Number);

  /// Calls \p Define for each of a block's records, after those that it refers
  /// to. \p ForEachOperand visits their positions in \p Records.
  template <typename Record, typename Lister, typename Definer>
  void defineInOrder(const std::vector<Record> &Records, Lister ForEachOperand,
                     Definer Define) {
    enum Progress : uint8_t { Waiting, Started, Defined };
    std::vector<Progress> States(Records.size(), Waiting);
    DepthFirst<uint32_t> Walker;
    auto Enter = [&](uint32_t I) {
      if (States[I] == Started)
        fail("the record contains itself");
      if (States[I] != Waiting || failed())
        return false;
      States[I] = Started;
      Here = Records[I].Where;
      ForEachOperand(Records[I],
                     [&](uint64_t Next) { Walker.follow(uint32_t(Next)); });
      return true;
    };
    auto Leave = [&](uint32_t I) {
      States[I] = Defined;
      Here = Records[I].Where;
      if (!failed())
        Define(Records[I]);
    };
    for (uint32_t I = 0; I != Records.size(); ++I) {
      // Most records refer only to earlier ones, which need no walk.
      bool IsReady = States[I] == Waiting;
      ForEachOperand(Records[I], [&](uint64_t Next) { IsReady &= Next < I; });
      if (IsReady)
        Leave(I);
      else
        Walker.walk(I, Enter, Leave);
    }
  }

  /// Notes how deep the type or constant \p Index is, given its deepest
  /// operand.
  void setDepth(std::vector<uint16_t> &Depths, uint32_t Index, unsigned Below) {
    if (Below >= MaxNesting)
      return fail("this is nested more than " + std::to_string(MaxNesting) +
                  " deep");
    if (Index >= Depths.size())
      Depths.resize(Index + 32);
    Depths[Index] = uint16_t(Below + 1);
  }

  Module M;
  // What the file's numbers stand for. A function adds to Values for a while.
  std::vector<TypeId> Types;
  std::vector<TypedValue> Values;
  std::map<uint64_t, AttributeGroupId> Groups;
  std::map<uint64_t, AttachmentKindId> Kinds;
  /// Of the module's metadata, whose numbers are its indices.
  uint32_t NumMetadata = 0;
  /// A function's own metadata is numbered on from there, and its indices start
  /// at FirstOwn. Each is here as the operand that it stands for.
  std::vector<Value> OwnMetadata;
  uint32_t FirstOwn = 0;
  /// Zero for a constant that has no operands.
  std::vector<uint16_t> ConstantDepths;
  /// Whether an instruction counts its operands back from itself.
  bool IsRelative = false;

  struct Initializer {
    VariableId Of;
    uint64_t Number;
    Place Where;
  };
  std::vector<Initializer> Initializers;
};

using Extent = BitReader::Extent;

void readAttributeGroups(Reader &R, Extent B);
void readAttributeLists(Reader &R, Extent B);
void readTypes(Reader &R, Extent B);
/// One of the module's own records.
void readGlobal(Reader &R, uint64_t Code);
void readConstants(Reader &R, Extent B);
/// They may refer to each other.
void readMetadata(Reader &R, Span<Extent> Blocks);
/// Gives a function's value by its number and type, even one that comes later.
using ValueFinder = std::function<Value(uint32_t, TypeId)>;
void readOwnMetadata(Reader &R, Extent B, const ValueFinder &FindValue);
/// Of the module, or else of \p F.
void readSymbols(Reader &R, Extent B, Function *F);
/// \p Doubled has the numbers of the instructions that were read as two.
void readAttachments(Reader &R, Extent B, Function &F, Span<uint32_t> Doubled);
void readUseOrders(Reader &R, Extent B, Function &F);
void readBody(Reader &R, Extent B, Function &F);

} // namespace dxilgen::code

#endif
