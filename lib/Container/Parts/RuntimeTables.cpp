// A version, the offsets of the sections, and each after its type and size.

#include "RuntimeTables.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen::container {

using spec::valueOf;

uint32_t RuntimeTableWriter::add(Section Where, const Buffer &Item,
                                 bool Share) {
  Contents &C = Sections[Where];
  uint32_t Offset = C.Data.size();
  if (Share)
    if (auto [Known, IsNew] = C.Known.try_emplace(toStringRef(Item), Offset);
        !IsNew)
      return Known->second;
  C.Data.append(Item);
  return Offset;
}

uint32_t RuntimeTableWriter::string(StringRef Text) {
  Buffer Item(Text.begin(), Text.end());
  Item.push_back(0);
  return add(Section::StringBuffer, Item);
}

uint32_t RuntimeTableWriter::array(ArrayRef<uint32_t> Items) {
  Buffer Item;
  appendWords(Item, Items.size());
  appendWords(Item, Items);
  return add(Section::IndexArrays, Item) / sizeof(uint32_t);
}

uint32_t RuntimeTableWriter::bytes(ArrayRef<uint8_t> Bytes) {
  return add(Section::RawBytes, Buffer(Bytes.begin(), Bytes.end()));
}

uint32_t RuntimeTableWriter::record(Section Table, ArrayRef<uint32_t> Fields) {
  Buffer Item;
  appendWords(Item, Fields);
  Sections[Table].RecordSize = Item.size();
  return add(Table, Item, SharesRecords) / Item.size();
}

Expected<Buffer> RuntimeTableWriter::finish() {
  for (StringRef Name :
       split(toStringRef(Sections[Section::StringBuffer].Data), '\0'))
    if (Error E = checkNameSize(Name))
      return E;
  // The others follow by their numbers.
  SmallVector<Section> Order{
      Section::StringBuffer,  Section::ResourceTable,
      Section::FunctionTable, Section::IndexArrays,
      Section::RawBytes,      Section::SubobjectTable,
      Section::NodeIDTable,   Section::NodeShaderFuncAttribTable};
  for (Section Each : make_first_range(Sections))
    if (!is_contained(Order, Each))
      Order.push_back(Each);
  erase_if(Order, [&](Section Each) { return Sections[Each].Data.empty(); });

  Buffer Out, Body;
  appendWords(Out, {valueOf(spec::RuntimeDataVersion::RDAT_Version_10),
                    uint32_t(Order.size())});
  uint32_t Start = Out.size() + Order.size() * sizeof(uint32_t);
  for (Section Each : Order) {
    const Contents &C = Sections[Each];
    Buffer Data;
    if (C.RecordSize)
      appendWords(Data, {uint32_t(C.Data.size() / C.RecordSize), C.RecordSize});
    Data.append(C.Data);
    padToWords(Data);
    appendWords(Out, Start + Body.size());
    appendWords(Body, {valueOf(Each), uint32_t(Data.size())});
    Body.append(Data);
  }
  Out.append(Body);
  return Out;
}

RuntimeTableReader::RuntimeTableReader(StringRef Part) : In(Part) {
  if (uint32_t Version = In.word();
      Version < valueOf(spec::RuntimeDataVersion::RDAT_Version_10))
    In.fail("has the unknown version " + Twine(Version));
  for (uint32_t Offset : In.array<ulittle32_t>(In.word())) {
    In.seek(Offset);
    uint32_t Type = In.word();
    if (!Sections.try_emplace(Section(Type), In.bytes(In.word())).second)
      In.fail("has two sections of type " + Twine(Type));
  }
}

StringRef RuntimeTableReader::string(uint32_t Offset) {
  return In.string(Sections[Section::StringBuffer], Offset);
}

ArrayRef<ulittle32_t> RuntimeTableReader::array(uint32_t Offset) {
  if (Offset == NoReference)
    return {};
  In.restart(Sections[Section::IndexArrays]);
  In.seek(sizeof(uint32_t) * uint64_t(Offset));
  return In.array<ulittle32_t>(In.word());
}

StringRef RuntimeTableReader::bytes(uint32_t Offset, uint32_t Size) {
  In.restart(Sections[Section::RawBytes]);
  In.seek(Offset);
  return In.bytes(Size);
}

std::vector<ArrayRef<ulittle32_t>>
RuntimeTableReader::records(Section Table, uint32_t NumFields) {
  if (Sections[Table].empty())
    return {};
  In.restart(Sections[Table]);
  uint32_t Count = In.word(), Size = In.word();
  if (Size % sizeof(uint32_t) || Size / sizeof(uint32_t) < NumFields)
    In.fail("has records of " + Twine(Size) + " bytes in its " +
            spec::getName(Table));
  std::vector<ArrayRef<ulittle32_t>> Records;
  while (Count--) {
    ArrayRef<ulittle32_t> Record =
        In.array<ulittle32_t>(Size / sizeof(uint32_t));
    if (Record.empty())
      break;
    Records.push_back(Record);
  }
  return Records;
}

} // namespace dxilgen::container
