// A container's header, and its table of parts.

#include "Digest.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Table/Facts.h"
#include <set>

namespace dxilgen::code {

using std::to_string;

// The header's fields, by their offsets. An offset for each part follows.
constexpr size_t DigestAt = 4, VersionAt = 20, SizeAt = 24, CountAt = 28,
                 HeaderSize = 32;
/// A name and a size.
constexpr size_t PartHeaderSize = 8;

static Fault checkHeader(std::string_view Bytes) {
  if (Bytes.substr(0, DigestAt) != spec::ContainerPart)
    return Failure{DiagID::FileKind,
                   "not a container: it does not start with DXBC"};
  if (Bytes.size() < HeaderSize)
    return Failure{DiagID::Damaged,
                   "truncated container: it ends within its header"};
  uint32_t Size = readWord(Bytes, SizeAt), Version = readWord(Bytes, VersionAt);
  if (Size > Bytes.size())
    return Failure{DiagID::Damaged, "truncated container: it has " +
                                        to_string(Bytes.size()) + " of its " +
                                        to_string(Size) + " bytes"};
  if (Size < Bytes.size())
    return damaged("its header says " + to_string(Size) +
                   " bytes, but it has " + to_string(Bytes.size()));
  if ((Version & 0xFFFF) != 1)
    return damaged("its format version is " + to_string(Version & 0xFFFF) +
                   "." + to_string(Version >> 16) + ", not 1.0");
  return std::nullopt;
}

static Fault checkApart(std::vector<Part> Parts) {
  std::sort(Parts.begin(), Parts.end(),
            [](Part A, Part B) { return A.Name.data() < B.Name.data(); });
  for (size_t I = 1; I < Parts.size(); ++I)
    if (Parts[I].Name.data() <
        Parts[I - 1].Data.data() + Parts[I - 1].Data.size())
      return damaged("parts " + escape(Parts[I - 1].Name) + " and " +
                     escape(Parts[I].Name) + " overlap");
  return std::nullopt;
}

std::string_view trimContainer(std::string_view Bytes) {
  bool HasSize = Bytes.starts_with(spec::ContainerPart) &&
                 Bytes.size() >= HeaderSize &&
                 readWord(Bytes, SizeAt) >= HeaderSize;
  return HasSize ? Bytes.substr(0, readWord(Bytes, SizeAt)) : Bytes;
}

static size_t getEnd(std::string_view Bytes, Part Last) {
  return Last.Data.data() + Last.Data.size() - Bytes.data();
}

Result<std::vector<Part>> splitContainer(std::string_view Bytes) {
  const bool IsBare = isBareParts(Bytes);
  if (Fault E = IsBare ? Fault() : checkHeader(Bytes))
    return E;
  uint32_t Count = IsBare ? 0 : readWord(Bytes, CountAt);
  uint64_t TableEnd = IsBare ? 0 : HeaderSize + 4 * uint64_t(Count);
  if (TableEnd > Bytes.size())
    return damaged("its table of " + to_string(Count) +
                   " parts runs past its end");

  std::vector<Part> Parts;
  std::set<std::string_view> Names;
  for (size_t I = 0, End = 0; IsBare ? End != Bytes.size() : I != Count; ++I) {
    uint64_t Start = IsBare ? End : readWord(Bytes, HeaderSize + 4 * I);
    if (Start < TableEnd || Start + PartHeaderSize > Bytes.size())
      return damaged("part " + to_string(I) + " cannot start at byte " +
                     to_string(Start));
    uint32_t Size = readWord(Bytes, Start + 4);
    Part Found{Bytes.substr(Start, 4),
               Bytes.substr(Start + PartHeaderSize, Size)};
    if (Found.Data.size() != Size)
      return damaged("part " + escape(Found.Name) + " runs past its end");
    if (!Names.insert(Found.Name).second)
      return damaged("it has two " + escape(Found.Name) + " parts")
          .breaking(spec::RuleID::ContainerPartRepeated);
    Parts.push_back(Found);
    End = getEnd(Bytes, Found);
  }
  if (Fault E = checkApart(Parts))
    return E;
  return Parts;
}

Fault checkIsDense(std::string_view Bytes, Span<Part> Parts) {
  size_t End = isBareParts(Bytes) ? 0 : HeaderSize + 4 * Parts.size();
  for (Part Each : Parts) {
    if (size_t Start = Each.Name.data() - Bytes.data(); Start != End)
      return damaged(format("part {0} starts at byte {1}, but must follow what "
                            "comes before it in the table, at {2}",
                            escape(Each.Name), Start, End));
    End = getEnd(Bytes, Each);
  }
  if (End != Bytes.size())
    return damaged(
        format("{0} bytes follow its last part", Bytes.size() - End));
  return {};
}

Result<std::string> joinContainer(Span<Part> Parts, DigestKind Digest) {
  std::string Table;
  uint64_t Size = HeaderSize + 4 * uint64_t(Parts.size());
  for (Part Each : Parts) {
    appendWord(Table, Size);
    Size += PartHeaderSize + Each.Data.size();
  }
  if (Size > UINT32_MAX)
    return Failure{DiagID::Limit, "a container cannot exceed 4 GiB"};

  std::string Out;
  Out.reserve(Size);
  if (Digest != DigestKind::NoHeader) {
    Out.append(spec::ContainerPart).resize(VersionAt);
    appendWord(Out, 1);
    appendWord(Out, Size);
    appendWord(Out, Parts.size());
    Out += Table;
  }
  for (auto [Name, Data] : Parts) {
    Out += Name;
    appendWord(Out, Data.size());
    Out += Data;
  }
  if (Digest != DigestKind::NoHeader)
    Out.replace(DigestAt, DigestSize,
                computeDigest(std::string_view(Out).substr(VersionAt), Digest));
  return Out;
}

std::optional<std::string_view> findPart(Span<Part> Parts,
                                         std::string_view Name) {
  for (Part Each : Parts)
    if (Each.Name == Name)
      return Each.Data;
  return std::nullopt;
}

Fault checkIsNotBeforeDXIL(Span<Part> Parts) {
  if (findPart(Parts, spec::DXILPart) ||
      !(findPart(Parts, "SHEX") || findPart(Parts, "SHDR")))
    return std::nullopt;
  return Failure{DiagID::FileKind,
                 "this seems to be a shader of model 5.1 or earlier, not DXIL; "
                 "compile it for model 6.0 or later"};
}

Result<DigestKind> checkHashes(std::string_view Bytes, Span<Part> Parts) {
  if (Fault E = checkShaderHash(Parts))
    return E;
  if (isBareParts(Bytes))
    return DigestKind::NoHeader;
  for (DigestKind Kind :
       {DigestKind::Unsigned, DigestKind::Bypass, DigestKind::PreviewBypass,
        DigestKind::Retail, DigestKind::Debug})
    if (Bytes.substr(DigestAt, DigestSize) ==
        computeDigest(Bytes.substr(VersionAt), Kind))
      return Kind;
  return damaged("the digest in its header does not match its contents");
}

} // namespace dxilgen::code
