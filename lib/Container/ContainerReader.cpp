// Finds a container's parts, and checks each on its own.

#include "Internal.h"
#include "Module/RootSignature.h"
#include "Module/Signatures.h"
#include "Parts/Parts.h"
#include "dxilgen/Bridge/Errors.h"
#include "dxilgen/Framing/Framing.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::container;

std::optional<StringRef> ContainerView::findPart(StringRef Name) const {
  for (const Part &P : Parts)
    if (P.Name == Name)
      return P.Data;
  return std::nullopt;
}

static Error readPrograms(ContainerView &View) {
  bool HasCode = View.findPart(spec::DXILPart).has_value();
  for (auto [Name, Data] : View.Parts) {
    // A container of debug information has the program under another name.
    bool IsMain =
        Name == (HasCode ? spec::DXILPart : spec::ShaderDebugInfoDXILPart);
    if (!IsMain && (Name != spec::ShaderStatisticsPart || !HasCode))
      continue;
    Expected<code::Program> Found = toExpected(code::readProgram({Name, Data}));
    if (!Found)
      return Found.takeError();
    if (!IsMain)
      continue;
    View.Model = Found->Model;
    View.Stage = Found->Stage;
    View.DXILVersion = VersionTuple(Found->MajorVersion, Found->MinorVersion);
    View.Bitcode = Found->Bitcode;
  }
  return Error::success();
}

static Error checkPart(StringRef Name, StringRef Data) {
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

Expected<ContainerView> dxilgen::readContainerParts(StringRef Bytes) {
  auto Parts = toExpected(code::splitContainer(Bytes));
  if (!Parts)
    return Parts.takeError();
  if (Error E = toError(code::checkIsNotBeforeDXIL(*Parts)))
    return E;
  ContainerView View;
  for (auto [Name, Data] : *Parts)
    View.Parts.push_back({Name, Data});
  if (Error E = readPrograms(View))
    return E;
  for (auto [Name, Data] : View.Parts)
    if (Error E = checkPart(Name, Data))
      return diagnose(DiagID::Damaged, "damaged container: its " + Name +
                                           " part " + toString(std::move(E)));
  if (Error E = toExpected(code::checkHashes(Bytes, *Parts)).takeError())
    return E;
  return View;
}

Expected<ContainerView> dxilgen::readContainer(StringRef Bytes) {
  Expected<ContainerView> View = readContainerParts(Bytes);
  if (!View || !View->Bitcode.empty())
    return View;
  return diagnose(
      DiagID::FileKind,
      View->findPart(spec::RootSignaturePart) && View->Parts.size() == 1
          ? "this container holds only a root signature, and no shader"
          : "this container has no DXIL part");
}
