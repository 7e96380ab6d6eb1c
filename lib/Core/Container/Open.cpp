#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Files.h"

namespace dxilgen::code {

OpenShader::OpenShader(Module Given, InfoOptions Options)
    : Shader{std::move(Given)} {
  if (holdsRootSignatureAlone(Code)) {
    Holds = Contents::RootSignature;
    Options.Target.emplace();
  }
  Problem = readModuleInfo(Code, Options).moveInto(Info);
}

Fault OpenShader::checkHasCode() const {
  if (Holds == Contents::Program)
    return {};
  return refuse(DiagID::FileKind, "this file holds only {0}, and no shader",
                Holds == Contents::Reflection ? "reflection"
                                              : "a root signature");
}

Failure refuseAsShader(std::string_view Bytes) {
  FileKind Kind = identifyFile(Bytes);
  bool MayBeDXIL = Kind == FileKind::IR || Kind == FileKind::NewerBitcode;
  return refuseFile(
      Kind, MayBeDXIL ? ", and reading that needs LLVM; give a container"
                      : "; expected a container, or a module of DXIL");
}

static Result<OpenShader> openModule(Result<Module> M,
                                     const InfoOptions &Options = {}) {
  if (Fault E = M ? checkIsDXIL(*M) : M.takeFault())
    return E;
  return OpenShader(std::move(*M), Options);
}

static Result<OpenShader> openMainPart(const ContainerView &View) {
  if (!View.MainPart.empty()) {
    bool HasCode = View.MainPart != spec::ShaderStatisticsPart;
    Result<OpenShader> Opened =
        openModule(readModuleIn(View, View.MainPart), {{}, HasCode});
    if (Opened && !HasCode)
      Opened->Holds = OpenShader::Contents::Reflection;
    return Opened;
  }
  if (!View.find(spec::RootSignaturePart))
    return refuse(DiagID::FileKind, "this container has no DXIL part");
  OpenShader Alone({}, {ShaderTarget()});
  Alone.Holds = OpenShader::Contents::RootSignature;
  return Alone;
}

Result<OpenShader> openShader(std::string_view Bytes,
                              const OperationSet &Operations) {
  FileKind Kind = identifyFile(Bytes);
  if (Kind == FileKind::Bitcode)
    return openModule(readModuleIn(Bytes, {}, Bytes));
  Result<ContainerView> View = Kind == FileKind::Container
                                   ? readContainer(Bytes)
                                   : refuseAsShader(Bytes);
  Result<OpenShader> Opened = View ? openMainPart(*View) : View.failure();
  if (!Opened)
    return Opened;
  Opened->View = *View;
  for (const Fault &Flaw : {View->TrailingBytes, View->StaleHash})
    if (Flaw)
      Opened->Warnings.push_back(Flaw->Message);
  if (Opened->Problem)
    return Opened;
  if (Fault E = restoreFromParts(*View, Opened->Code, Opened->Info))
    return E;
  if (Opened->Holds == OpenShader::Contents::Program)
    for (const PartMismatch &Each :
         compareParts(*View, {Opened->Code, Opened->Info, Operations}))
      Opened->Warnings.push_back(Each.Cause.Message);
  return Opened;
}

} // namespace dxilgen::code
