#include "dxilgen/Bitcode/Writer.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Bridge/Errors.h"
#include "dxilgen/Encoding/Encoding.h"

using namespace llvm;

Error dxilgen::writeBitcode(const Module &M, bool Native16Bit,
                            SmallVectorImpl<char> &Out) {
  Expected<code::Module> Bridged = toCode(M, Native16Bit);
  if (!Bridged)
    return Bridged.takeError();
  Expected<std::string> Bitcode = toExpected(code::writeModule(*Bridged));
  if (Bitcode)
    Out.append(Bitcode->begin(), Bitcode->end());
  return Bitcode.takeError();
}
