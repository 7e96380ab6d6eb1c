// Reads, lowers and writes.

#include "Compile.h"
#include "Bridge/Interface/DebugInfo.h"
#include "Errors.h"
#include "Lowering/Interface/Reader.h"
#include "Output.h"
#include "ShaderOutput.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;
using namespace dxilgen;

/// LLVM's own handler would not name the input, and would exit on an error.
static void reportFromLLVM(const DiagnosticInfo *Info, void *Input) {
  std::string Message;
  raw_string_ostream OS(Message);
  DiagnosticPrinterRawOStream Printer(OS);
  Info->print(Printer);
  if (Info->getSeverity() <= DS_Warning)
    report(Info->getSeverity() == DS_Error ? Severity::Error
                                           : Severity::Warning,
           *static_cast<StringRef *>(Input), Message);
}

static Error lowerForSPIRV(Module &M, const CompileOptions &Options) {
  if (Options.Output == FileType::Container ||
      Options.Listing != ResourceListing::None)
    return diagnose(DiagID::Argument,
                    "a module for SPIR-V has no container and no binding "
                    "table; write text and give that to llc");
  if (!Options.Lowering.Entry.empty() || Options.Lowering.AfterStep)
    return diagnose(
        DiagID::Argument,
        "--entry, --print-after and --stop-after are for DXIL, not SPIR-V");
  return lowerSPIRVConstantBuffers(M, Options.Lowering.TrustOffsets);
}

static Error lowerForDXIL(StringRef Input, Module &M,
                          const CompileOptions &Options, std::string *Container,
                          raw_ostream &Listing) {
  Expected<LoweringResult> Lowered = lowerToDXIL(M, Options.Lowering);
  if (!Lowered)
    return Lowered.takeError();
  for (const std::string &Warning : Lowered->Warnings)
    report(Severity::Warning, Input, Warning);
  if (!Lowered->Missing.empty()) {
    if (Options.Output == FileType::Container)
      return diagnose(DiagID::EntryPoint, Lowered->Missing);
    report(Severity::Warning, Input,
           Lowered->Missing + "; the text cannot become a container");
  }
  M.setSourceFileName("");
  if (Options.Listing == ResourceListing::Table)
    printResources(Listing, Lowered->Resources);
  else if (Options.Listing == ResourceListing::JSON)
    printResourcesAsJSON(Listing, Lowered->Resources);
  if (!Container)
    return Error::success();
  // Lowering has verified the root signature, if that is wanted.
  ContainerOptions Wanted{Options.ComputeHash};
  Wanted.CheckRootSignature = false;
  Wanted.StripDebugInfo = Options.StripsDebugInfo;
  return toError(code::writeContainer(std::move(Lowered->Finished), Wanted,
                                      Options.Lowering.Operations)
                     .moveInto(*Container));
}

static Error translate(StringRef Input, StringRef Bytes,
                       const CompileOptions &Options, std::string *Result,
                       std::string &Listing, bool &WasParsed) {
  // The process is about to end, so freeing the module would be wasted time.
  auto *Context = new LLVMContext;
  BuryPointer(Context);
  Context->setDiagnosticHandlerCallBack(reportFromLLVM, &Input);
  // A container has no local names, but the text parser needs them.
  bool IsContainer = Options.Output == FileType::Container;
  Context->setDiscardValueNames(IsContainer &&
                                identifyFile(Bytes) == FileKind::NewerBitcode);
  Expected<std::unique_ptr<Module>> Parsed = parseInput(Bytes, *Context);
  if (!Parsed)
    return Parsed.takeError();
  WasParsed = true;
  Module &M = *Parsed->release();
  Context->setDiscardValueNames(IsContainer);

  raw_string_ostream OS(Listing);
  if (Error E = M.getTargetTriple().isSPIRV()
                    ? lowerForSPIRV(M, Options)
                    : lowerForDXIL(Input, M, Options,
                                   IsContainer ? Result : nullptr, OS))
    return E;
  if (Context->getDiagHandlerPtr()->HasErrors)
    return alreadyReported();
  if (Options.StripsDebugInfo)
    stripDebugInfo(M);
  if (Result && !IsContainer)
    raw_string_ostream(*Result) << M;
  return Error::success();
}

bool dxilgen::compile(StringRef Input, StringRef Bytes, StringRef Output,
                      const CompileOptions &Options) {
  std::string Result, Listing;
  bool WasParsed = false;
  if (report(translate(Input, Bytes, Options,
                       Output.empty() ? nullptr : &Result, Listing, WasParsed),
             Input)) {
    if (std::string Advice = adviseOnRelease(Bytes, WasParsed); !Advice.empty())
      report(Severity::Note, Input, Advice);
    return false;
  }
  return (Output.empty() || writeShader(Input.str(), Output.str(), Result,
                                        Options.DebugOutput)) &&
         (Listing.empty() || writeOutput(Input, "-", Listing));
}
