// Refuses only what cannot be read, since people open a shader to learn why it
// is not valid.

#include "Open.h"
#include "Container/PartKinds.h"
#include "Module/Internal.h"

using namespace llvm;
using namespace dxilgen;

static bool hasDebugInfo(const ShaderFile &File) {
  return File.HadDebugInfo ||
         (File.View && any_of(File.View->Parts, [](const auto &Part) {
            return container::isDebugPart(Part.Name);
          }));
}

Expected<OpenShader> dxilgen::openShader(StringRef Bytes, LLVMContext &Context,
                                         const OperationTable &Table) {
  Expected<ShaderFile> File = readShaderFile(Bytes, Context);
  if (!File)
    return File.takeError();
  OpenShader Shader;
  if (hasDebugInfo(*File))
    Shader.Losses.emplace_back("debug information is dropped");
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
