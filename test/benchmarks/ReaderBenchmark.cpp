// Reads the DXIL parts of containers with the core's reader and with LLVM's.
//
//   reader-benchmark time FILE...   prints the seconds that each takes for all
//   reader-benchmark ours|llvm|neither FILE   reads once, for a heap profiler

#include "Bridge/Interface/Readers.h"
#include "Fastest.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace dxilgen;

static bool readWithOurs(StringRef Bitcode) {
  return bool(code::readModule(Bitcode));
}

static bool readWithoutBodies(StringRef Bitcode) {
  return bool(code::readModule(Bitcode, {/*SkipBodies=*/true}));
}

/// A context keeps the types and constants of its modules, so each gets its
/// own.
static bool readWithTheirs(StringRef Bitcode) {
  LLVMContext Context;
  return !errorToBool(
      parseBitcodeFile({Bitcode, ""}, Context, ParserCallbacks(fixDataLayout))
          .takeError());
}

int main(int Argc, char **Argv) {
  ExitOnError Check("error: ");
  StringRef Mode = Argc > 2 ? Argv[1] : "";
  std::vector<std::string> All;
  for (int I = 2; I < Argc; ++I) {
    auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Argv[I])));
    All.push_back(Check(readContainer(File->getBuffer())).Bitcode.str());
  }
  if (Mode == "ours" || Mode == "llvm")
    return !(Mode == "ours" ? readWithOurs : readWithTheirs)(All[0]);
  if (Mode != "time")
    return Mode != "neither";
  auto ReadAll = [&](bool (*Read)(StringRef)) {
    return [&All, Read] { return all_of(All, Read); };
  };
  return !printFastest(9, {ReadAll(readWithOurs), ReadAll(readWithoutBodies),
                           ReadAll(readWithTheirs)});
}
