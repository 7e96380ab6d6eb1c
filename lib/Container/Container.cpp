#include "dxilgen/Container/Container.h"
#include "Analysis/HandleOrigins.h"
#include "Format.h"
#include "Module/Internal.h"
#include "RootSignature.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Bitcode/Writer.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/DXContainerPSVInfo.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::container;
using dxil::ResourceClass;
using dxil::ResourceKind;

namespace {

struct Part {
  StringRef Name;
  SmallVector<char, 0> Data;
};

} // namespace

/// Later models are previews, which the validator does not hash.
static constexpr ShaderModel LastReleasedModel{6, spec::kDxilReleasedMinor};

static Error checkResources(const ResourceRecords &All) {
  for (const std::vector<ResourceRecord> &OfClass : All.ByClass)
    for (const ResourceRecord &R : OfClass) {
      if (R.Binding.getUpperBound() < R.Binding.LowerBound)
        return diagnose(DiagID::Binding,
                        R.describe() + " has not been given registers");
      auto *Symbol = dyn_cast<GlobalVariable>(R.Symbol);
      Type *T = Symbol ? Symbol->getValueType() : R.Symbol->getType();
      while (T->isArrayTy())
        T = T->getArrayElementType();
      if (!T->isStructTy())
        return diagnose(DiagID::Metadata,
                        "the symbol of " + R.describe() +
                            " must be a variable of a struct type, from "
                            "which the validator reads its type");
    }
  return Error::success();
}

static Error checkShader(const ModuleInfo &S) {
  if (S.Target.Stage == ShaderStage::Library)
    return diagnose(
        DiagID::Unsupported,
        "cannot write a container for a library: only compute shaders are "
        "supported, since a library needs runtime data (RDAT) and signatures "
        "that clang 22 does not pass on; use text output");
  if (S.Target.Stage != ShaderStage::Compute)
    return diagnose(
        DiagID::Unsupported,
        "cannot write a container for this stage: only compute shaders are "
        "supported, since the others need input and output signatures, which "
        "clang 22 does not pass on; use text output");
  static_assert(spec::LastShaderModel.Minor < 16, "the header has four bits");
  if (S.Entries.size() != 1 || !S.Entries[0].NumThreads ||
      !S.Entries[0].Inputs.empty() || !S.Entries[0].Outputs.empty())
    return diagnose(
        DiagID::Metadata,
        "!dx.entryPoints of a compute shader needs one record, with a function "
        "and a group size and without signatures");
  if (StringRef(S.Entries[0].Name).contains('\0'))
    return diagnose(DiagID::Metadata,
                    "the entry point's name has a null character");

  VersionTuple Needed(1, S.Target.Model.Minor);
  if (S.Version != Needed)
    return diagnose(DiagID::Metadata, "!dx.version must be " +
                                          Needed.getAsString() +
                                          " for this shader model, not " +
                                          S.Version.getAsString());
  if (!S.hasValidator(S.Target.Model.Minor))
    return diagnose(DiagID::Metadata,
                    "this shader model needs validator " +
                        Needed.getAsString() + " or later, not " +
                        S.Validator.value_or(VersionTuple(1, 0)).getAsString());

  if (!S.EntryNamesResources)
    return diagnose(
        DiagID::Metadata,
        "the entry point's resources are not those of !dx.resources");
  return checkResources(S.Resources);
}

static dxbc::PSV::ResourceType bindingType(const ResourceRecord &R) {
  using Type = dxbc::PSV::ResourceType;
  bool IsUAV = R.Class == ResourceClass::UAV;
  switch (R.Kind) {
  case ResourceKind::Sampler:
    return Type::Sampler;
  case ResourceKind::CBuffer:
    return Type::CBV;
  case ResourceKind::StructuredBuffer:
    return !IsUAV         ? Type::SRVStructured
           : R.HasCounter ? Type::UAVStructuredWithCounter
                          : Type::UAVStructured;
  case ResourceKind::RawBuffer:
  case ResourceKind::RTAccelerationStructure:
    return IsUAV ? Type::UAVRaw : Type::SRVRaw;
  default:
    return IsUAV ? Type::UAVTyped : Type::SRVTyped;
  }
}

