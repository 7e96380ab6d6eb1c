#include "BitWriter.h"
#include <array>

namespace dxilgen::code {

constexpr unsigned EntryWidth = 4;

static std::array<char, 4> toBytes(uint32_t Word) {
  return {char(Word), char(Word >> 8), char(Word >> 16), char(Word >> 24)};
}

inline void BitWriter::writeFixed(uint32_t Number, unsigned Width) {
  Pending |= uint64_t(Number) << NumPending;
  NumPending += Width;
  if (NumPending < 32)
    return;
  Out.append(toBytes(uint32_t(Pending)).data(), 4);
  Pending >>= 32;
  NumPending -= 32;
}

inline void BitWriter::writeVBR(uint64_t Number, unsigned Width) {
  const uint32_t More = 1u << (Width - 1);
  for (; Number >= More; Number >>= Width - 1)
    writeFixed((Number & (More - 1)) | More, Width);
  writeFixed(uint32_t(Number), Width);
}

void BitWriter::writeEntry(uint32_t What) {
  writeFixed(What, Open.empty() ? OutermostWidth : EntryWidth);
}

void BitWriter::alignToWord() { writeFixed(0, (32 - NumPending) % 32); }

inline void BitWriter::writeField(Field Form, uint64_t Number) {
  if (Form.Is == Field::VBR)
    writeVBR(Number, unsigned(Form.Number));
  else if (Form.Is == Field::Fixed)
    writeFixed(uint32_t(Number), unsigned(Form.Number));
  else if (Form.Is == Field::Char6)
    writeFixed(uint32_t(Char6Alphabet.find(char(Number))), 6);
}

void BitWriter::define(const Abbreviation &Fields) {
  writeEntry(DefineAbbreviation);
  writeVBR(Fields.size(), 5);
  for (Field Form : Fields) {
    writeFixed(Form.Is == Field::Literal, 1);
    if (Form.Is == Field::Literal) {
      writeVBR(Form.Number, 8);
      continue;
    }
    writeFixed(Form.Is, 3);
    if (Form.Is == Field::Fixed || Form.Is == Field::VBR)
      writeVBR(Form.Number, 5);
  }
}

void BitWriter::enter(Block Kind, Abbreviations Own) {
  writeEntry(EnterBlock);
  writeVBR(uint32_t(Kind), 8);
  writeVBR(EntryWidth, 4);
  alignToWord();
  // The size is filled in at the end.
  writeFixed(0, 32);
  Open.push_back({Out.size(), std::move(Own), &SharedAbbreviations[Kind]});
  for (const Abbreviation &Fields : Open.back().Own)
    define(Fields);
}

void BitWriter::exit() {
  writeEntry(EndBlock);
  alignToWord();
  size_t Start = Open.back().Start;
  Out.replace(Start - 4, 4, toBytes(uint32_t((Out.size() - Start) / 4)).data(),
              4);
  Open.pop_back();
}

void BitWriter::writeInfoBlock(std::map<Block, Abbreviations> ByKind) {
  enter(Block::Info);
  for (auto &[Kind, All] : ByKind) {
    add(uint32_t(Kind));
    write(ChooseBlockCode);
    for (const Abbreviation &Fields : All)
      define(Fields);
    SharedAbbreviations[Kind] = std::move(All);
  }
  exit();
}

static bool canHold(Field Form, uint64_t Number) {
  switch (Form.Is) {
  case Field::Literal:
    return Number == Form.Number;
  case Field::Fixed:
    return !(Number >> Form.Number);
  case Field::Char6:
    return Number < 128 &&
           Char6Alphabet.find(char(Number)) != std::string_view::npos;
  default:
    return true;
  }
}

bool BitWriter::fits(const Abbreviation &Fields) const {
  size_t At = 0;
  for (Field Form : Span<Field>(Fields).dropFront()) {
    if (Form.Is == Field::Array)
      return Fields.back().Is == Field::VBR ||
             std::all_of(Operands.begin() + At, Operands.end(),
                         [&](uint64_t N) { return canHold(Fields.back(), N); });
    if (At == Operands.size() || !canHold(Form, Operands[At++]))
      return false;
  }
  return At == Operands.size();
}

void BitWriter::write(unsigned Code) {
  const Scope &Inside = Open.back();
  const Abbreviations &All = Inside.Own.empty() ? *Inside.Shared : Inside.Own;
  auto Found =
      std::find_if(All.begin(), All.end(), [&](const Abbreviation &Fields) {
        return Fields[0].Number == Code && fits(Fields);
      });
  static constexpr Field Plain[] = {AnyNumber, ListOf, AnyNumber};
  Span<Field> Fields = Found == All.end() ? Span<Field>(Plain) : *Found;
  writeEntry(Found == All.end()
                 ? PlainRecord
                 : FirstAbbreviation + uint32_t(Found - All.begin()));
  writeField(Fields[0], Code);

  size_t At = 0;
  for (; At + 1 != Fields.size() && Fields[At + 1].Is != Field::Array; ++At)
    writeField(Fields[At + 1], Operands[At]);
  if (At + 1 != Fields.size())
    writeVBR(Operands.size() - At, 6);
  for (uint64_t Number : Span<uint64_t>(Operands).dropFront(At))
    writeField(Fields.back(), Number);
  Operands.clear();
}

} // namespace dxilgen::code
