// Finds a container's parts, checks each on its own, and reads its modules.

#include "Digest.h"
#include "Parts/Parts.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Module/RootSignature.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code {

using namespace parts;

static Fault checkPart(std::string_view Name, std::string_view Data) {
  if (Name == spec::FeatureInfoPart)
    return checkFeatures(Data);
  if (countWith(SignatureKinds, getPartName, Name))
    return checkSignature(Data);
  if (Name == spec::PipelineStateValidationPart)
    return checkPipelineState(Data);
  if (Name == spec::RuntimeDataPart)
    return checkRuntimeData(Data);
  if (Name == spec::CompilerVersionPart)
    return readCompilerVersion(Data).takeFault();
  if (Name == spec::RootSignaturePart)
    if (Fault E =
            parseRootSignature(std::vector<uint8_t>(Data.begin(), Data.end()))
                .takeFault())
      return std::move(*E).after("cannot be read: ");
  return {};
}

Result<ContainerView> readContainer(std::string_view Bytes) {
  ContainerView View{trimContainer(Bytes)};
  if (Fault E = splitContainer(View.Bytes).moveInto(View.Parts))
    return E;
  if (Fault E = checkIsNotBeforeDXIL(View.Parts))
    return E;
  for (const char *Name : {spec::DXILPart, spec::ShaderDebugInfoDXILPart,
                           spec::ShaderStatisticsPart})
    if (View.MainPart.empty() && View.find(Name)) {
      View.MainPart = Name;
      if (Fault E = readProgram({Name, *View.find(Name)}).moveInto(View.Main))
        return E;
    }
  for (auto [Name, Data] : View.Parts)
    if (Fault E = checkPart(Name, Data))
      return damaged(format("its {0} part {1}", Name, E->Message));
  View.StaleHash = checkHashes(View.Bytes, View.Parts).moveInto(View.Digest);
  if (View.Bytes.size() != Bytes.size())
    View.TrailingBytes =
        damaged(format("its header says {0} bytes, but it has {1}",
                       View.Bytes.size(), Bytes.size()));
  return View;
}

Result<Module> readModuleIn(std::string_view Input, std::string_view PartName,
                            std::string_view Bitcode, bool SkipBodies) {
  const size_t Offset = Input.empty() ? 0 : Bitcode.data() - Input.data();
  Result<Module> M = readModule(Bitcode, {SkipBodies, Offset});
  if (M)
    return M;
  return std::move(M.failure())
      .after(format(PartName.empty() ? "cannot read the bitcode: "
                                     : "cannot read the {0} part: ",
                    PartName))
      .breaking(spec::RuleID::BitcodeValid);
}

Result<Module> readModuleIn(const ContainerView &View,
                            std::string_view PartName, bool SkipBodies) {
  Result<Program> Found = readProgram({PartName, *View.find(PartName)});
  return Found ? readModuleIn(View.Bytes, PartName, Found->Bitcode, SkipBodies)
               : Found.failure();
}

bool holdsRootSignatureAlone(const Module &M) {
  return M.Functions.empty() && M.Named.size() == 1 &&
         M.Named[0].Name == spec::kDxilRootSignatureMDName;
}

Fault checkIsDXIL(const Module &M) {
  if (!M.Triple.empty() && !M.Triple.starts_with("dxil"))
    return refuse(DiagID::FileKind,
                  "this seems to be LLVM IR for '{0}', not DXIL", M.Triple);
  if (holdsRootSignatureAlone(M) ||
      anyOf(M.Named, [](const NamedMetadata &Named) {
        return isFinishedMetadata(Named.Name);
      }))
    return {};
  return refuse(DiagID::FileKind,
                M.Triple.empty()
                    ? "this seems to be LLVM IR with no target, not DXIL"
                    : "this seems to be LLVM IR that has not been lowered to "
                      "DXIL (it has no !dx.shaderModel); run dxil-lower on it");
}

} // namespace dxilgen::code
