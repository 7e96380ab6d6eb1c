// SFI0: a bit for each optional feature that the shader needs.

#include "Parts.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"

namespace dxilgen::code::parts {

std::string writeFeatures(const ModuleInfo &Info) {
  return std::string(bytesOf(Little(getFeatureBits(Info.Flags))));
}

Fault checkFeatures(std::string_view Part) {
  if (Part.size() == sizeof(uint64_t))
    return {};
  return refuse(DiagID::Damaged, "has {0} bytes, not {1}", Part.size(),
                sizeof(uint64_t));
}

std::string compareFeatures(std::string_view Part, const ModuleInfo &Info) {
  uint64_t Stored = PartReader(Part).take<Little<uint64_t>>(),
           Needed = getFeatureBits(Info.Flags);
  return Stored == Needed
             ? ""
             : format("is {0:x}, but its module's flags call for {1:x}", Stored,
                      Needed);
}

} // namespace dxilgen::code::parts
