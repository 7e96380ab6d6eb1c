// Finds a container's parts, and checks each on its own.

#include "Internal.h"
#include "Module/RootSignature.h"
#include "Module/Signatures.h"
#include "Parts/Parts.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::container;

template <typename... Values>
static Error damaged(const char *Format, const Values &...Arguments) {
  return diagnose(DiagID::Damaged,
                  "damaged container: " + formatv(Format, Arguments...));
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

static Error checkPart(StringRef Name, StringRef Data, ContainerView &View) {
  // A container of debug information has the program under another name.
  if (Name == spec::DXILPart || (Name == spec::ShaderDebugInfoDXILPart &&
                                 !View.findPart(spec::DXILPart))) {
    Expected<Program> Found = readProgram(Data);
    if (Found)
      std::tie(View.Model, View.Stage, View.DXILVersion, View.Bitcode) =
          std::tie(Found->Model, Found->Stage, Found->Version, Found->Bitcode);
    return Found.takeError();
  }
  if (Name == spec::ShaderStatisticsPart && View.findPart(spec::DXILPart))
    return readProgram(Data).takeError();
  if (Name == spec::FeatureInfoPart)
    return checkFeatures(Data);
  if (is_contained(map_range(SignatureKinds, getPartName), Name))
    return checkSignature(Data);
  if (Name == spec::PipelineStateValidationPart)
    return checkPipelineState(Data);
  if (Name == spec::RuntimeDataPart)
    return checkRuntimeData(Data);
  if (Name == spec::CompilerVersionPart)
    return readCompilerVersion(Data).takeError();
  if (Name == spec::RootSignaturePart)
    if (Error E = parseRootSignature(arrayRefFromStringRef(Data)).takeError())
      return createStringError("cannot be read: " + toString(std::move(E)));
  return Error::success();
}

static Error checkHashes(StringRef Bytes, const ContainerView &View) {
  if (auto Part = View.findPart(spec::ShaderHashPart))
    if (Error E = checkShaderHash(
            *Part, View.findPart(spec::DXILPart) ? View.Bitcode : ""))
      return damaged("its HASH part {0}", toString(std::move(E)));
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

Expected<ContainerView> dxilgen::readContainerParts(StringRef Bytes) {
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
  for (auto [Name, Data] : View.Parts)
    if (Error E = checkPart(Name, Data, View))
      return damaged("its {0} part {1}", Name, toString(std::move(E)));
  if (Error E = checkHashes(Bytes, View))
    return E;
  return View;
}

Expected<ContainerView> dxilgen::readContainer(StringRef Bytes) {
  Expected<ContainerView> View = readContainerParts(Bytes);
  if (!View || !View->Bitcode.empty())
    return View;
  return diagnose(
      DiagID::FileKind,
      View->findPart("SHEX") || View->findPart("SHDR")
          ? "this seems to be a shader of model 5.1 or earlier, not DXIL; "
            "compile it for model 6.0 or later"
      : View->findPart(spec::RootSignaturePart) && View->Parts.size() == 1
          ? "this container holds only a root signature, and no shader"
          : "this container has no DXIL part");
}
