// Calls the container libraries on a finished DXIL module, for lit tests.
//
//   container-driver flags INPUT
//   container-driver bitcode|container|hashed|default INPUT OUTPUT

#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Bitcode/Writer.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/IR/Module.h"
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
  ModuleInfo Info = Check(readModuleInfo(*M));

  if (Mode == "flags") {
    uint64_t Flags = Check(computeShaderFlags(*M, Info));
    outs() << formatv("flags {0:x} features {1:x} declared {2:x}\n", Flags,
                      getFeatureBits(Flags), Info.Flags);
    return 0;
  }
  ContainerOptions Options;
  if (Mode != "default")
    Options.ComputeHash = Mode == "hashed";
  SmallVector<char, 0> Bytes;
  Check(Mode == "bitcode" ? writeBitcode(*M, Info.Target.Native16Bit, Bytes)
                          : writeContainer(*M, Bytes, Options));
  Check(writeToOutput(Argv[3], [&](raw_ostream &OS) {
    OS.write(Bytes.data(), Bytes.size());
    return Error::success();
  }));
}
