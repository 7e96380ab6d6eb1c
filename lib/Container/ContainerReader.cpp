#include "Format.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::container;

/// Null if \p Bytes ends too soon.
template <typename T> static const T *at(StringRef Bytes, uint64_t Offset = 0) {
  static_assert(alignof(T) == 1);
  return Offset + sizeof(T) <= Bytes.size()
             ? reinterpret_cast<const T *>(Bytes.data() + Offset)
             : nullptr;
}

template <typename... Values>
static Error damaged(const char *Format, const Values &...Arguments) {
  return diagnose(DiagID::Damaged,
                  "damaged container: " + formatv(Format, Arguments...));
}

static std::string printable(StringRef Name) {
  std::string Text;
  raw_string_ostream OS(Text);
  printEscapedString(Name, OS);
  return Text;
}

std::optional<StringRef> ContainerView::findPart(StringRef Name) const {
  for (const Part &P : Parts)
    if (P.Name == Name)
      return P.Data;
  return std::nullopt;
}

static Error readParts(StringRef Bytes, uint32_t Count, ContainerView &View) {
  uint64_t TableEnd = sizeof(FileHeader) + 4 * uint64_t(Count);
  if (TableEnd > Bytes.size())
    return damaged("its table of {0} parts runs past its end", Count);
  StringSet<> Names;
  for (uint32_t I = 0; I != Count; ++I) {
    uint64_t Offset = *at<ulittle32_t>(Bytes, sizeof(FileHeader) + 4 * I);
    const auto *Header = at<PartHeader>(Bytes, Offset);
    if (Offset < TableEnd || !Header)
      return damaged("part {0} cannot start at byte {1}", I, Offset);
    StringRef Name(Header->Name, 4);
    StringRef Data = Bytes.substr(Offset + sizeof *Header, Header->Size);
    if (Data.size() != Header->Size)
      return damaged("part {0} runs past its end", printable(Name));
    if (!Names.insert(Name).second)
      return damaged("it has two {0} parts", printable(Name));
    View.Parts.push_back({Name, Data});
  }

  auto InFile = View.Parts;
  llvm::sort(InFile, [](const auto &A, const auto &B) {
    return A.Name.data() < B.Name.data();
  });
  for (size_t I = 1; I < InFile.size(); ++I)
    if (InFile[I].Name.data() < InFile[I - 1].Data.end())
      return damaged("parts {0} and {1} overlap", printable(InFile[I - 1].Name),
                     printable(InFile[I].Name));
  return Error::success();
}

static Error readProgram(ContainerView &View) {
  std::optional<StringRef> Part = View.findPart(spec::DXILPart);
  // A container of debug information has the program under another name.
  if (!Part)
    Part = View.findPart(spec::ShaderDebugInfoDXILPart);
  if (!Part)
    return diagnose(
        DiagID::FileKind,
        View.findPart("SHEX") || View.findPart("SHDR")
            ? "this seems to be a shader of model 5.1 or earlier, not DXIL; "
              "compile it for model 6.0 or later"
        : View.findPart(spec::RootSignaturePart) && View.Parts.size() == 1
            ? "this container holds only a root signature, and no shader"
            : "this container has no DXIL part");

  const auto *Header = at<ProgramHeader>(*Part);
  if (!Header || StringRef(Header->Magic, 4) != spec::DXILPart)
    return damaged("its DXIL part has no program header");
  uint64_t Size = 4 * uint64_t(Header->SizeInWords);
  if (Size > Part->size())
    return damaged("its program of {0} bytes is in a part of {1}", Size,
                   Part->size());
  uint64_t Start =
      offsetof(ProgramHeader, Magic) + uint64_t(Header->BitcodeOffset);
  if (Start < sizeof *Header || Start + Header->BitcodeSize > Size)
    return damaged("its bitcode lies outside its program");
  View.Bitcode = Part->substr(Start, Header->BitcodeSize);
  if (!View.Bitcode.starts_with("BC\xC0\xDE"))
    return damaged("its program is not LLVM bitcode");
  if (Header->Stage > uint16_t(ShaderStage::Node))
    return damaged("its shader kind {0} is unknown", uint16_t(Header->Stage));
  View.Model = {uint8_t(Header->Model >> 4), uint8_t(Header->Model & 0xF)};
  View.Stage = ShaderStage(uint16_t(Header->Stage));
  View.DXILVersion = VersionTuple(Header->DXILMajor, Header->DXILMinor);
  return Error::success();
}

static Error checkHashes(StringRef Bytes, const ContainerView &View) {
  if (std::optional<StringRef> Part = View.findPart(spec::ShaderHashPart)) {
    const auto *Stored = at<ShaderHash>(*Part);
    if (!Stored->IncludesSource && View.findPart(spec::DXILPart) &&
        Stored->Hash != Digest(MD5::hash(arrayRefFromStringRef(View.Bitcode))))
      return damaged("its HASH part does not match its bitcode");
  }
  const Digest &Stored = at<FileHeader>(Bytes)->Hash;
  for (Sentinel Kind :
       {Sentinel::Unsigned, Sentinel::Bypass, Sentinel::PreviewBypass})
    if (Stored == sentinelDigest(Kind))
      return Error::success();
  for (HashKind Kind : {HashKind::Retail, HashKind::Debug})
    if (Stored == hashContainer(Bytes, Kind))
      return Error::success();
  return damaged("the digest in its header does not match its contents");
}

Expected<ContainerView> dxilgen::readContainer(StringRef Bytes) {
  if (!Bytes.starts_with(spec::ContainerPart))
    return diagnose(DiagID::FileKind,
                    "not a container: it does not start with DXBC");
  const auto *Header = at<FileHeader>(Bytes);
  if (!Header)
    return diagnose(DiagID::Damaged,
                    "truncated container: it ends within its header");
  if (Header->Size > Bytes.size())
    return diagnose(DiagID::Damaged,
                    formatv("truncated container: it has {0} of its {1} bytes",
                            Bytes.size(), uint32_t(Header->Size)));
  if (Header->Size < Bytes.size())
    return damaged("its header says {0} bytes, but it has {1}",
                   uint32_t(Header->Size), Bytes.size());
  if (Header->Major != 1)
    return damaged("its format version is {0}.{1}, not 1.0",
                   uint16_t(Header->Major), uint16_t(Header->Minor));

  ContainerView View;
  if (Error E = readParts(Bytes, Header->NumParts, View))
    return E;
  if (Error E = readProgram(View))
    return E;
  for (auto [Name, Size] :
       {std::pair(spec::FeatureInfoPart, sizeof(uint64_t)),
        std::pair(spec::ShaderHashPart, sizeof(ShaderHash))})
    if (auto Part = View.findPart(Name); Part && Part->size() != Size)
      return damaged("its {0} part has {1} bytes, not {2}", Name, Part->size(),
                     Size);
  if (Error E = checkHashes(Bytes, View))
    return E;
  return View;
}
