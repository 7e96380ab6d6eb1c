// Reads text and bitcode without LLVM's upgrade of debug information, which
// verifies the module and aborts on the phis of handles that clang emits.

#include "Input.h"
#include "../../lib/Container/TextKind.h"
#include "dxilgen/Lowering/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxilgen;

using ModuleOrError = Expected<std::unique_ptr<Module>>;

static constexpr StringLiteral CompileAdvice =
    "clang-22 --driver-mode=dxc -T cs_6_0 -Xclang -emit-llvm FILE.hlsl -Fc "
    "FILE.ll";

static std::optional<std::string> chooseDataLayout(StringRef Triple,
                                                   StringRef Layout) {
  if (Layout.empty() && Triple.starts_with("dxil"))
    return DefaultDataLayout;
  return std::nullopt;
}

static Error alreadyLowered(StringRef What) {
  return createStringError("this seems to be " + What +
                           ", which is lowered already; 'dxil-info check' and "
                           "'dxil-info stats' read those");
}

static ModuleOrError parseBitcode(StringRef Bytes, LLVMContext &Context) {
  ModuleOrError M =
      parseBitcodeFile({Bytes, ""}, Context, ParserCallbacks(chooseDataLayout));
  if (M)
    return M;
  std::string Cause = toString(M.takeError());
  if (StringRef(Cause).contains("i8 must be 8-bit aligned"))
    return alreadyLowered("DXIL bitcode");
  return createStringError("cannot read the bitcode: " + Cause);
}

static ModuleOrError parseText(StringRef Text, LLVMContext &Context) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Problem;
  auto M = std::make_unique<Module>("", Context);
  if (!LLParser(Text, Sources, Problem, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false, chooseDataLayout))
    return M;

  std::string Where =
      ("line " + Twine(Problem.getLineNo()) + ", column " +
       Twine(Problem.getColumnNo() + 1) + ": " + Problem.getMessage())
          .str();
  if (Text.contains("!dx.shaderModel"))
    return alreadyLowered("a listing of DXIL");
  if (containsAny(Text, {"target triple", "\ndefine ", "\ndeclare "}) ||
      Text.starts_with("define "))
    return createStringError(Where);
  if (looksLikeHLSL(Text))
    return createStringError(
        "this seems to be HLSL source; compile it to LLVM IR first: " +
        CompileAdvice);
  return createStringError("this seems to be text, but not LLVM IR (" + Where +
                           ")");
}

void dxilgen::prepareParsers() {
  // The bitcode reader has only this switch.
  if (cl::Option *Switch =
          cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info"))
    Switch->addOccurrence(0, Switch->ArgStr, "true");
}

ModuleOrError dxilgen::parseInput(StringRef Bytes, LLVMContext &Context) {
  Bytes.consume_front("\xEF\xBB\xBF");
  if (Bytes.ltrim().empty())
    return createStringError("the file is empty; expected LLVM IR, as from " +
                             CompileAdvice);
  if (Bytes.starts_with("DXBC"))
    return alreadyLowered("a shader container");
  file_magic Magic = identify_magic(Bytes);
  if (Magic == file_magic::bitcode)
    return parseBitcode(Bytes, Context);
  if (Magic == file_magic::spirv_object)
    return createStringError(
        "this seems to be SPIR-V; give the LLVM IR that it was made from");
  if (Bytes.starts_with("\xFF\xFE") || Bytes.starts_with("\xFE\xFF"))
    return createStringError("this seems to be UTF-16 text; save it as UTF-8");
  if (Bytes.take_front(1024).contains('\0'))
    return createStringError(
        "this seems to be binary data; expected LLVM IR as text or bitcode");
  return parseText(Bytes, Context);
}

std::string dxilgen::adviseOnRelease(StringRef Bytes) {
  std::string Producer;
  StringRef Version;
  if (identify_magic(Bytes) == file_magic::bitcode) {
    Producer =
        expectedToOptional(getBitcodeProducerString({Bytes, ""})).value_or("");
    Version = StringRef(Producer).split("LLVM").second;
  } else {
    Version = Bytes.split("clang version ").second;
  }
  unsigned Major;
  if (Version.consumeInteger(10, Major) || Major == LLVM_VERSION_MAJOR)
    return "";
  return "\nnote: the file seems to come from LLVM " + utostr(Major) +
         ", but dxil-lower reads LLVM 22's IR: compile the shader with clang "
         "22";
}
