// Makes each part that a shader has, and puts them in one file.

#include "Parts/Parts.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Code/Cleanup.h"
#include "dxilgen/Core/Code/DebugWriter.h"
#include "dxilgen/Core/Code/Importer.h"
#include "dxilgen/Core/Container/DebugFile.h"
#include "dxilgen/Core/Module/Reflection.h"
#include "dxilgen/Core/Module/RootBindings.h"
#include "dxilgen/Core/Module/Signatures.h"
#include <list>

namespace dxilgen::code {

using namespace parts;

namespace {

class PartList {
public:
  void add(std::string_view Name, std::string Data) {
    Parts.push_back({Name, Contents.emplace_back(std::move(Data))});
  }
  Fault tryAdd(std::string_view Name, Result<std::string> Data) {
    if (Data)
      add(Name, std::move(*Data));
    return Data.takeFault();
  }

  std::vector<Part> Parts;

private:
  std::list<std::string> Contents;
};

} // namespace

Result<std::string> writeDescribingPart(std::string_view Name,
                                        const ShaderView &S) {
  if (Name == spec::FeatureInfoPart)
    return writeFeatures(S.Info);
  if (Name == spec::RuntimeDataPart)
    return writeRuntimeData(S);
  for (spec::SignatureKind Kind : SignatureKinds)
    if (Name == getPartName(Kind))
      return writeSignature(S.Info, Kind);
  return writePipelineState(S.M, S.Info);
}

DigestKind getSignedDigest(ShaderModel Model) {
  return Model > LastReleasedModel ? DigestKind::PreviewBypass
                                   : DigestKind::Retail;
}

static Fault addDescriptions(PartList &List, const ShaderView &S) {
  const ModuleInfo &Info = S.Info;
  List.add(spec::FeatureInfoPart, writeFeatures(Info));
  if (Info.isLibrary()) {
    if (Info.hasValidator(8))
      List.add(spec::CompilerVersionPart, writeCompilerVersion(Info));
    return List.tryAdd(spec::RuntimeDataPart, writeRuntimeData(S));
  }
  for (spec::SignatureKind Kind : SignatureKinds)
    if (Kind != spec::SignatureKind::PatchConstOrPrim ||
        !Info.Entries[0][Kind].empty())
      List.add(getPartName(Kind), writeSignature(Info, Kind));
  if (Fault E = List.tryAdd(spec::PipelineStateValidationPart,
                            writePipelineState(S.M, Info)))
    return E;
  if (!Info.RootSignature.empty())
    List.add(spec::RootSignaturePart, std::string(asText(Info.RootSignature)));
  return {};
}

/// STAT has the metadata, and declarations of what that names and of what has
/// code.
static Module outline(const Module &M) {
  Module Own{M.Triple, M.DataLayout};
  Importer Copy(M, Own);
  for (FunctionId F : M.Functions.ids())
    if (M.Functions[F].IsDefined)
      Copy.get(Value(F));
  Own.Named = M.Named;
  for (NamedMetadata &Named : Own.Named) {
    for (MetadataId &Node : Named.Nodes)
      Node = Copy.get(Node);
    std::erase(Named.Nodes, MetadataId());
  }
  return Own;
}

static std::string frame(const ModuleInfo &Info, std::string_view Bitcode) {
  return writeProgram({Info.Target.Model, Info.Target.Stage, Info.Version.Major,
                       Info.Version.Minor, Bitcode});
}

void prepareForBitcode(Module &M) {
  std::erase_if(M.Named, [](const NamedMetadata &Named) {
    return !isForBitcode(Named.Name);
  });
  if (hasDebugInfo(M))
    addDebugVersion(M);
}

static void removeMarkerDeclarations(Module &M) {
  std::vector<Value> Others;
  for (FunctionId F : M.Functions.ids())
    if (!isDebugMarker(M.Functions[F]))
      Others.emplace_back(F);
  if (Others.size() == M.Functions.size())
    return;
  for (VariableId V : M.Variables.ids())
    Others.emplace_back(V);
  removeUnusedGlobals(M, Others);
}

/// The module is gone when this returns, so that its memory serves for the
/// file. \p DebugName is the ILDN part that it came with, or empty.
static Fault addPrograms(PartList &List, Module M, ModuleInfo &Info,
                         const ContainerOptions &Options,
                         std::string DebugName) {
  prepareForBitcode(M);
  // These are in parts of their own now.
  Info.RootSignature.clear();
  Info.Subobjects.clear();
  Info.Compiler.reset();
  Info.RowOrders.clear();
  std::string Bitcode;
  const bool HasDebugPart = hasDebugInfo(M) && !Options.StripDebugInfo;
  if (HasDebugPart) {
    writeModuleInfo(M, Info);
    if (Fault E = writeModule(M).moveInto(Bitcode))
      return E;
    List.add(spec::ShaderDebugInfoDXILPart, frame(Info, Bitcode));
  }
  if (hasDebugInfo(M))
    removeDebugInfo(M);
  if (!Options.StripReflection) {
    // No validator sees this module, so it may have the latest tags.
    std::optional<DXILVersion> Validator =
        std::exchange(Info.Validator, DXILVersion{0, 0});
    writeModuleInfo(M, Info);
    Info.Validator = Validator;
    if (Fault E = writeModule(outline(M)).moveInto(Bitcode))
      return E;
    List.add(spec::ShaderStatisticsPart, frame(Info, Bitcode));
  }
  stripReflection(M, Info);
  writeModuleInfo(M, Info);
  removeMarkerDeclarations(M);
  if (Fault E = writeModule(M).moveInto(Bitcode))
    return E;
  // Earlier validators refuse these parts.
  if (DebugName.empty() && HasDebugPart && Info.hasValidator(1))
    DebugName = writeDebugName(getDefaultDebugName(Bitcode));
  if (!DebugName.empty() && !Options.StripDebugInfo)
    List.add(spec::ShaderDebugNamePart, std::move(DebugName));
  if (Info.hasValidator(5))
    List.add(spec::ShaderHashPart, writeShaderHash(Bitcode));
  List.add(spec::DXILPart, frame(Info, Bitcode));
  return {};
}

Result<std::string> writeRootSignatureContainer(Span<uint8_t> Bytes) {
  return joinContainer({{spec::RootSignaturePart, asText(Bytes)}},
                       DigestKind::Retail);
}

static Fault settleRootSignatures(const Module &M, ModuleInfo &Info,
                                  const ContainerOptions &Options) {
  if (Options.StripRootSignature) {
    Info.RootSignatures.clear();
    Info.RootSignature.clear();
  }
  if (Fault E = serializeRootSignatures(M, Info))
    return E;
  for (EntryPoint &Entry : Info.Entries)
    if (Options.StripRootSignature || !Info.hasValidator(7))
      Entry.RootSignature.clear();
  if (Options.RootSignatureOnly && Info.RootSignature.empty())
    return refuse(DiagID::RootSignature,
                  Info.isLibrary()
                      ? "a library has no root signature of its own"
                      : "the shader has no root signature");
  return Options.CheckRootSignature ? checkRootBindings(Info) : Fault();
}

Result<std::string> writeContainer(Shader Whole,
                                   const ContainerOptions &Options,
                                   const OperationSet &Operations) {
  auto &[M, Info] = Whole;
  if (Fault E = checkDescribesContainer(M, Info))
    return E;
  PartList List;
  {
    ShaderView S(M, Info, Operations);
    if (Fault E = checkHasSignatures(S))
      return E;
    if (Fault E = settleRootSignatures(M, Info, Options))
      return E;
    if (Options.RootSignatureOnly)
      return writeRootSignatureContainer(Info.RootSignature);
    markAtomic64Uses(S, Info.Resources);
    if (Fault E = addDescriptions(List, S))
      return E;
  }
  std::vector<OpaquePart> Opaque = std::exchange(Info.OpaqueParts, {});
  std::string DebugName;
  std::erase_if(Opaque, [&](const OpaquePart &Each) {
    if (Each.Name == spec::ShaderDebugNamePart)
      DebugName = Each.Data;
    return Each.Name == spec::ShaderDebugNamePart;
  });
  if (Fault E =
          addPrograms(List, std::move(M), Info, Options, std::move(DebugName)))
    return E;
  // Last, as in DXC's containers, since their sizes need not be whole words.
  for (const OpaquePart &Each : Opaque)
    List.Parts.push_back({Each.Name, Each.Data});
  DigestKind Digest = getSignedDigest(Info.Target.Model);
  if (Digest == DigestKind::Retail && !Options.ComputeHash.value_or(false))
    Digest = DigestKind::Bypass;
  return joinContainer(List.Parts, Digest);
}

} // namespace dxilgen::code
