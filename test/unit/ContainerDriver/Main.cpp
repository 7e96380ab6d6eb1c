// Calls the container libraries on a finished DXIL module, for lit tests.
//
//   container-driver flags INPUT
//   container-driver bitcode|container|hashed INPUT OUTPUT

#include "../../../lib/Resource/Records.h"
#include "dxilgen/Bitcode/Writer.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Resource/ShaderFlags.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace dxilgen;

int main(int Argc, char **Argv) {
  ExitOnError Check("error: ");
  StringRef Mode = Argc > 1 ? Argv[1] : "";
  if (Argc != (Mode == "flags" ? 3 : 4))
    Check(createStringError("expected a mode, an input and perhaps an output"));
  auto Input = Check(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Argv[2])));
  LLVMContext Context;
  auto M = Check(readDXILModule(Input->getBuffer(), Context));
  auto Entries = Check(records::readEntryPoints(*M));
  ShaderTarget Target = Check(getModuleTarget(*M));

  if (Mode == "flags") {
    VersionTuple Validator = Check(records::readVersion(*M, "dx.valver"));
    uint64_t Flags = Check(computeShaderFlags(*M, Target, Validator));
    outs() << formatv("flags {0:x} features {1:x} declared {2:x}\n", Flags,
                      getFeatureBits(Flags),
                      Entries.empty() ? 0 : Entries[0].Flags);
    return 0;
  }
  SmallVector<char, 0> Bytes;
  Check(Mode == "bitcode" ? writeBitcode(*M, Target.Native16Bit, Bytes)
                          : writeContainer(*M, Bytes, {Mode == "hashed"}));
  Check(writeToOutput(Argv[3], [&](raw_ostream &OS) {
    OS.write(Bytes.data(), Bytes.size());
    return Error::success();
  }));
}
