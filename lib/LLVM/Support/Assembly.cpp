// Runs LLVM's parser, and explains its failure.

#include "Support/Interface/Assembly.h"
#include "Support/Interface/Locale.h"
#include "Support/Interface/Nesting.h"
#include "Support/Interface/Reading.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxilgen;

void dxilgen::prepareReaders() {
  // The bitcode reader has only this switch.
  [[maybe_unused]] static const bool Failed = [] {
    cl::Option *Switch =
        cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info");
    return Switch && Switch->addOccurrence(0, Switch->ArgStr, "true");
  }();
}

Expected<std::unique_ptr<Module>>
dxilgen::parseAssemblyText(StringRef Text, LLVMContext &Context,
                           DataLayoutCallbackTy ChooseLayout,
                           SlotMapping *Slots) {
  if (Error E = checkTextNesting(Text))
    return E;
  ClassicLocale Locale;
  UnsafeReading Reading;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Problem;
  auto M = std::make_unique<Module>("", Context);
  if (!LLParser(Text, Sources, Problem, M.get(), nullptr, Context, Slots)
           .Run(/*UpgradeDebugInfo=*/false, ChooseLayout))
    return M;

  Error Syntax = diagnose(SourceLocation{"", unsigned(Problem.getLineNo()),
                                         unsigned(Problem.getColumnNo() + 1)},
                          DiagID::Syntax, Problem.getMessage());
  FileKind Kind = identifyFile(Text);
  if (Kind == FileKind::IR || Text.contains("\ndefine "))
    return Syntax;
  std::string Where = toString(std::move(Syntax));
  if (Kind == FileKind::HLSL)
    return toError(refuseFile(
        Kind, std::string("; compile it to LLVM IR first: ") + CompileAdvice));
  return toError(refuseFile(Kind, ", but not LLVM IR (" + Where + ")"));
}
