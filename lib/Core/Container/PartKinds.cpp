// What becomes of each part of a container that is taken apart.

#include "dxilgen/Core/Container/Container.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

/// Whether the writer makes the part from a module.
static bool isDerivedPart(std::string_view Name) {
  return contains<const char *>(
      {spec::FeatureInfoPart, spec::InputSignaturePart,
       spec::OutputSignaturePart, spec::PatchConstantSignaturePart,
       spec::PipelineStateValidationPart, spec::RuntimeDataPart,
       spec::RootSignaturePart, spec::CompilerVersionPart, spec::ShaderHashPart,
       spec::ShaderStatisticsPart, spec::DXILPart},
      Name);
}

bool isDebugPart(std::string_view Name) {
  return contains<const char *>(
      {spec::ShaderDebugInfoDXILPart, spec::ShaderDebugNamePart,
       spec::ShaderSourceInfoPart, spec::ShaderPDBInfoPart},
      Name);
}

bool isOpaquePart(std::string_view Name) {
  return Name == spec::ShaderDebugNamePart ||
         (!isDerivedPart(Name) && !isDebugPart(Name));
}

bool isAllowedOpaquePart(std::string_view Name) {
  return Name == spec::PrivateDataPart || Name == spec::ResourceDefPart ||
         Name == spec::ShaderDebugNamePart;
}

std::string explainUnknownPart(std::string_view Name) {
  return format("the {0} part is kept, though the validator refuses a "
                "container that has it",
                escape(Name));
}

} // namespace dxilgen::code
