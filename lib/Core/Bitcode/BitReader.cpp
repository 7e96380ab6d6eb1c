#include "BitReader.h"
#include "dxilgen/Core/Code/Entities.h"

namespace dxilgen::code {

constexpr unsigned MaxFieldWidth = 32;
constexpr size_t UsualAbbreviations = 8;

/// Literal fields take no bits, so without a limit a record of a few bits could
/// have any number of operands. Real files have fewer than two to a byte. Since
/// each entity takes an operand, the limit also keeps every index in range.
static uint64_t getBudget(size_t Size) {
  return std::min<uint64_t>(8 * uint64_t(Size) + 1024, Value::MaxIndex);
}

BitReader::BitReader(std::string_view Bytes, size_t Offset)
    : In{Bytes}, Offset(Offset), Budget(getBudget(Bytes.size())) {
  constexpr size_t UsualFields = 8 * UsualAbbreviations;
  AllFields.reserve(UsualFields);
}

static std::string describe(Block Kind) {
  static constexpr std::pair<Block, const char *> Names[] = {
      {Block::Info, "abbreviations"},
      {Block::Module, "module"},
      {Block::AttributeLists, "attributes"},
      {Block::AttributeGroups, "attribute groups"},
      {Block::Constants, "constants"},
      {Block::Function, "function"},
      {Block::Symbols, "symbols"},
      {Block::Metadata, "metadata"},
      {Block::Attachments, "attachments"},
      {Block::Types, "types"},
      {Block::UseOrders, "use orders"}};
  for (auto [Known, Name] : Names)
    if (Known == Kind)
      return std::string(Name) + " block";
  return "outside any block";
}

void BitReader::fail(std::string_view Cause) {
  if (failed())
    return;
  Problem = "byte " + std::to_string(Offset + Here.Bit / 8) + ", " +
            describe(Here.Kind);
  if (Here.Record)
    Problem += ", record " + std::to_string(Here.Record);
  Problem.append(": ").append(Cause);
}

void BitReader::refuse(const char *What, uint64_t Number) {
  fail(std::string("there is no ") + What + " " + std::to_string(Number));
}

bool BitReader::failToSpend() {
  fail("the records hold more operands than a file of this size may");
  return false;
}

uint64_t BitCursor::readEnd(std::string_view Bytes, uint64_t First) {
  uint64_t Word = 0;
  for (uint64_t I = First; I < Bytes.size(); ++I)
    Word |= uint64_t(uint8_t(Bytes[I])) << 8 * (I - First);
  return Word;
}

inline uint64_t *BitReader::extend(size_t Count) {
  constexpr size_t Spare = 64;
  NumOperands += Count;
  if (NumOperands > Operands.size())
    Operands.resize(NumOperands + Spare);
  return Operands.data() + NumOperands - Count;
}

void BitReader::readList(Field Element, uint64_t Count, uint64_t End) {
  const auto Width = unsigned(Element.Number);
  if (In.Position > End ||
      (Element.Is != Field::Literal && Count > End - In.Position))
    return fail("the record runs past the end of its block");
  if (!spend(Count))
    return;
  uint64_t *First = extend(Count);
  BitCursor Local = In;
  if (Element.Is == Field::VBR)
    std::generate_n(First, Count, [&] { return Local.readVBR(Width); });
  else if (Element.Is == Field::Fixed)
    std::generate_n(First, Count, [&] { return Local.readFixed(Width); });
  else if (Element.Is == Field::Char6)
    std::generate_n(First, Count, [&] { return Local.readChar6(); });
  else
    std::fill_n(First, Count, Element.Number);
  In = Local;
}

void BitReader::readRecord(Span<Field> Fields, uint64_t End) {
  if (!spend(Fields.size()))
    return;
  for (Field Form : Fields) {
    switch (Form.Is) {
    case Field::Literal:
      *extend(1) = Form.Number;
      break;
    case Field::Fixed:
      *extend(1) = In.readFixed(unsigned(Form.Number));
      break;
    case Field::VBR:
      *extend(1) = In.readVBR(unsigned(Form.Number));
      break;
    case Field::Char6:
      *extend(1) = uint8_t(In.readChar6());
      break;
    case Field::Array:
      return readList(Fields.back(), In.readVBR(6), End);
    case Field::Blob: {
      uint64_t Size = In.readVBR(6);
      In.alignToWord();
      readList({Field::Fixed, 8}, Size, End);
      return In.alignToWord();
    }
    }
  }
}

Range BitReader::readAbbreviation(uint64_t End) {
  const size_t First = AllFields.size();
  for (uint64_t Left = In.readVBR(5); Left && In.Position <= End && !failed();
       --Left) {
    if (In.readFixed(1)) {
      AllFields.push_back({Field::Literal, In.readVBR(8)});
      continue;
    }
    Field Form{Field::Form(In.readFixed(3))};
    bool HasWidth = Form.Is == Field::Fixed || Form.Is == Field::VBR;
    bool IsList = Form.Is == Field::Array || Form.Is == Field::Blob;
    if (HasWidth)
      Form.Number = In.readVBR(5);
    if (Form.Is == Field::Literal || Form.Is > Field::Blob)
      refuse("form of field", Form.Is);
    if (Form.Number > MaxFieldWidth ||
        (Form.Is == Field::VBR && Form.Number == 1))
      refuse("field of width", Form.Number);
    if (IsList &&
        (AllFields.size() == First || AllFields.back().Is == Field::Array ||
         Left != (Form.Is == Field::Array ? 2 : 1)))
      fail("an abbreviation can have an array or a blob only at its end");
    AllFields.push_back(HasWidth && !Form.Number ? Field{Field::Literal}
                                                 : Form);
  }
  if (AllFields.size() == First)
    fail("an abbreviation has no fields");
  return {uint32_t(First), uint32_t(AllFields.size() - First)};
}

BitReader::Extent BitReader::readBlockHeader(uint64_t End) {
  uint64_t Kind = In.readVBR(8), Width = In.readVBR(4);
  In.alignToWord();
  uint64_t Size = 32 * uint64_t(In.readFixed(32));
  if (Kind >= uint64_t(Block::File))
    refuse("kind of block", Kind);
  if (Width < OutermostWidth || Width > MaxFieldWidth)
    refuse("block whose entries have the width", Width);
  if (In.Position + Size > End)
    fail("a block of " + std::to_string(Size / 8) +
         " bytes does not fit here; is the file cut short?");
  return {Block(Kind), unsigned(Width), In.Position, In.Position + Size};
}

BitReader::Extent BitReader::findBlock(Block Kind) {
  if (!isBitcode(In.Bytes))
    fail("this is not LLVM bitcode");
  for (In.Position = 8 * BitcodeMagic.size(); !failed();) {
    Here.Bit = In.Position;
    if (In.readFixed(OutermostWidth) != EnterBlock)
      fail("expected the " + describe(Kind));
    Extent Found = readBlockHeader(8 * uint64_t(In.Bytes.size()));
    if (Found.Kind == Kind)
      return Found;
    In.Position = Found.End;
  }
  return {};
}

BitReader::Abbreviations &BitReader::getShared(uint64_t Kind) {
  return SharedAbbreviations[std::min<uint64_t>(
      uint32_t(Kind), SharedAbbreviations.size() - 1)];
}

BitReader::Scope BitReader::enter(Extent B) {
  In.Position = B.Start;
  return {B, &getShared(uint64_t(B.Kind)), {}};
}

Entry BitReader::advance(Scope &Inside, Extent &Inner) {
  const uint64_t End = Inside.Bounds.End;
  Here = {Inside.Bounds.Kind, 0, In.Position};
  uint32_t Next = In.readFixed(Inside.Bounds.Width);
  if (Next == EndBlock) {
    In.alignToWord();
    if (In.Position != End)
      fail("the block does not end where its header says");
  } else if (Next == EnterBlock) {
    Inner = readBlockHeader(End);
  } else if (Next == DefineAbbreviation) {
    Inside.Own.reserve(UsualAbbreviations);
    Inside.Own.push_back(readAbbreviation(End));
  } else {
    Here.Record = ++Inside.NumRecords;
    NumOperands = 0;
    NextOperand = 1;
    size_t Number = Next - FirstAbbreviation, NumShared = Inside.Shared->size();
    if (Next == PlainRecord) {
      spend(1);
      *extend(1) = In.readVBR(6);
      readList({Field::VBR, 6}, In.readVBR(6), End);
    } else if (Number < NumShared + Inside.Own.size()) {
      Range Fields = Number < NumShared ? (*Inside.Shared)[Number]
                                        : Inside.Own[Number - NumShared];
      readRecord({AllFields.data() + Fields.First, Fields.Count}, End);
    } else {
      refuse("abbreviation", Next);
    }
    Next = PlainRecord;
  }
  if (In.Position > End)
    fail("the record runs past the end of its block");
  if (In.HasOverflowed)
    fail("a number has more than 64 bits");
  return failed() ? EndBlock : Entry(Next);
}

void BitReader::readInfoBlock(Extent B) {
  Scope Inside = enter(B);
  Abbreviations *Chosen = nullptr;
  Extent Inner;
  for (Entry Next; (Next = advance(Inside, Inner)) != EndBlock;) {
    if (Next == EnterBlock) {
      In.Position = Inner.End;
    } else if (Next == PlainRecord) {
      if (Operands[0] == ChooseBlockCode)
        Chosen = &getShared(next());
    } else if (!Chosen) {
      fail("an abbreviation is for no block");
    } else {
      Chosen->reserve(UsualAbbreviations);
      Chosen->push_back(Inside.Own.back());
      Inside.Own.clear();
    }
  }
}

} // namespace dxilgen::code
