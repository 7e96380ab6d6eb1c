// Makes each part that a shader has, and puts them in one file.

#include "Analysis/HandleOrigins.h"
#include "Analysis/RootBindings.h"
#include "Analysis/SignatureUse.h"
#include "Internal.h"
#include "Module/Internal.h"
#include "Module/Reflection.h"
#include "Module/RootSignature.h"
#include "Module/Signatures.h"
#include "Parts/Parts.h"
#include "Verify/Internal.h"
#include "dxilgen/Bridge/Errors.h"
#include "dxilgen/Framing/Framing.h"
#include <deque>

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::container;

namespace {

class PartList {
public:
  template <typename Bytes> void add(StringRef Name, const Bytes &Data) {
    Parts.push_back({Name, Contents.emplace_back(Data.begin(), Data.end())});
  }
  template <typename Bytes> Error add(StringRef Name, Expected<Bytes> Data) {
    if (Data)
      add(Name, *Data);
    return Data.takeError();
  }

  Error assemble(code::DigestKind Digest, SmallVectorImpl<char> &Out) const {
    Expected<std::string> Whole =
        toExpected(code::joinContainer(Parts, Digest));
    if (Whole)
      append_range(Out, *Whole);
    return Whole.takeError();
  }

private:
  std::deque<std::string> Contents;
  std::vector<code::Part> Parts;
};

} // namespace

static Error addShaderParts(PartList &Parts, const Module &M,
                            const ModuleInfo &Info) {
  for (spec::SignatureKind Kind : SignatureKinds)
    if (Kind != spec::SignatureKind::PatchConstOrPrim ||
        !Info.Entries[0][Kind].empty())
      Parts.add(getPartName(Kind), writeSignature(Info, Kind));
  if (Error E = Parts.add(spec::PipelineStateValidationPart,
                          writePipelineState(M, Info)))
    return E;
  if (!Info.RootSignature.empty())
    Parts.add(spec::RootSignaturePart, Info.RootSignature);
  return Error::success();
}

static Error addLibraryParts(PartList &Parts, const Module &M,
                             const ModuleInfo &Info,
                             const OperationTable &Table) {
  if (Info.hasValidator(8))
    Parts.add(spec::CompilerVersionPart, writeCompilerVersion(Info));
  return Parts.add(spec::RuntimeDataPart, writeRuntimeData(M, Info, Table));
}

static Error addPrograms(PartList &Parts, const Module &M, ModuleInfo &Info,
                         bool WithReflection) {
  // These are in parts of their own now.
  Info.RootSignature.clear();
  Info.Subobjects.clear();
  Info.Compiler.reset();
  if (WithReflection) {
    // No validator sees this module, so it may have the latest tags.
    std::optional<VersionTuple> Validator =
        std::exchange(Info.Validator, VersionTuple(0, 0));
    if (Error E = Parts.add(spec::ShaderStatisticsPart,
                            writeProgram(M, Info, /*WithCode=*/false)))
      return E;
    Info.Validator = Validator;
  }
  stripReflection(Info);
  Expected<std::string> Code = writeProgram(M, Info, /*WithCode=*/true);
  // Earlier validators refuse this part.
  if (Code && Info.hasValidator(5))
    Parts.add(spec::ShaderHashPart,
              code::writeShaderHash(
                  code::readProgram({spec::DXILPart, *Code})->Bitcode));
  return Parts.add(spec::DXILPart, std::move(Code));
}

static Error writeRootSignatureAlone(const ModuleInfo &Info,
                                     SmallVectorImpl<char> &Out) {
  if (Info.RootSignature.empty())
    return diagnose(DiagID::RootSignature,
                    Info.isLibrary()
                        ? "a library has no root signature of its own"
                        : "the shader has no root signature");
  PartList Parts;
  Parts.add(spec::RootSignaturePart, Info.RootSignature);
  return Parts.assemble(code::DigestKind::Retail, Out);
}

Error dxilgen::writeContainer(const Module &M, ModuleInfo Info,
                              SmallVectorImpl<char> &Out,
                              const ContainerOptions &Options,
                              const OperationTable &Table) {
  if (Error E = checkDescribesContainer(Info))
    return E;
  if (std::string Missing = findMissingSignature(Info, Table); !Missing.empty())
    return diagnose(DiagID::Signature, Missing);
  if (Options.StripRootSignature) {
    Info.RootSignatures.clear();
    Info.RootSignature.clear();
  }
  if (Error E = serializeRootSignatures(Info))
    return E;
  if (Error E = Options.CheckRootSignature ? checkRootBindings(Info)
                                           : Error::success())
    return E;
  if (Options.RootSignatureOnly)
    return writeRootSignatureAlone(Info, Out);
  for (EntryPoint &Entry : Info.Entries)
    if (Options.StripRootSignature || !Info.hasValidator(7))
      Entry.RootSignature.clear();
  markAtomic64Uses(M, Info.Resources, Table);

  PartList Parts;
  Parts.add(spec::FeatureInfoPart, writeFeatures(Info));
  if (Error E = Info.isLibrary() ? addLibraryParts(Parts, M, Info, Table)
                                 : addShaderParts(Parts, M, Info))
    return E;
  std::vector<OpaquePart> Opaque = std::exchange(Info.OpaqueParts, {});
  if (Error E = addPrograms(Parts, M, Info, !Options.StripReflection))
    return E;
  // Last, as in DXC's containers, since their sizes need not be whole words.
  for (const OpaquePart &Part : Opaque)
    Parts.add(Part.Name, Part.Data);

  code::DigestKind Digest = code::DigestKind::Retail;
  if (Info.Target.Model > LastReleasedModel)
    Digest = code::DigestKind::PreviewBypass;
  else if (!Options.ComputeHash.value_or(false))
    Digest = code::DigestKind::Bypass;
  return Parts.assemble(Digest, Out);
}

Error dxilgen::writeContainer(const Module &M, SmallVectorImpl<char> &Out,
                              const ContainerOptions &Options,
                              const OperationTable &Table) {
  if (M.getTargetTriple().str() != FinishedTriple)
    return diagnose(DiagID::Target,
                    "a container needs a finished module, whose "
                    "target triple is dxil-ms-dx");
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (!Info)
    return Info.takeError();
  ContainerOptions Settled = Options;
  if (!Settled.ComputeHash) {
    VerifyOptions How;
    How.ChecksRootSignature = !Options.StripRootSignature;
    std::optional<ModuleInfo> Read;
    Settled.ComputeHash = isValid(verifyShader(M, Table, How, Read));
  }
  return writeContainer(M, std::move(*Info), Out, Settled, Table);
}
