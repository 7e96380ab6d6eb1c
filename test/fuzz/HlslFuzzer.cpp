// Feeds arbitrary text to the HLSL reader, and prints whatever it accepts.

#include "LayoutPrinters.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace dxilgen;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  hlsl::ReaderOptions Options;
  Options.AllowIncludes = false;
  Options.Native16Bit = Size % 2 != 0;
  Expected<std::vector<hlsl::Buffer>> Buffers = hlsl::readBuffers(
      "input.hlsl", StringRef(reinterpret_cast<const char *>(Data), Size),
      Options);
  if (Error E = Buffers ? checkPrintable(*Buffers) : Buffers.takeError()) {
    consumeError(std::move(E));
    return 0;
  }
  raw_null_ostream OS;
  drawRows(OS, *Buffers);
  printJSON(OS, *Buffers);
  printCStructs(OS, *Buffers);
  return 0;
}
