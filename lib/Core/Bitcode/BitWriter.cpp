#include "BitWriter.h"

namespace dxilgen::code {

constexpr unsigned EntryWidth = 4;

static void putWord(char *At, uint32_t Word) {
  for (unsigned I = 0; I != 4; ++I)
    At[I] = char(Word >> 8 * I);
}

inline void BitWriter::Cursor::writeFixed(uint32_t Number, unsigned Width) {
  Pending |= uint64_t(Number) << NumPending;
  NumPending += Width;
  if (NumPending < 32)
    return;
  putWord(Bytes + Size, uint32_t(Pending));
  Size += 4;
  Pending >>= 32;
  NumPending -= 32;
}

inline void BitWriter::Cursor::writeVBR(uint64_t Number, unsigned Width) {
  const uint32_t More = 1u << (Width - 1);
  for (; Number >= More; Number >>= Width - 1)
    writeFixed((Number & (More - 1)) | More, Width);
  writeFixed(uint32_t(Number), Width);
}

inline void BitWriter::Cursor::writeField(Field Form, uint64_t Number) {
  if (Form.Is == Field::VBR)
    writeVBR(Number, unsigned(Form.Number));
  else if (Form.Is == Field::Fixed)
    writeFixed(uint32_t(Number), unsigned(Form.Number));
  else if (Form.Is == Field::Char6)
    writeFixed(uint32_t(Char6Alphabet.find(char(Number))), 6);
}

inline BitWriter::Cursor BitWriter::start(uint32_t What, size_t NumNumbers) {
  // 64 bits take 128 in the narrowest pieces.
  constexpr size_t MostBytes = 16, Spare = 4096;
  size_t Needed = End.Size + MostBytes * (NumNumbers + 1);
  if (Needed > Out.size())
    Out.resize(Needed + Spare);
  Cursor At = End;
  At.Bytes = Out.data();
  At.writeFixed(What, Open.empty() ? OutermostWidth : EntryWidth);
  return At;
}

void BitWriter::define(const Abbreviation &Fields) {
  Cursor At = start(DefineAbbreviation, 1 + Fields.size());
  At.writeVBR(Fields.size(), 5);
  for (Field Form : Fields) {
    At.writeFixed(Form.Is == Field::Literal, 1);
    if (Form.Is == Field::Literal) {
      At.writeVBR(Form.Number, 8);
      continue;
    }
    At.writeFixed(Form.Is, 3);
    if (Form.Is == Field::Fixed || Form.Is == Field::VBR)
      At.writeVBR(Form.Number, 5);
  }
  End = At;
}

void BitWriter::enter(Block Kind, Abbreviations Own) {
  End = start(EnterBlock, 3);
  End.writeVBR(uint32_t(Kind), 8);
  End.writeVBR(EntryWidth, 4);
  End.alignToWord();
  // The size is filled in at the end.
  End.writeFixed(0, 32);
  Open.push_back({End.Size, std::move(Own), &SharedAbbreviations[Kind]});
  for (const Abbreviation &Fields : Open.back().Own)
    define(Fields);
}

void BitWriter::exit() {
  End = start(EndBlock, 0);
  End.alignToWord();
  size_t Start = Open.back().Start;
  putWord(&Out[Start - 4], uint32_t((End.Size - Start) / 4));
  Open.pop_back();
  if (Open.empty())
    Out.resize(End.Size);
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
  const bool IsPlain = Found == All.end();
  Cursor At = start(IsPlain ? PlainRecord
                            : FirstAbbreviation + uint32_t(Found - All.begin()),
                    2 + Operands.size());
  Span<uint64_t> Rest = Operands;
  Field Element = IsPlain ? AnyNumber : Found->back();
  bool HasList = IsPlain;
  if (IsPlain)
    At.writeVBR(Code, 6);
  for (size_t I = 1; !HasList && I != Found->size(); ++I) {
    HasList = (*Found)[I].Is == Field::Array;
    if (!HasList) {
      At.writeField((*Found)[I], Rest[0]);
      Rest = Rest.dropFront();
    }
  }
  if (HasList)
    At.writeVBR(Rest.size(), 6);
  // Nearly all operands are of this form, whose width is then a constant.
  if (Element.Is == AnyNumber.Is && Element.Number == AnyNumber.Number)
    for (uint64_t Number : Rest)
      At.writeVBR(Number, AnyNumber.Number);
  else
    for (uint64_t Number : Rest)
      At.writeField(Element, Number);
  End = At;
  Operands.clear();
}

} // namespace dxilgen::code
