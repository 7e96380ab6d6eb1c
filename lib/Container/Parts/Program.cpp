// DXIL and STAT: a header and bitcode. STAT has the module without its code,
// but with the names and annotations that DXIL leaves out.

#include "Bridge/Internal.h"
#include "Parts.h"
#include "dxilgen/Bridge/Errors.h"
#include "dxilgen/Encoding/Encoding.h"
#include "dxilgen/Framing/Framing.h"

using namespace llvm;

namespace dxilgen::container {

Expected<std::string> writeProgram(const Module &M, const ModuleInfo &Info,
                                   bool WithCode) {
  BridgeContents Wanted{{}, WithCode};
  for (const NamedMDNode &Named : M.named_metadata())
    if (isForBitcode(Named.getName()) && !isDescribed(Named.getName()))
      Wanted.Metadata.push_back(getNodes(Named));
  append_range(Wanted.Metadata, describeModule(M.getContext(), Info));

  Expected<std::string> Bitcode = [&]() -> Expected<std::string> {
    // Its memory then serves for the part.
    Expected<code::Module> Bridged = toCode(M, Info.Target.Native16Bit, Wanted);
    if (!Bridged)
      return Bridged.takeError();
    return toExpected(code::writeModule(*Bridged));
  }();
  if (!Bitcode)
    return Bitcode;
  return code::writeProgram({Info.Target.Model, Info.Target.Stage,
                             uint8_t(Info.Version.getMajor()),
                             uint8_t(*Info.Version.getMinor()), *Bitcode});
}

} // namespace dxilgen::container
