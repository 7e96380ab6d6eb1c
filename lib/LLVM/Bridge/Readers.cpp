// Reads a module from a container, bitcode or text.

#include "Interface/Readers.h"
#include "Interface/Bridged.h"
#include "Interface/DebugInfo.h"
#include "Support/Interface/Assembly.h"
#include "Support/Interface/Nesting.h"
#include "Support/Interface/Reading.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Core/Container/Open.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Bitcode/BitcodeReader.h"

using namespace llvm;
using namespace dxilgen;

std::optional<std::string> dxilgen::fixDataLayout(StringRef, StringRef Layout) {
  auto [Before, After] = Layout.split("-i8:32");
  return (Before + After).str();
}

static Expected<ShaderFile> readBitcode(StringRef Bytes, LLVMContext &Context) {
  prepareReaders();
  UnsafeReading Reading;
  ShaderFile File;
  if (Error E =
          parseBitcodeFile({Bytes, ""}, Context, ParserCallbacks(fixDataLayout))
              .moveInto(File.M))
    return diagnose(DiagID::Damaged,
                    "cannot read the bitcode: " + toString(std::move(E)));
  if (Error E = checkMetadataNesting(*File.M))
    return E;
  File.HadDebugInfo = hasDebugInfo(*File.M);
  if (!File.HadDebugInfo)
    stripDebugInfo(*File.M);
  return File;
}

static Expected<ShaderFile> readText(std::string Text, LLVMContext &Context) {
  if (Error E = toError(decodeText(Text)))
    return E;
  if (!isText(identifyFile(Text)))
    return toError(code::refuseAsShader(Text));
  return readListing(Text, Context);
}

Expected<ShaderFile> dxilgen::readWithLLVM(StringRef Bytes,
                                           LLVMContext &Context) {
  Expected<ShaderFile> File = isText(identifyFile(Bytes))
                                  ? readText(Bytes.str(), Context)
                                  : readBitcode(Bytes, Context);
  if (!File)
    return File;
  if (Error E =
          toError(code::checkIsDXIL(Bridged(*File->M, Fidelity::Outline).Code)))
    return E;
  if (File->HadDebugInfo) {
    UnsafeReading Reading;
    dropInvalidDebugInfo(*File->M, File->Warnings);
  }
  return File;
}

std::optional<StringRef> ContainerView::findPart(StringRef Name) const {
  for (const Part &P : Parts)
    if (P.Name == Name)
      return P.Data;
  return std::nullopt;
}

static Error checkHasCode(const code::ContainerView &View) {
  if (!View.MainPart.empty() && View.MainPart != spec::ShaderStatisticsPart)
    return Error::success();
  return diagnose(
      DiagID::FileKind,
      View.find(spec::RootSignaturePart) && View.Parts.size() == 1
          ? "this container holds only a root signature, and no shader"
          : "this container has no DXIL part");
}

Expected<ContainerView> dxilgen::readContainer(StringRef Bytes) {
  code::ContainerView Found;
  if (Error E = toError(code::readContainer(Bytes).moveInto(Found)))
    return E;
  if (Error E =
          toError(Found.TrailingBytes ? Found.TrailingBytes : Found.StaleHash))
    return E;
  if (Error E = checkHasCode(Found))
    return E;
  ContainerView View{
      {},
      Found.Main.Model,
      Found.Main.Stage,
      VersionTuple(Found.Main.MajorVersion, Found.Main.MinorVersion),
      Found.Main.Bitcode};
  for (auto [Name, Data] : Found.Parts)
    View.Parts.push_back({Name, Data});
  return View;
}

static Expected<std::unique_ptr<Module>> readWithCore(StringRef Bytes,
                                                      LLVMContext &Context) {
  Expected<code::OpenShader> Shader = toExpected(code::openShader(Bytes));
  if (!Shader)
    return Shader.takeError();
  if (Shader->View) {
    if (Error E = Shader->Problem ? toError(Shader->Problem)
                                  : checkHasCode(*Shader->View))
      return E;
    if (!Shader->Warnings.empty())
      return diagnose(DiagID::Damaged, Shader->Warnings[0]);
    // The validator takes a shader whose ILDB part does not fit.
    (void)code::restoreDebugInfo(*Shader->View, Shader->Code);
    code::writeModuleInfo(Shader->Code, Shader->Info);
  }
  return toLLVM(Shader->Code, Context);
}

Expected<std::unique_ptr<Module>>
dxilgen::readDXILModule(StringRef Bytes, LLVMContext &Context) {
  ShaderFile File;
  if (Error E = needsLLVM(identifyFile(Bytes))
                    ? readWithLLVM(Bytes, Context).moveInto(File)
                    : readWithCore(Bytes, Context).moveInto(File.M))
    return E;
  if (Error E = checkIsValidIR(*File.M))
    return E;
  return std::move(File.M);
}
