// The layer under bitcode: nested blocks of records, each a code and a list of
// numbers. An abbreviation says how many bits each number takes.

#ifndef DXILGEN_LIB_CORE_BITCODE_BITSTREAM_H
#define DXILGEN_LIB_CORE_BITCODE_BITSTREAM_H

#include "dxilgen/Core/Bitcode/Bitcode.h"

namespace dxilgen::code {

enum class Block : uint32_t {
  Info = 0,
  Module = 8,
  AttributeLists = 9,
  AttributeGroups = 10,
  Constants = 11,
  Function = 12,
  Symbols = 14,
  Metadata = 15,
  Attachments = 16,
  Types = 17,
  UseOrders = 18,
  /// What holds the outermost blocks.
  File = UINT32_MAX,
};

/// What comes next in a block.
enum Entry : uint32_t {
  EndBlock,
  EnterBlock,
  DefineAbbreviation,
  PlainRecord,
  FirstAbbreviation
};

/// The record of the Info block that says whose abbreviations follow.
constexpr unsigned ChooseBlockCode = 1;
/// The record that makes metadata of a value, in a module or in a function.
constexpr unsigned MetadataValueCode = 2;
constexpr unsigned OutermostWidth = 2;

struct Field {
  /// An Array's elements have the form of the next field, which is the last.
  enum Form : uint8_t { Literal, Fixed, VBR, Array, Char6, Blob };

  Form Is;
  /// A literal's value, or a width.
  uint64_t Number = 0;
};

/// Its first field is for the record's code.
using Abbreviation = std::vector<Field>;

constexpr std::string_view Char6Alphabet =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Moves the sign to the lowest bit, so that small numbers stay short.
constexpr uint64_t foldSign(int64_t N) {
  return N >= 0 ? uint64_t(N) << 1 : (0 - uint64_t(N)) << 1 | 1;
}
constexpr int64_t unfoldSign(uint64_t N) {
  return N == 1 ? INT64_MIN : N & 1 ? -int64_t(N >> 1) : int64_t(N >> 1);
}

} // namespace dxilgen::code

#endif
