// What becomes of each part of a container that is taken apart.

#ifndef DXILGEN_LIB_CONTAINER_PARTKINDS_H
#define DXILGEN_LIB_CONTAINER_PARTKINDS_H

#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace dxilgen::container {

/// Whether the writer makes the part from a module.
inline bool isDerivedPart(llvm::StringRef Name) {
  return llvm::is_contained<llvm::StringRef>(
      {spec::FeatureInfoPart, spec::InputSignaturePart,
       spec::OutputSignaturePart, spec::PatchConstantSignaturePart,
       spec::PipelineStateValidationPart, spec::RuntimeDataPart,
       spec::RootSignaturePart, spec::CompilerVersionPart, spec::ShaderHashPart,
       spec::ShaderStatisticsPart, spec::DXILPart},
      Name);
}

inline bool isDebugPart(llvm::StringRef Name) {
  return llvm::is_contained<llvm::StringRef>(
      {spec::ShaderDebugInfoDXILPart, spec::ShaderDebugNamePart,
       spec::ShaderSourceInfoPart, spec::ShaderPDBInfoPart},
      Name);
}

/// Whether the part is kept as bytes.
inline bool isOpaquePart(llvm::StringRef Name) {
  return !isDerivedPart(Name) && !isDebugPart(Name);
}

/// Whether the validator lets any container have this opaque part.
inline bool isAllowedOpaquePart(llvm::StringRef Name) {
  return Name == spec::PrivateDataPart || Name == spec::ResourceDefPart;
}

} // namespace dxilgen::container

#endif
