// DXIL and STAT: a header and bitcode. STAT has the module without its code,
// but with the names and annotations that DXIL leaves out.

#include "Bitcode/Internal.h"
#include "Parts.h"

using namespace llvm;

namespace dxilgen::container {
namespace {

struct ProgramHeader {
  /// The major version is in the upper four bits.
  uint8_t Model, Unused;
  ulittle16_t Stage;
  ulittle32_t SizeInWords;
  char Magic[4];
  uint8_t DXILMinor, DXILMajor, Padding[2];
  /// The offset counts from Magic.
  ulittle32_t BitcodeOffset, BitcodeSize;
};
static_assert(spec::LastShaderModel.Minor < 16, "the header has four bits");

} // namespace

Expected<Buffer> writeProgram(const Module &M, const ModuleInfo &Info,
                              bool WithCode) {
  BitcodeContents Wanted{{}, WithCode};
  for (const NamedMDNode &Named : M.named_metadata())
    if (isForBitcode(Named.getName()) && !isDescribed(Named.getName()))
      Wanted.Metadata.push_back(getNodes(Named));
  append_range(Wanted.Metadata, describeModule(M.getContext(), Info));

  Buffer Out(sizeof(ProgramHeader));
  if (Error E = writeBitcode(M, Info.Target.Native16Bit, Wanted, Out))
    return E;
  ProgramHeader Header{};
  Header.Model = Info.Target.Model.Major << 4 | Info.Target.Model.Minor;
  Header.Stage = uint16_t(Info.Target.Stage);
  Header.SizeInWords = Out.size() / 4;
  memcpy(Header.Magic, spec::DXILPart, 4);
  Header.DXILMinor = *Info.Version.getMinor();
  Header.DXILMajor = Info.Version.getMajor();
  Header.BitcodeOffset = sizeof Header - offsetof(ProgramHeader, Magic);
  Header.BitcodeSize = Out.size() - sizeof Header;
  memcpy(Out.data(), &Header, sizeof Header);
  return Out;
}

Expected<Program> readProgram(StringRef Part) {
  const auto *Header = at<ProgramHeader>(Part);
  if (!Header || StringRef(Header->Magic, 4) != spec::DXILPart)
    return createStringError("has no program header");
  uint64_t Size = 4 * uint64_t(Header->SizeInWords);
  if (Size > Part.size())
    return createStringError("has " + Twine(Part.size()) +
                             " bytes, but a program of " + Twine(Size));
  uint64_t Start =
      offsetof(ProgramHeader, Magic) + uint64_t(Header->BitcodeOffset);
  if (Start < sizeof *Header || Start + Header->BitcodeSize > Size)
    return createStringError("has its bitcode outside its program");
  StringRef Bitcode = Part.substr(Start, Header->BitcodeSize);
  if (!Bitcode.starts_with("BC\xC0\xDE"))
    return createStringError("has a program that is not LLVM bitcode");
  if (Header->Stage >= NumShaderStages)
    return createStringError("has the unknown shader kind " +
                             Twine(uint16_t(Header->Stage)));
  return Program{{uint8_t(Header->Model >> 4), uint8_t(Header->Model & 0xF)},
                 ShaderStage(uint16_t(Header->Stage)),
                 VersionTuple(Header->DXILMajor, Header->DXILMinor),
                 Bitcode};
}

} // namespace dxilgen::container
