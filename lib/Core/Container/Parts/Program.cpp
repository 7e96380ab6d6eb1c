// The header that comes before bitcode in a part, and the HASH part.

#include "Container/Digest.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Table/Facts.h"

namespace dxilgen::code {

using std::to_string;

// The header's fields, by their offsets. The first word has the model's minor
// and major versions in four bits each, and the stage in its upper half.
constexpr size_t NumWordsAt = 4, MagicAt = 8, DXILVersionAt = 12,
                 BitcodeOffsetAt = 16, BitcodeSizeAt = 20,
                 ProgramHeaderSize = 24;
static_assert(spec::LastShaderModel.Minor < 16);

Result<Program> readProgram(Part Source) {
  std::string_view Bytes = Source.Data;
  auto Refuse = [&](const std::string &Cause) {
    return damaged("its " + std::string(Source.Name) + " part has " + Cause);
  };
  if (Bytes.size() < ProgramHeaderSize ||
      Bytes.substr(MagicAt, 4) != spec::DXILPart)
    return Refuse("no program header");
  uint64_t Size = 4 * uint64_t(readWord(Bytes, NumWordsAt));
  if (Size > Bytes.size())
    return Refuse(to_string(Bytes.size()) + " bytes, but a program of " +
                  to_string(Size));
  uint64_t Start = MagicAt + uint64_t(readWord(Bytes, BitcodeOffsetAt));
  uint32_t BitcodeSize = readWord(Bytes, BitcodeSizeAt),
           First = readWord(Bytes, 0);
  if (Start < ProgramHeaderSize || Start + BitcodeSize > Size)
    return Refuse("its bitcode outside its program");
  std::string_view Bitcode = Bytes.substr(Start, BitcodeSize);
  if (!isBitcode(Bitcode))
    return Refuse("a program that is not LLVM bitcode");
  if (First >> 16 >= NumShaderStages)
    return Refuse("the unknown shader kind " + to_string(First >> 16));
  return Program{{uint8_t(First >> 4 & 15), uint8_t(First & 15)},
                 ShaderStage(First >> 16),
                 uint8_t(Bytes[DXILVersionAt + 1]),
                 uint8_t(Bytes[DXILVersionAt]),
                 Bitcode};
}

std::string writeProgram(const Program &Contents) {
  size_t NumWords = (ProgramHeaderSize + Contents.Bitcode.size() + 3) / 4;
  std::string Out;
  Out.reserve(4 * NumWords);
  appendWord(Out, uint32_t(Contents.Stage) << 16 | Contents.Model.Major << 4 |
                      Contents.Model.Minor);
  appendWord(Out, NumWords);
  Out += spec::DXILPart;
  appendWord(Out, Contents.MajorVersion << 8 | Contents.MinorVersion);
  appendWord(Out, ProgramHeaderSize - MagicAt);
  appendWord(Out, Contents.Bitcode.size());
  Out += Contents.Bitcode;
  Out.resize(4 * NumWords);
  return Out;
}

// HASH has a word that is set if the hash includes the source, and then an MD5.

std::string writeShaderHash(std::string_view Bitcode) {
  return std::string(4, 0) + computeMD5(Bitcode);
}

bool isHashOfSource(std::string_view HashPart) {
  return HashPart.size() >= 4 && readWord(HashPart, 0);
}

Fault checkShaderHash(Span<Part> Parts) {
  constexpr size_t Size = 4 + DigestSize;
  std::optional<std::string_view> Hash = findPart(Parts, spec::ShaderHashPart),
                                  Code = findPart(Parts, spec::DXILPart);
  if (Hash && Hash->size() != Size)
    return damaged("its HASH part has " + to_string(Hash->size()) +
                   " bytes, not " + to_string(Size));
  if (!Hash || !Code || isHashOfSource(*Hash))
    return std::nullopt;
  Result<Program> Found = readProgram({spec::DXILPart, *Code});
  if (!Found)
    return Found.failure();
  if (*Hash != writeShaderHash(Found->Bitcode))
    return damaged("its HASH part does not match its bitcode");
  return std::nullopt;
}

} // namespace dxilgen::code
