// dxil-link: links libraries into a shader or into another library.

#include "CommandLine.h"
#include "DebugOptions.h"
#include "Errors.h"
#include "Output.h"
#include "ShaderOutput.h"
#include "StripOptions.h"
#include "System.h"
#include "dxilgen/Link/Link.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace dxilgen;

static cl::OptionCategory Category("Options");
static cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<library>..."),
                                    cl::cat(Category));
static cl::opt<std::string>
    Output("o", cl::desc("The output file (default: standard output)"),
           cl::value_desc("file"), cl::init("-"), cl::cat(Category));
static cl::opt<std::string>
    Profile("target", cl::desc("What to make, such as ps_6_6 or lib_6_6"),
            cl::value_desc("profile"), cl::Required, cl::cat(Category));
static cl::opt<std::string> Entry(
    "entry",
    cl::desc("The entry point (default: the only one of the stage, or main)"),
    cl::value_desc("name"), cl::cat(Category));
static cl::list<std::string> Exports(
    "export",
    cl::desc("Keep only these functions in a library; NEW=NAME renames one"),
    cl::value_desc("name,..."), cl::CommaSeparated, cl::cat(Category));
static StripOptions Strip(Category);
static DebugOptions Debug(Category);

static bool run() {
  if (report(Debug.check()) || !checkTakesBinary(Output))
    return false;
  std::vector<std::string> Contents(Inputs.size());
  std::vector<LinkInput> Libraries;
  for (auto [Path, Bytes] : zip(Inputs, Contents)) {
    if (isRegularFile(Path) &&
        (isSameFile(Path, Output) || isSameFile(Path, Debug.Output)))
      return fail("{0} is an input, and cannot be the output too", Path);
    if (report(readInput(Path).moveInto(Bytes), Path))
      return false;
    Libraries.push_back({Path, Bytes});
  }
  LinkOptions Options{
      Profile, Entry, Exports, {{}, Strip.Reflection, Strip.RootSignature}};
  Options.Container.StripDebugInfo = Debug.Strips;
  ToolOutput Linked;
  if (report(link(Libraries, Options).moveInto(Linked)))
    return false;
  for (const std::string &Warning : Linked.Warnings)
    report(Severity::Warning, "", Warning);
  return writeShader("", Output, Linked.Bytes, Debug.Output);
}

int main(int Argc, char **Argv) {
  installHandlersForLLVM();
  cl::HideUnrelatedOptions(Category);
  if (!parseCommandLine(Argc, Argv, "dxil-link " DXILGEN_VERSION,
                        "Links libraries into a shader or another library"))
    return 1;
  return finish(run());
}
