// check-benchmark FILE... prints the seconds that it takes to check all the
// containers, and then those that LLVM takes to read their bitcode and run its
// verifier.

#include "Bridge/Interface/Readers.h"
#include "Fastest.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Verify/Verify.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace dxilgen;

static bool checkWithOurs(const std::string &Container) {
  code::Result<Findings> Found = code::check(Container);
  return Found && isValid(*Found);
}

/// LLVM 22 refuses some hints of valid DXIL, so its verdict does not count.
static bool checkWithTheirs(const std::string &Bitcode) {
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M =
      parseBitcodeFile({Bitcode, ""}, Context, ParserCallbacks(fixDataLayout));
  if (M)
    verifyModule(**M);
  return !errorToBool(M.takeError());
}

int main(int Argc, char **Argv) {
  ExitOnError Check("error: ");
  std::vector<std::string> Containers, Modules;
  for (const char *Path : ArrayRef(Argv, Argc).drop_front()) {
    Containers.push_back(Check(toExpected(readFile(Path))));
    Modules.push_back(Check(readContainer(Containers.back())).Bitcode.str());
  }
  return !printFastest(9, {[&] { return all_of(Containers, checkWithOurs); },
                           [&] { return all_of(Modules, checkWithTheirs); }});
}
