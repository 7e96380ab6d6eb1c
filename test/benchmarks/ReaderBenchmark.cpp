// Reads the DXIL parts of containers with the core's reader and with LLVM's.
//
//   reader-benchmark time FILE...   prints the seconds that each takes for all
//   reader-benchmark ours|llvm|neither FILE   reads once, for a heap profiler

#include "Bridge/Interface/Readers.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include <chrono>
#include <cmath>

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

  // They take turns, and the fastest turn of each counts.
  std::pair<bool (*)(StringRef), double> Readers[] = {
      {readWithOurs, HUGE_VAL},
      {readWithoutBodies, HUGE_VAL},
      {readWithTheirs, HUGE_VAL}};
  for (int Turn = 0; Turn != 9; ++Turn)
    for (auto &[Read, Fastest] : Readers) {
      auto Start = std::chrono::steady_clock::now();
      if (!all_of(All, Read))
        Check(createStringError("a reader refuses one of the files"));
      Fastest = std::min(Fastest, std::chrono::duration<double>(
                                      std::chrono::steady_clock::now() - Start)
                                      .count());
    }
  for (auto [Read, Fastest] : Readers)
    errs() << Fastest << '\n';
}
