// Gives each kind of file to the reader that is made for it.

#include "Open.h"
#include "Bridge/Interface/Bridged.h"
#include "Bridge/Interface/Readers.h"
#include "Support/Interface/Locale.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Tools/Check.h"

using namespace llvm;
using namespace dxilgen;

static Expected<OpenModule> openWithLLVM(StringRef Input,
                                         LLVMContext &Context) {
  Expected<ShaderFile> File = readWithLLVM(Input, Context);
  if (!File)
    return File.takeError();
  if (File->M->getTargetTriple().str().empty())
    File->M->setTargetTriple(Triple(FinishedTriple));
  code::OpenShader Shader(Bridged(*File->M, Fidelity::Faithful).Code);
  return OpenModule{std::move(File->M), std::move(Shader),
                    std::move(File->Warnings)};
}

/// Warns of what the text will lack.
static void addDebugInfo(code::OpenShader &Shader) {
  if (code::Fault E = code::restoreDebugInfo(*Shader.View, Shader.Code))
    Shader.Warnings.push_back(E->Message +
                              "; its debug information is dropped");
  for (code::Part Each : Shader.View->Parts)
    if (code::isDebugPart(Each.Name) && !code::isOpaquePart(Each.Name) &&
        Each.Name != spec::ShaderDebugInfoDXILPart)
      Shader.Warnings.push_back(
          code::format("the {0} part is dropped", Each.Name));
}

Expected<OpenModule> dxilgen::openModule(StringRef Input, LLVMContext &Context,
                                         const OperationTable &Operations) {
  if (needsLLVM(identifyFile(Input)))
    return openWithLLVM(Input, Context);
  Expected<code::OpenShader> Shader =
      toExpected(code::openShader(Input, Operations));
  if (!Shader)
    return Shader.takeError();
  code::Module &Code = Shader->Code;
  if (Shader->View && Shader->Holds == code::OpenShader::Contents::Program)
    addDebugInfo(*Shader);
  // LLVM spells types and constants out wherever they stand, and has no limit.
  if (Error E = toError(
          code::print(Code, code::getTextLimit(Input.size())).takeFault()))
    return E;
  if (Shader->View && !Shader->Problem)
    code::writeModuleInfo(Code, Shader->Info);
  if (Shader->Holds == code::OpenShader::Contents::RootSignature)
    erase_if(Code.Named, [](const code::NamedMetadata &Named) {
      return Named.Name != spec::kDxilRootSignatureMDName;
    });
  Expected<std::unique_ptr<Module>> M = toLLVM(Code, Context);
  if (!M)
    return M.takeError();
  return OpenModule{std::move(*M), std::move(*Shader)};
}

Expected<code::OpenShader>
dxilgen::openShader(StringRef Input, const OperationTable &Operations) {
  if (!needsLLVM(identifyFile(Input)))
    return toExpected(code::openShader(Input, Operations));
  ClassicLocale Locale;
  LLVMContext Context;
  Expected<OpenModule> Opened = openWithLLVM(Input, Context);
  if (!Opened)
    return Opened.takeError();
  return std::move(Opened->Shader);
}

Expected<ToolOutput> dxilgen::reflect(StringRef Input, ReflectionFormat Format,
                                      const OperationTable &Operations) {
  Expected<code::OpenShader> Shader = openShader(Input, Operations);
  if (!Shader)
    return Shader.takeError();
  ToolOutput Result{"", Shader->Warnings};
  if (Error E = toError(
          code::reflect(*Shader, Format, Operations).moveInto(Result.Bytes)))
    return E;
  return Result;
}

Expected<Findings> dxilgen::check(StringRef Input,
                                  const OperationTable &Operations,
                                  const code::Pipeline &Around) {
  if (!needsLLVM(identifyFile(Input)))
    return toExpected(code::check(Input, Operations, Around));
  ClassicLocale Locale;
  LLVMContext Context;
  Expected<ShaderFile> File = readWithLLVM(Input, Context);
  if (!File) {
    code::Failure Reason = *toFault(File.takeError());
    if (Reason.Kind != DiagID::Damaged)
      return toError(Reason);
    return Findings{{spec::getRuleName(spec::RuleID::BitcodeValid),
                     Reason.Message, Reason.Kind}};
  }
  code::ModuleInfo Info;
  code::VerifyOptions Options;
  Options.LosesUnknownTags = File->HadDebugInfo;
  Findings Found = verifyShader(*File->M, Operations, Options, &Info);
  if (isValid(Found))
    append_range(Found, code::verifyInPipeline(Info, Around));
  return Found;
}
