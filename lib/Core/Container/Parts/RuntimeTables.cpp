// A version, the offsets of the sections, and each after its type and size.

#include "RuntimeTables.h"

namespace dxilgen::code::parts {

using spec::valueOf;

uint32_t RuntimeTableWriter::add(Section Where, const std::string &Item,
                                 bool Reuses) {
  Contents &C = Sections[Where];
  uint32_t Offset = C.Data.size();
  if (Reuses)
    if (auto [Known, IsNew] = C.Known.try_emplace(Item, Offset); !IsNew)
      return Known->second;
  C.Data.append(Item);
  return Offset;
}

uint32_t RuntimeTableWriter::string(std::string_view Text) {
  std::string Item(Text.begin(), Text.end());
  Item.push_back(0);
  return add(Section::StringBuffer, Item);
}

uint32_t RuntimeTableWriter::array(Span<uint32_t> Items) {
  std::string Item;
  appendWord(Item, Items.size());
  appendWords(Item, Items);
  return add(Section::IndexArrays, Item) / sizeof(uint32_t);
}

uint32_t RuntimeTableWriter::bytes(Span<uint8_t> Bytes) {
  return add(Section::RawBytes, std::string(Bytes.begin(), Bytes.end()));
}

uint32_t RuntimeTableWriter::record(Section Table, Span<uint32_t> Fields) {
  std::string Item;
  appendWords(Item, Fields);
  Sections[Table].RecordSize = Item.size();
  return add(Table, Item, SharesRecords) / Item.size();
}

Result<std::string> RuntimeTableWriter::finish() {
  for (auto &[Name, Offset] : Sections[Section::StringBuffer].Known)
    if (Fault E = checkNameSize(takeUntil(Name, '\0')))
      return E;
  // The others follow by their numbers.
  std::vector<Section> Order{
      Section::StringBuffer,  Section::ResourceTable,
      Section::FunctionTable, Section::IndexArrays,
      Section::RawBytes,      Section::SubobjectTable,
      Section::NodeIDTable,   Section::NodeShaderFuncAttribTable};
  for (auto &[Each, Held] : Sections)
    if (!contains(Order, Each))
      Order.push_back(Each);
  std::erase_if(Order,
                [&](Section Each) { return Sections[Each].Data.empty(); });

  std::string Out, Body;
  appendWords(Out, {valueOf(spec::RuntimeDataVersion::RDAT_Version_10),
                    uint32_t(Order.size())});
  uint32_t Start = Out.size() + Order.size() * sizeof(uint32_t);
  for (Section Each : Order) {
    const Contents &C = Sections[Each];
    std::string Data;
    if (C.RecordSize)
      appendWords(Data, {uint32_t(C.Data.size() / C.RecordSize), C.RecordSize});
    Data.append(C.Data);
    padToWords(Data);
    appendWord(Out, Start + Body.size());
    appendWords(Body, {valueOf(Each), uint32_t(Data.size())});
    Body.append(Data);
  }
  Out.append(Body);
  return Out;
}

RuntimeTableReader::RuntimeTableReader(std::string_view Part) : In(Part) {
  if (uint32_t Version = In.word();
      Version < valueOf(spec::RuntimeDataVersion::RDAT_Version_10))
    In.fail("has the unknown version {0}", Version);
  for (uint32_t Offset : In.array<Word>(In.word())) {
    In.seek(Offset);
    uint32_t Type = In.word();
    if (!Sections.try_emplace(Section(Type), In.bytes(In.word())).second)
      In.fail("has two sections of type {0}", Type);
  }
}

std::string_view RuntimeTableReader::string(uint32_t Offset) {
  return In.string(Sections[Section::StringBuffer], Offset);
}

Span<Word> RuntimeTableReader::array(uint32_t Offset) {
  if (Offset == NoReference)
    return {};
  In.restart(Sections[Section::IndexArrays]);
  In.seek(sizeof(uint32_t) * uint64_t(Offset));
  Span<Word> Items = In.array<Word>(In.word());
  return In.spend(Items.size() * sizeof(Word)) ? Items : Span<Word>();
}

std::string_view RuntimeTableReader::bytes(uint32_t Offset, uint32_t Size) {
  In.restart(Sections[Section::RawBytes]);
  In.seek(Offset);
  In.spend(Size);
  return In.bytes(Size);
}

std::vector<Span<Word>> RuntimeTableReader::records(Section Table,
                                                    uint32_t NumFields) {
  if (Sections[Table].empty())
    return {};
  In.restart(Sections[Table]);
  uint32_t Count = In.word(), Size = In.word();
  if (Size % sizeof(uint32_t) || Size / sizeof(uint32_t) < NumFields)
    In.fail("has records of {0} bytes in its {1}", Size, spec::getName(Table));
  std::vector<Span<Word>> Records;
  while (Count--) {
    Span<Word> Record = In.array<Word>(Size / sizeof(uint32_t));
    if (Record.empty())
      break;
    Records.push_back(Record);
  }
  return Records;
}

} // namespace dxilgen::code::parts
