#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

bool dxilgen::parseCommandLine(int Argc, char **Argv, const char *Version,
                               const char *Overview) {
  cl::SetVersionPrinter([Version](raw_ostream &OS) { OS << Version << '\n'; });
  // Without a stream, LLVM crashes when it reports a bad response file.
  return cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs());
}
