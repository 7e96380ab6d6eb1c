// Reads a module from a container, bitcode or text.

#include "Internal.h"
#include "Module/Internal.h"
#include "Support/Text.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace dxilgen;

static Expected<ShaderFile> readByKind(StringRef Bytes, LLVMContext &Context) {
  if (identifyFile(Bytes) == FileKind::Bitcode)
    return readBitcode(Bytes, Context);
  std::string Text = Bytes.str();
  if (Error E = decodeText(Text))
    return E;
  if (FileKind Kind = identifyFile(Text); !isText(Kind))
    return refuseFile(Kind,
                      "; expected a container, or DXIL as bitcode or text");
  return readListing(Text, Context);
}

static Error checkIsDXIL(const Module &M) {
  const std::string &Triple = M.getTargetTriple().str();
  if (!Triple.empty() && !M.getTargetTriple().isDXIL())
    return diagnose(DiagID::FileKind,
                    "this seems to be LLVM IR for '" + Triple + "', not DXIL");
  if (findFinishedMetadata(M).empty())
    return diagnose(
        DiagID::FileKind,
        Triple.empty()
            ? "this seems to be LLVM IR with no target, not DXIL"
            : "this seems to be LLVM IR that has not been lowered to DXIL (it "
              "has no !dx.shaderModel); run dxil-lower on it");
  return Error::success();
}

Expected<ShaderFile> dxilgen::readShaderFile(StringRef Bytes,
                                             LLVMContext &Context) {
  std::optional<ContainerView> View;
  if (identifyFile(Bytes) == FileKind::Container)
    if (Error E = readContainer(Bytes).moveInto(View))
      return E;
  Expected<ShaderFile> File = readByKind(View ? View->Bitcode : Bytes, Context);
  if (!File)
    return File;
  if (Error E = checkIsDXIL(*File->M))
    return E;
  File->View = std::move(View);
  return File;
}

Error dxilgen::checkIsValidIR(Module &M) {
  std::string Report;
  raw_string_ostream OS(Report);
  bool BrokenDebugInfo = false;
  if (!verifyModule(M, nullptr, &BrokenDebugInfo))
    return Error::success();
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (unsigned Hint : {LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope,
                            LLVMContext::MD_noalias})
        I.setMetadata(Hint, nullptr);
  if (!verifyModule(M, &OS, &BrokenDebugInfo))
    return Error::success();
  return diagnose(DiagID::InvalidIR,
                  "not valid LLVM IR: " + StringRef(Report).split('\n').first);
}

Expected<std::unique_ptr<Module>>
dxilgen::readDXILModule(StringRef Bytes, LLVMContext &Context) {
  Expected<ShaderFile> File = readShaderFile(Bytes, Context);
  if (!File)
    return File.takeError();
  Module &M = *File->M;
  if (Error E = checkIsValidIR(M))
    return E;
  if (!File->View)
    return std::move(File->M);
  Expected<ModuleInfo> Info = readModuleInfo(M);
  if (!Info)
    return Info.takeError();
  if (Error E = restoreFromParts(*File->View, M, *Info))
    return E;
  if (auto Found = compareParts(*File->View, M, *Info, {}); !Found.empty())
    return Found[0].toError();
  writeModuleInfo(M, *Info);
  return std::move(File->M);
}
