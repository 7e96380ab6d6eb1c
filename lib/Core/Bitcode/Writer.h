// What the writers of a module's blocks share.

#ifndef DXILGEN_LIB_CORE_BITCODE_WRITER_H
#define DXILGEN_LIB_CORE_BITCODE_WRITER_H

#include "BitWriter.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"

namespace dxilgen::code {

/// What the file will hold, in order, and the number of each thing there.
template <typename IdType> class Listing {
public:
  explicit Listing(uint32_t NumIds) : Numbers(NumIds) {}

  void add(IdType I) {
    Numbers[I.Index] = size();
    Order.push_back(I);
  }
  uint32_t operator[](IdType I) const { return Numbers[I.Index]; }
  uint32_t size() const { return uint32_t(Order.size()); }
  auto begin() const { return Order.begin(); }
  auto end() const { return Order.end(); }

private:
  std::vector<IdType> Order;
  std::vector<uint32_t> Numbers;
};

/// All that a module uses. Its constants are all listed outside its functions.
struct Contents {
  explicit Contents(const Module &M);

  /// Of a global or a constant.
  uint32_t numberOf(Value V) const {
    if (V.is<ConstantId>())
      return NumGlobals + Constants[V.as<ConstantId>()];
    return V.is<VariableId>() ? V.index() : M.Variables.size() + V.index();
  }
  uint32_t countValues() const { return NumGlobals + Constants.size(); }

  const Module &M;
  uint32_t NumGlobals;
  Listing<TypeId> Types;
  Listing<ConstantId> Constants;
  Listing<MetadataId> Metadata;
  Listing<AttachmentKindId> Kinds;
  Listing<AttributeListId> AttributeLists;
  Listing<AttributeGroupId> AttributeGroups;
};

struct Writer : BitWriter, Contents {
  Writer(const Module &M, std::string &Out) : BitWriter(Out), Contents(M) {}

  void addType(TypeId T) { add(Types[T]); }
  /// An index plus one, with zero for none.
  template <Entity Of> void addOptional(Id<Of> I) {
    add(uint32_t(I.Index + 1));
  }
  void addOptional(AttributeListId List) {
    add(List ? AttributeLists[List] + 1 : 0);
  }
  void addOptional(MetadataId MD) { add(MD ? Metadata[MD] + 1 : 0); }

  /// A field for any type's number.
  Field anyType() const {
    unsigned Width = 1;
    while (uint64_t(Types.size()) >> Width)
      ++Width;
    return bits(Width);
  }
};

/// The numbers of one function's values and blocks.
struct Locals {
  Locals(const Contents &C, const Function &F);

  uint32_t numberOf(Value V) const {
    if (V.is<InstId>())
      return FirstResult + Results[V.as<InstId>()];
    return V.is<ArgumentId>() ? C.countValues() + V.index() : C.numberOf(V);
  }

  const Contents &C;
  const Function &F;
  uint32_t FirstResult;
  Listing<InstId> Results;
  Listing<BlockId> Blocks;
};

void writeAttributes(Writer &W);
void writeTypes(Writer &W);
BitWriter::Abbreviations getGlobalAbbreviations(const Writer &W);
void writeGlobals(Writer &W);
void writeConstants(Writer &W);
void writeMetadata(Writer &W);
BitWriter::Abbreviations getSymbolAbbreviations();
void writeSymbols(Writer &W);
void writeSymbols(Writer &W, const Locals &L);
BitWriter::Abbreviations getAttachmentAbbreviations();
void writeAttachments(Writer &W, const Function &F);
void writeUseOrders(Writer &W, const Locals &L);
BitWriter::Abbreviations getBodyAbbreviations(const Writer &W);
void writeBody(Writer &W, const Function &F);

} // namespace dxilgen::code

#endif
