#include "Output.h"
#include "Report.h"
#include "System.h"

namespace dxilgen {

bool writeOutput(std::string_view Input, const std::string &Path,
                 std::string_view Bytes) {
  code::Fault Failure = writeFile(Path, Bytes);
  if (Failure)
    report(Severity::Error, Input,
           code::format("cannot write {0}: {1}",
                        Path == "-" ? "standard output" : Path,
                        Failure->Message));
  return !Failure;
}

bool checkTakesBinary(std::string_view Path) {
  return Path != "-" || !isTerminal(stdout) ||
         fail("a container is binary; give -o");
}

} // namespace dxilgen
