// A piece of a ray-tracing pipeline that a library declares.

#ifndef DXILGEN_MODULE_SUBOBJECT_H
#define DXILGEN_MODULE_SUBOBJECT_H

#include "dxilgen/Table/Facts.h"
#include <string>
#include <vector>

namespace dxilgen {

/// Each kind uses only its own fields.
struct Subobject {
  std::string Name;
  spec::SubobjectKind Kind{};

  /// Of a state object's or a pipeline's configuration.
  uint32_t Flags = 0;
  uint32_t MaxRecursionDepth = 0;

  /// Of a shader configuration, in bytes.
  uint32_t MaxPayloadSize = 0, MaxAttributeSize = 0;

  /// In the form of the RTS0 part. A container does not keep the source.
  std::vector<uint8_t> RootSignature;
  std::string Source;

  /// Of an association.
  std::string Associated;
  std::vector<std::string> Exports;

  spec::HitGroupType HitGroup{};
  /// Empty for none.
  std::string AnyHit, ClosestHit, Intersection;
};

} // namespace dxilgen

#endif