static uint32_t groupSharedBytes(const Module &M, bool Native16Bit) {
  DataLayout Layout(Native16Bit ? "p:32:32-i1:32-i64:64"
                                : "p:32:32-i1:32-i16:32-f16:32-i64:64");
  uint64_t Total = 0;
  for (const GlobalVariable &Variable : M.globals()) {
    Type *T = Variable.getValueType();
    if (Variable.getAddressSpace() != spec::kTGSMAddrSpace || !T->isSized())
      continue;
    // DXIL packs vectors, where LLVM would round their sizes up.
    uint64_t Count = 1;
    for (; T->isArrayTy(); T = T->getArrayElementType())
      Count *= T->getArrayNumElements();
    if (auto *Vector = dyn_cast<FixedVectorType>(T))
      Count *= Vector->getNumElements();
    Total += Count * Layout.getTypeAllocSize(T->getScalarType());
  }
  return Total;
}

static void writePipelineState(const Module &M, const ModuleInfo &S,
                               SmallVectorImpl<char> &Out) {
  mcdxbc::PSVRuntimeInfo Info;
  Info.BaseData.ShaderStage = uint8_t(S.Target.Stage);
  const EntryPoint &Entry = S.Entries[0];
  WaveSize Wave = Entry.Wave.value_or(WaveSize{0, UINT32_MAX});
  Info.BaseData.MinimumWaveLaneCount = Wave.Least;
  Info.BaseData.MaximumWaveLaneCount =
      Wave.Greatest ? Wave.Greatest : Wave.Least;
  Info.BaseData.NumThreadsX = (*Entry.NumThreads)[0];
  Info.BaseData.NumThreadsY = (*Entry.NumThreads)[1];
  Info.BaseData.NumThreadsZ = (*Entry.NumThreads)[2];
  for (ResourceClass Class : BindingOrder)
    for (const ResourceRecord &R : S.Resources[Class]) {
      dxbc::PSV::v2::ResourceBindInfo &Binding = Info.Resources.emplace_back();
      Binding.Type = bindingType(R);
      Binding.Space = R.Binding.Space;
      Binding.LowerBound = R.Binding.LowerBound;
      Binding.UpperBound = R.Binding.getUpperBound();
      Binding.Kind = dxbc::PSV::ResourceKind(R.Kind);
      Binding.Flags.Flags = R.Has64BitAtomics;
    }
  unsigned Version = S.hasValidator(1) + S.hasValidator(6) + S.hasValidator(8);
  // The validator refuses a string that nothing refers to.
  if (Version == 3)
    Info.EntryName = Entry.Name;
  Info.finalize(Triple::Compute);
  raw_svector_ostream OS(Out);
  Info.write(OS, Version);
  if (!S.hasValidator(10))
    return;

  // LLVM 22 lacks version 4, which adds a word to the sized header.
  uint32_t Size = support::endian::read32le(Out.data());
  support::endian::write32le(Out.data(), Size + 4);
  char Word[4];
  support::endian::write32le(Word, groupSharedBytes(M, S.Target.Native16Bit));
  Out.insert(Out.begin() + 4 + Size, std::begin(Word), std::end(Word));
}

template <typename Header>
static void append(SmallVectorImpl<char> &Out, const Header &H) {
  auto *Bytes = reinterpret_cast<const char *>(&H);
  Out.append(Bytes, Bytes + sizeof H);
}

static Error writeProgram(const Module &M, const ModuleInfo &S,
                          SmallVectorImpl<char> &Out) {
  Out.resize(sizeof(ProgramHeader));
  if (Error E = writeBitcode(M, S.Target.Native16Bit, Out))
    return E;
  ProgramHeader Header{};
  Header.Model = S.Target.Model.Major << 4 | S.Target.Model.Minor;
  Header.Stage = uint16_t(S.Target.Stage);
  Header.SizeInWords = Out.size() / 4;
  memcpy(Header.Magic, spec::DXILPart, 4);
  Header.DXILMinor = *S.Version.getMinor();
  Header.DXILMajor = S.Version.getMajor();
  Header.BitcodeOffset = sizeof Header - offsetof(ProgramHeader, Magic);
  Header.BitcodeSize = Out.size() - sizeof Header;
  memcpy(Out.data(), &Header, sizeof Header);
  return Error::success();
}

