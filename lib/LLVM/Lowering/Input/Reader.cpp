// Reads text and bitcode as they are, with none of LLVM's upgrades.

#include "Lowering/Interface/Reader.h"
#include "NewerText.h"
#include "Support/Interface/Assembly.h"
#include "Support/Interface/Reading.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"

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

static ModuleOrError parseBitcode(StringRef Bytes, LLVMContext &Context) {
  prepareReaders();
  UnsafeReading Reading;
  ModuleOrError M =
      parseBitcodeFile({Bytes, ""}, Context, ParserCallbacks(chooseDataLayout));
  if (M)
    return M;
  return diagnose(DiagID::Damaged,
                  "cannot read the bitcode: " + toString(M.takeError()));
}

/// The release of LLVM that made \p Bytes, or 0 if they do not say.
static unsigned getRelease(StringRef Bytes) {
  std::string Producer;
  StringRef Version;
  if (identifyFile(Bytes) == FileKind::NewerBitcode) {
    UnsafeReading Reading;
    Producer =
        expectedToOptional(getBitcodeProducerString({Bytes, ""})).value_or("");
    Version = StringRef(Producer).split("LLVM").second;
  } else {
    Version = Bytes.split("clang version ").second;
  }
  unsigned Major;
  return Version.consumeInteger(10, Major) ? 0 : Major;
}

static ModuleOrError parseText(StringRef Text, LLVMContext &Context) {
  BridgedText Bridged = bridgeNewerText(Text, Context);
  ModuleOrError M = parseAssemblyText(
      Bridged.Text.empty() ? Text : Bridged.Text, Context, chooseDataLayout);
  if (M)
    if (Error E = spellOutLayouts(**M, Bridged))
      return E;
  return M;
}

ModuleOrError dxilgen::parseInput(StringRef Bytes, LLVMContext &Context) {
  FileKind Kind = identifyFile(Bytes);
  if (Kind == FileKind::NewerBitcode)
    return parseBitcode(Bytes, Context);
  if (Kind == FileKind::Bitcode)
    return alreadyLowered("DXIL bitcode");
  if (Kind == FileKind::Container)
    return alreadyLowered("a shader container");
  if (!isText(Kind))
    return toError(refuseFile(
        Kind, std::string("; expected LLVM IR as text or bitcode, as from ") +
                  CompileAdvice));
  ModuleOrError M = parseText(Bytes, Context);
  if (M || !Bytes.contains("\n!dx.shaderModel"))
    return M;
  consumeError(M.takeError());
  return alreadyLowered("a listing of DXIL");
}

std::string dxilgen::adviseOnRelease(StringRef Bytes, bool WasParsed) {
  constexpr unsigned Bridged = 23;
  unsigned Major = getRelease(Bytes);
  bool IsBitcode = identifyFile(Bytes) == FileKind::NewerBitcode;
  if (!Major || Major == LLVM_VERSION_MAJOR ||
      (Major == Bridged && !IsBitcode && WasParsed))
    return "";
  return "the file seems to come from LLVM " + utostr(Major) +
         ", but dxil-lower reads LLVM 22's IR, and the text that clang 23 "
         "writes for HLSL: " +
         (Major != Bridged ? "compile the shader with clang 22 or 23"
          : IsBitcode
              ? "have clang write text, with -Xclang -emit-llvm -Fc FILE"
              : "do without this construct, or use clang 22");
}
