// Refuses only what cannot be read, since people open a shader to learn why it
// is not valid.

#include "Open.h"
#include "Container/Format.h"
#include "Module/Internal.h"

using namespace llvm;
using namespace dxilgen;

static void noteLosses(const ShaderFile &File,
                       std::vector<std::string> &Losses) {
  const StringRef Debug[] = {
      spec::ShaderDebugInfoDXILPart, spec::ShaderDebugNamePart,
      spec::ShaderSourceInfoPart, spec::ShaderPDBInfoPart};
  const StringRef Kept[] = {spec::FeatureInfoPart,
                            spec::InputSignaturePart,
                            spec::OutputSignaturePart,
                            spec::PatchConstantSignaturePart,
                            spec::PipelineStateValidationPart,
                            spec::RuntimeDataPart,
                            spec::RootSignaturePart,
                            spec::CompilerVersionPart,
                            spec::ShaderHashPart,
                            spec::ShaderStatisticsPart,
                            spec::DXILPart};
  bool HadDebugInfo = File.HadDebugInfo;
  if (File.View)
    for (auto [Name, Data] : File.View->Parts) {
      if (is_contained(Debug, Name))
        HadDebugInfo = true;
      else if (!is_contained(Kept, Name))
        Losses.push_back("the " + container::printable(Name) +
                         " part is left out");
    }
  if (HadDebugInfo)
    Losses.emplace_back("debug information is dropped");
}

Expected<OpenShader> dxilgen::openShader(StringRef Bytes, LLVMContext &Context,
                                         const OperationTable &Table) {
  Expected<ShaderFile> File = readShaderFile(Bytes, Context);
  if (!File)
    return File.takeError();
  OpenShader Shader;
  noteLosses(*File, Shader.Losses);
  Shader.M = std::move(File->M);
  Module &M = *Shader.M;
  if (M.getTargetTriple().str().empty())
    M.setTargetTriple(Triple(FinishedTriple));
  if (Error E = readModuleInfo(M).moveInto(Shader.Info)) {
    Shader.Problem = toString(std::move(E));
  } else if (File->View) {
    if (Error Damage = restoreFromParts(*File->View, M, *Shader.Info))
      return Damage;
    for (const Disagreement &Each :
         compareParts(*File->View, M, *Shader.Info, Table))
      Shader.Disagreements.push_back(toString(Each.toError()));
    writeModuleInfo(M, *Shader.Info);
  }
  return Shader;
}