/// Leaves out the parts that are empty.
static Error assemble(ArrayRef<Part> All, std::optional<Sentinel> Digest,
                      SmallVectorImpl<char> &Out) {
  auto Parts =
      make_filter_range(All, [](const Part &P) { return !P.Data.empty(); });
  FileHeader Header{};
  memcpy(Header.Magic, spec::ContainerPart, 4);
  Header.Major = 1;
  Header.NumParts = range_size(Parts);
  SmallVector<ulittle32_t, 8> Offsets;
  uint64_t Size = sizeof Header + 4 * Header.NumParts;
  for (const Part &P : Parts) {
    Offsets.emplace_back(Size);
    Size += sizeof(PartHeader) + P.Data.size();
  }
  if (Size > UINT32_MAX)
    return diagnose(DiagID::Limit, "a container cannot exceed 4 GiB");
  Header.Size = Size;

  size_t Start = Out.size();
  Out.reserve(Start + Size);
  append(Out, Header);
  for (ulittle32_t Offset : Offsets)
    append(Out, Offset);
  for (const Part &P : Parts) {
    Out.append(P.Name.begin(), P.Name.end());
    append(Out, ulittle32_t(P.Data.size()));
    Out.append(P.Data);
  }
  Header.Hash = Digest ? sentinelDigest(*Digest)
                       : hashContainer({&Out[Start], Size}, HashKind::Retail);
  memcpy(&Out[Start], &Header, sizeof Header);
  return Error::success();
}

Error dxilgen::writeContainer(const Module &M, SmallVectorImpl<char> &Out,
                              const ContainerOptions &Options) {
  return writeContainer(M, Out, Options, OperationTable());
}

Error dxilgen::writeContainer(const Module &M, SmallVectorImpl<char> &Out,
                              const ContainerOptions &Options,
                              const OperationTable &Table) {
  if (M.getTargetTriple().str() != FinishedTriple)
    return diagnose(DiagID::Target,
                    "a container needs a finished module, whose "
                    "target triple is dxil-ms-dx");
  ModuleInfo S;
  if (Error E = readModuleInfo(M).moveInto(S))
    return E;
  if (Error E = checkShader(S))
    return E;
  markAtomic64Uses(M, S.Resources, Table);
  Part Parts[] = {{spec::FeatureInfoPart},
                  {spec::InputSignaturePart},
                  {spec::OutputSignaturePart},
                  {spec::PipelineStateValidationPart},
                  {spec::RootSignaturePart},
                  {spec::ShaderHashPart},
                  {spec::DXILPart}};
  auto &[Features, Inputs, Outputs, State, Root, Hash, Program] = Parts;

  raw_svector_ostream RootStream(Root.Data);
  if (Error E = writeRootSignature(S, RootStream))
    return E;
  if (Error E = writeProgram(M, S, Program.Data))
    return E;
  append(Features.Data, support::ulittle64_t(getFeatureBits(S.Flags)));
  raw_svector_ostream InputStream(Inputs.Data);
  mcdxbc::Signature().write(InputStream);
  Outputs.Data = Inputs.Data;
  writePipelineState(M, S, State.Data);
  // Earlier validators refuse this part.
  if (S.hasValidator(5)) {
    StringRef Bitcode = StringRef(Program.Data.data(), Program.Data.size())
                            .drop_front(sizeof(ProgramHeader));
    append(Hash.Data, ShaderHash{ulittle32_t(0),
                                 MD5::hash(arrayRefFromStringRef(Bitcode))});
  }

  std::optional<Sentinel> Digest;
  if (S.Target.Model > LastReleasedModel)
    Digest = Sentinel::PreviewBypass;
  else if (!Options.ComputeHash)
    Digest = Sentinel::Bypass;
  return assemble(Parts, Digest, Out);
}
