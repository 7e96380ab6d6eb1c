// dxil-pack: makes a container of finished DXIL.

#include "CommandLine.h"
#include "DebugOptions.h"
#include "DigestOptions.h"
#include "OperationsOption.h"
#include "Output.h"
#include "RunTool.h"
#include "StripOptions.h"
#include "dxilgen/Tools/Tools.h"

using namespace llvm;
using namespace dxilgen;

static cl::OptionCategory Category("Options");
static cl::opt<std::string>
    Input(cl::Positional, cl::Required,
          cl::desc("<DXIL as text, bitcode or a container, or ->"),
          cl::cat(Category));
static cl::opt<std::string>
    Output("o", cl::desc("The output file (default: standard output)"),
           cl::value_desc("file"), cl::init("-"), cl::cat(Category));
static cl::opt<bool> Recompute(
    "recompute",
    cl::desc(
        "Compute shader flags, usage masks and dependencies from the code"),
    cl::cat(Category));
static StripOptions Strip(Category);
static cl::opt<bool> RootOnly("root-signature-only",
                              cl::desc("Write the root signature alone"),
                              cl::cat(Category));
static DebugOptions Debug(Category);
static DigestOptions Digest(Category);
static OperationsOption Operations(Category);

static Error run() {
  if (Strip.RootSignature && RootOnly)
    return createStringError(
        "give --strip-root-signature or --root-signature-only, not both");
  if (Error E = Debug.check())
    return E;
  if (!checkTakesBinary(Output))
    return alreadyReported();
  Expected<OperationTable> Table = Operations.load();
  if (!Table)
    return Table.takeError();
  Expected<bool> ComputeHash = Digest.computesHash();
  if (!ComputeHash)
    return ComputeHash.takeError();
  PackOptions Options{
      {*ComputeHash, Strip.Reflection, Strip.RootSignature, RootOnly},
      Recompute,
      Digest.verifies(),
      *Table};
  Options.Container.StripDebugInfo = Debug.Strips;
  auto Pack = [&](StringRef Bytes) -> code::Result<ToolOutput> {
    ToolOutput Result;
    // There may be several errors, and a Result holds one.
    if (report(pack(Bytes, Options).moveInto(Result), Input))
      return code::Failure{};
    return Result;
  };
  return runTool(Input, Output, Pack, Debug.Output) ? Error::success()
                                                    : alreadyReported();
}

int main(int Argc, char **Argv) {
  installHandlersForLLVM();
  cl::HideUnrelatedOptions(Category);
  if (!parseCommandLine(Argc, Argv, "dxil-pack " DXILGEN_VERSION,
                        "Makes a container of finished DXIL"))
    return 1;
  return finish(!report(run()));
}
