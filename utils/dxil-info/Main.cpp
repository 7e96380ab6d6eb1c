// dxil-info: runs the subcommand that the command line names.

#include "Command.h"
#include "CommandLine.h"
#include "Crashes.h"

using namespace llvm;
using namespace dxilgen;

static Error run() {
  for (Command *C : Command::all())
    if (*C)
      return C->Run(outs());
  return createStringError("no command given; 'dxil-info --help' lists them");
}

int main(int Argc, char **Argv) {
  installCrashHandlers();
  for (auto &Entry : cl::getRegisteredOptions())
    if (Entry.first != "help" && Entry.first != "version")
      Entry.second->setHiddenFlag(cl::ReallyHidden);
  if (!parseCommandLine(Argc, Argv, "dxil-info " DXILGEN_VERSION,
                        "Answers questions about DXIL operations and shaders"))
    return 1;

  Error Failure = run();
  outs().flush();
  if (std::error_code EC = outs().error()) {
    outs().clear_error();
    Failure =
        joinErrors(std::move(Failure), createFileError("standard output", EC));
  }
  return finish(std::move(Failure));
}
