// dxil-edit: changes a compiled shader.

#include "CommandLine.h"
#include "Crashes.h"
#include "RunTool.h"
#include "dxilgen/Edit/Edit.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace dxilgen;

static cl::OptionCategory Category("Options");
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<a container or bitcode, or ->"),
                                  cl::cat(Category));
static cl::opt<std::string> Output(
    "o",
    cl::desc(
        "The output file, which may be the input (default: standard output)"),
    cl::value_desc("file"), cl::init("-"), cl::cat(Category));
static cl::opt<bool>
    Reencode("reencode",
             cl::desc("Write each module again, and keep every other part"),
             cl::cat(Category));

static Error run() {
  if (Output == "-" && sys::Process::StandardOutIsDisplayed())
    return createStringError("a container is binary; give -o");
  return runEditor(Input, Output, [](StringRef Bytes) {
    return runOnBinary(
        Bytes, [](StringRef Binary) { return code::edit(Binary, {Reencode}); });
  });
}

int main(int Argc, char **Argv) {
  installCrashHandlers();
  cl::HideUnrelatedOptions(Category);
  if (!parseCommandLine(Argc, Argv, "dxil-edit " DXILGEN_VERSION,
                        "Changes a compiled shader"))
    return 1;
  return finish(run());
}
