// Writes blocks and records.

#ifndef DXILGEN_LIB_CORE_BITCODE_BITWRITER_H
#define DXILGEN_LIB_CORE_BITCODE_BITWRITER_H

#include "Bitstream.h"
#include "dxilgen/Core/Code/Storage.h"
#include <map>
#include <string>

namespace dxilgen::code {

class BitWriter {
public:
  using Abbreviations = std::vector<Abbreviation>;

  /// Appends to \p Out, starting with the magic number. It is whole once every
  /// block has ended.
  explicit BitWriter(std::string &Out) : Out(Out) {
    End.Size = (Out += BitcodeMagic).size();
  }

  /// Gives abbreviations to every later block of a kind. It is called once.
  void writeInfoBlock(std::map<Block, Abbreviations> ByKind);

  /// A block can have twelve abbreviations, its own or else those of its kind.
  /// Each starts with a literal code.
  void enter(Block Kind, Abbreviations Own = {});
  void exit();

  /// Adds operands to the next record.
  void add(uint64_t Operand) { Operands.push_back(Operand); }
  void add(std::initializer_list<uint64_t> More) {
    Operands.insert(Operands.end(), More);
  }
  void addText(std::string_view Text) {
    for (char C : Text)
      add(uint8_t(C));
  }
  /// Writes the record with the first abbreviation that can hold it.
  void write(unsigned Code);

private:
  struct Scope {
    size_t Start;
    Abbreviations Own;
    const Abbreviations *Shared;
  };

  /// Puts bits into Out, which has room for them. A function works on a copy of
  /// it, which the compiler can keep in registers.
  struct Cursor {
    void writeFixed(uint32_t Number, unsigned Width);
    void writeVBR(uint64_t Number, unsigned Width);
    void writeField(Field Form, uint64_t Number);
    void alignToWord() { writeFixed(0, (32 - NumPending) % 32); }

    char *Bytes = nullptr;
    size_t Size = 0;
    /// The bits that do not yet fill a word.
    uint64_t Pending = 0;
    unsigned NumPending = 0;
  };

  /// Writes what kind of entry follows, and makes room for its numbers.
  Cursor start(uint32_t What, size_t NumNumbers);
  void define(const Abbreviation &Fields);
  bool fits(const Abbreviation &Fields) const;

  std::string &Out;
  Cursor End;
  std::vector<Scope> Open;
  std::map<Block, Abbreviations> SharedAbbreviations;
  std::vector<uint64_t> Operands;
};

// The fields of the abbreviations that the blocks' writers list.
constexpr Field AnyNumber{Field::VBR, 6}, ListOf{Field::Array},
    AnyByte{Field::Fixed, 8}, AsciiByte{Field::Fixed, 7},
    NameByte{Field::Char6};
constexpr Field literal(uint64_t Number) { return {Field::Literal, Number}; }
constexpr Field bits(unsigned Width) { return {Field::Fixed, Width}; }

} // namespace dxilgen::code

#endif
