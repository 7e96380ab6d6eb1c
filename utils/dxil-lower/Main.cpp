// dxil-lower: lowers LLVM IR to DXIL, for one shader or many.

#include "CommandLine.h"
#include "Compile.h"
#include "DebugOptions.h"
#include "DigestOptions.h"
#include "Jobs.h"
#include "OperationsOption.h"
#include "Output.h"
#include "Paths.h"
#include "StepOptions.h"
#include "dxilgen/Core/Support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxilgen;

static cl::OptionCategory Category("Options");
static cl::list<std::string>
    Inputs(cl::Positional, cl::OneOrMore,
           cl::desc("<LLVM IR files, - or @response-file>"), cl::cat(Category));
static cl::opt<std::string>
    Output("o", cl::desc("The output file (default: standard output)"),
           cl::value_desc("file"), cl::cat(Category));
static cl::opt<std::string>
    OutputDir("output-dir",
              cl::desc("Write NAME.ll or NAME.dxil here for each input"),
              cl::value_desc("folder"), cl::cat(Category));
static cl::opt<unsigned> AtOnce(
    "j",
    cl::desc("How many inputs to lower at once (default: one for each core)"),
    cl::value_desc("count"), cl::Prefix, cl::cat(Category));
static cl::opt<FileType>
    Kind("filetype", cl::desc("What to write"), cl::init(FileType::Text),
         cl::values(clEnumValN(FileType::Text, "asm", "LLVM text (default)"),
                    clEnumValN(FileType::Container, "obj", "A container")),
         cl::cat(Category));
static cl::opt<std::string>
    Entry("entry", cl::desc("The entry point to keep, if there are several"),
          cl::value_desc("name"), cl::cat(Category));
static cl::opt<bool>
    KeepUnused("keep-unused-resources",
               cl::desc("Bind the resources that no code uses too, so that a "
                        "shader's variants agree"),
               cl::cat(Category));
static OperationsOption Operations(Category);
static DigestOptions Digest(Category);
static DebugOptions Debug(Category);
static cl::opt<bool>
    TrustOffsets("trust-offsets",
                 cl::desc("Take the IR's offsets in constant and structured "
                          "buffers, even where Direct3D's differ"),
                 cl::cat(Category));
static cl::opt<ResourceListing>
    Listing("print-resources", cl::desc("Print the binding table"),
            cl::ValueOptional, cl::init(ResourceListing::None),
            cl::values(clEnumValN(ResourceListing::Table, "", "As dxc does"),
                       clEnumValN(ResourceListing::JSON, "json", "As JSON")),
            cl::cat(Category));

static Error checkOptions() {
  if (!Output.empty() && !OutputDir.empty())
    return createStringError("give -o or --output-dir, not both");
  if (Inputs.size() > 1 && OutputDir.empty())
    return createStringError("several inputs need --output-dir");
  if (!OutputDir.empty() && is_contained(Inputs, "-"))
    return createStringError(
        "standard input has no name to use in --output-dir; give -o");
  if (Digest.choosesDigest() && Kind != FileType::Container)
    return createStringError("--digest and --compute-hash need --filetype=obj");
  if (Listing != ResourceListing::None && (Output == "-" || Inputs.size() > 1))
    return createStringError(
        "--print-resources takes one input, and standard output for itself");
  if (!Debug.Output.empty() && Kind != FileType::Container)
    return createStringError("--debug-output needs --filetype=obj");
  if (Inputs.size() > 1 && !getFileName(Debug.Output).empty())
    return createStringError(
        "several inputs need a folder for --debug-output; end it with /");
  return Debug.check();
}

static Error checkOutputsAreDistinct(ArrayRef<std::string> Outputs) {
  StringMap<StringRef> Writers;
  for (auto [Input, Path] : zip(Inputs, Outputs)) {
    if (Path.empty() || Path == "-")
      continue;
    auto [Writer, IsNew] = Writers.try_emplace(canonicalize(Path), Input);
    if (!IsNew)
      return createStringError(Writer->second + " and " + Input +
                               " would both write " + Path);
  }
  if (!Debug.Output.empty())
    Writers.try_emplace(canonicalize(Debug.Output));
  std::vector<std::string> Read(Inputs.begin(), Inputs.end());
  Read.push_back(Operations.getPath());
  for (const std::string &Input : Read)
    if (sys::fs::is_regular_file(Input) &&
        Writers.contains(canonicalize(Input)))
      return createStringError(Input +
                               " is an input, and cannot be an output too");
  return Error::success();
}

/// One for each input; empty for none.
static Expected<std::vector<std::string>> planOutputs() {
  if (Error E = checkOptions())
    return E;
  std::vector<std::string> Outputs;
  for (const std::string &Input : Inputs) {
    SmallString<128> Path(OutputDir.empty() ? Output : OutputDir);
    if (!OutputDir.empty())
      sys::path::append(Path, sys::path::stem(Input) +
                                  (Kind == FileType::Text ? ".ll" : ".dxil"));
    else if (Path.empty() && Listing == ResourceListing::None)
      Path = "-";
    Outputs.emplace_back(Path);
  }
  if (Kind == FileType::Container && !checkTakesBinary(Outputs[0]))
    return alreadyReported();
  if (Error E = checkOutputsAreDistinct(Outputs))
    return E;
  if (!OutputDir.empty())
    if (std::error_code EC = sys::fs::create_directories(OutputDir))
      return createFileError(OutputDir, EC);
  return Outputs;
}

static Error run(const StepOptions &Steps) {
  if (Error E = Steps.check())
    return E;
  if (Steps.stops() &&
      (Kind != FileType::Text || Listing != ResourceListing::None))
    return createStringError(
        "--stop-after gives only text: no container and no binding table");
  Expected<OperationTable> Table = Operations.load();
  if (!Table)
    return Table.takeError();
  Expected<bool> ComputeHash = Digest.computesHash();
  if (!ComputeHash)
    return ComputeHash.takeError();
  Expected<std::vector<std::string>> Outputs = planOutputs();
  if (!Outputs)
    return Outputs.takeError();
  CompileOptions Options{{Entry, *Table}, Kind,         Listing,
                         *ComputeHash,    Debug.Strips, Debug.Output};
  Options.Lowering.KeepUnusedResources = KeepUnused;
  Options.Lowering.TrustOffsets = TrustOffsets;
  Options.Lowering.Verify = Digest.verifies();
  Steps.apply(Options.Lowering);
  Batch All(*&Inputs, AtOnce, [&](size_t Number, std::string &Bytes) {
    return !report(decodeText(Bytes), Inputs[Number]) &&
           compile(Inputs[Number], Bytes, (*Outputs)[Number], Options);
  });
  All.runInProcesses();
  size_t Failed = All.countFailures();
  if (Failed && Inputs.size() > 1)
    return createStringError(Twine(Failed) + " of " + Twine(Inputs.size()) +
                             " inputs failed");
  return Failed ? alreadyReported() : Error::success();
}

int main(int Argc, char **Argv) {
  installHandlersForLLVM();
  StepOptions Steps(Category);
  cl::HideUnrelatedOptions(Category);
  if (!parseCommandLine(Argc, Argv, "dxil-lower " DXILGEN_VERSION,
                        "Lowers LLVM IR with llvm.dx intrinsics to DXIL"))
    return 1;
  return finish(!report(run(Steps)));
}
