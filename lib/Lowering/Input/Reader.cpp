// Reads text and bitcode as they are, with none of LLVM's upgrades.

#include "Reader.h"
#include "Support/Assembly.h"
#include "Support/Text.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace dxilgen;

using ModuleOrError = Expected<std::unique_ptr<Module>>;

static std::optional<std::string> chooseDataLayout(StringRef Triple,
                                                   StringRef Layout) {
  if (Layout.empty() && Triple.starts_with("dxil"))
    return DefaultDataLayout;
  return std::nullopt;
}

static Error alreadyLowered(StringRef What) {
  return diagnose(DiagID::FileKind,
                  "this seems to be " + What +
                      ", which is lowered already; 'dxil-info check' and "
                      "'dxil-info stats' read those");
}

void dxilgen::prepareReaders() {
  // See parseAssemblyText. The bitcode reader has only this switch.
  [[maybe_unused]] static const bool Failed = [] {
    cl::Option *Switch =
        cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info");
    return Switch && Switch->addOccurrence(0, Switch->ArgStr, "true");
  }();
}

static ModuleOrError parseBitcode(StringRef Bytes, LLVMContext &Context) {
  prepareReaders();
  ModuleOrError M =
      parseBitcodeFile({Bytes, ""}, Context, ParserCallbacks(chooseDataLayout));
  if (M)
    return M;
  std::string Cause = toString(M.takeError());
  if (StringRef(Cause).contains("i8 must be 8-bit aligned"))
    return alreadyLowered("DXIL bitcode");
  return diagnose(DiagID::Damaged, "cannot read the bitcode: " + Cause);
}

ModuleOrError dxilgen::parseInput(StringRef Bytes, LLVMContext &Context) {
  FileKind Kind = identifyFile(Bytes);
  if (Kind == FileKind::Bitcode)
    return parseBitcode(Bytes, Context);
  if (Kind == FileKind::Container)
    return alreadyLowered("a shader container");
  if (!isText(Kind))
    return refuseFile(Kind,
                      Twine("; expected LLVM IR as text or bitcode, as from ") +
                          CompileAdvice);
  ModuleOrError M = parseAssemblyText(Bytes, Context, chooseDataLayout);
  if (M || !Bytes.contains("\n!dx.shaderModel"))
    return M;
  consumeError(M.takeError());
  return alreadyLowered("a listing of DXIL");
}

std::string dxilgen::adviseOnRelease(StringRef Bytes) {
  std::string Producer;
  StringRef Version;
  if (identifyFile(Bytes) == FileKind::Bitcode) {
    Producer =
        expectedToOptional(getBitcodeProducerString({Bytes, ""})).value_or("");
    Version = StringRef(Producer).split("LLVM").second;
  } else {
    Version = Bytes.split("clang version ").second;
  }
  unsigned Major;
  if (Version.consumeInteger(10, Major) || Major == LLVM_VERSION_MAJOR)
    return "";
  return "the file seems to come from LLVM " + utostr(Major) +
         ", but dxil-lower reads LLVM 22's IR: compile the shader with clang "
         "22";
}
