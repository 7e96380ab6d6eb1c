// SFI0: a bit for each optional feature that the shader needs.

#include "Parts.h"
#include "dxilgen/Analysis/ShaderFlags.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace dxilgen::container {

Buffer writeFeatures(const ModuleInfo &Info) {
  Buffer Out;
  append(Out, support::ulittle64_t(getFeatureBits(Info.Flags)));
  return Out;
}

Error checkFeatures(StringRef Part) {
  return checkSize(Part, sizeof(uint64_t));
}

std::string compareFeatures(StringRef Part, const ModuleInfo &Info) {
  uint64_t Stored = support::endian::read64le(Part.data());
  uint64_t Needed = getFeatureBits(Info.Flags);
  // Later releases may give meanings to the other bits.
  uint64_t Known =
      getFeatureBits(~uint64_t(0)) |
      getFeatureBits(maskOf(spec::ShaderFlagBit::LowPrecisionPresent));
  if (!((Stored ^ Needed) & Known))
    return "";
  return formatv("is {0:x}, but its module's flags call for {1:x}", Stored,
                 Needed);
}

} // namespace dxilgen::container
