// dxil-info check: the faults of finished shaders.

#include "Jobs.h"
#include "LLVMHalf.h"
#include "System.h"
#include "dxilgen/Core/Support/Files.h"
#include <charconv>

namespace dxilgen {

static constexpr Option
    FindingsAsJSON = {"json", nullptr,
                      "Print the findings as a line of JSON for each file"},
    AtOnce = {"j", "COUNT",
              "How many files to check at once (default: one for each core)"},
    RootSignatureFile =
        {"root-signature", "FILE",
         "Also check against the root signature in this container"},
    PreviousFile = {"previous-stage", "FILE",
                    "Also check the inputs against this shader's outputs"};

static void printFindings(const Findings &Found, std::string_view Path) {
  constexpr unsigned Limit = 20;
  // Warnings must not crowd errors out.
  for (bool AreWarnings : {false, true}) {
    Severity Level = AreWarnings ? Severity::Warning : Severity::Error;
    unsigned Count = 0;
    for (const Finding &F : Found) {
      if (F.IsWarning != AreWarnings || ++Count > Limit)
        continue;
      if (AreWarnings)
        report(Level, Path, F.toFailure().str());
      else
        report(F.toFailure(), Path);
      if (!F.Instruction.empty())
        report(Severity::Note, Path, "at " + F.Instruction);
    }
    if (Count > Limit)
      report(Level, Path, code::format("and {0} more", Count - Limit));
  }
  if (isValid(Found))
    print(makePrintable(Path) + ": ok\n");
}

/// Reads a container that an option names, in this process.
static bool readNeighbour(const std::string &Path,
                          const OperationSet &Operations,
                          code::ModuleInfo &Info) {
  std::string Bytes;
  if (report(readInput(Path).moveInto(Bytes), Path))
    return false;
  code::Result<code::OpenShader> Shader = code::openShader(Bytes, Operations);
  if (report(Shader ? Shader->Problem : Shader.takeFault(), Path))
    return false;
  Info = std::move(Shader->Info);
  return true;
}

static bool readPipeline(const Arguments &Given, const OperationSet &Operations,
                         code::Pipeline &Around) {
  if (Given.has(RootSignatureFile)) {
    code::ModuleInfo Info;
    if (!readNeighbour(Given.get(RootSignatureFile), Operations, Info))
      return false;
    if (Info.RootSignature.empty())
      return !report(code::refuse(DiagID::RootSignature,
                                  "this file holds no root signature"),
                     Given.get(RootSignatureFile));
    Around.RootSignature = std::move(Info.RootSignature);
  }
  return !Given.has(PreviousFile) ||
         readNeighbour(Given.get(PreviousFile), Operations,
                       Around.Previous.emplace());
}

static bool isForLLVM(std::string_view Bytes) {
  return needsLLVM(identifyFile(Bytes));
}

static bool checkFiles(const Arguments &Given) {
  std::string Count = Given.get(AtOnce, "0");
  unsigned Jobs = 0;
  if (auto [End, Failure] =
          std::from_chars(Count.data(), Count.data() + Count.size(), Jobs);
      *End || Failure != std::errc())
    return fail("-j is '{0}', but must be a number", Count);
  OperationSet Operations;
  code::Pipeline Around;
  if (!with_llvm::readOperations(Given, Operations) ||
      !readPipeline(Given, Operations, Around))
    return false;
  Batch All(Given.Operands, Jobs, [&](size_t Number, std::string_view Bytes) {
    const std::string &Path = Given.Operands[Number];
    code::Result<Findings> Found =
        (isForLLVM(Bytes) ? with_llvm::check : code::check)(Bytes, Operations,
                                                            Around);
    if (Given.has(FindingsAsJSON))
      print((Found ? printAsJSON(*Found, Path)
                   : printAsJSON(Found.failure(), Path)) +
            "\n");
    else if (!report(Found.takeFault(), Path))
      printFindings(*Found, Path);
    return Found && isValid(*Found);
  });
  All.runInThreads(isForLLVM);
  All.runInProcesses();
  return !All.countFailures();
}

Command getCheckCommand() {
  return {
      "check",
      "Verify containers, bitcode or text by the rules of Microsoft's "
      "validator",
      "FILE...",
      1,
      SIZE_MAX,
      {FindingsAsJSON, AtOnce, RootSignatureFile, PreviousFile, OwnOperations},
      checkFiles};
}

} // namespace dxilgen
