// The shader models and stages that DXIL has, and that each operation has.

#include "Models.h"
#include "dxilgen/Core/Calls/Calls.h"

namespace dxilgen::code {

std::string explainUnknownModel() {
  return format(", which DXIL does not have (the last is {0})",
                spec::LastShaderModel);
}

Fault checkTarget(ShaderTarget Target) {
  if (!*getStageName(Target.Stage))
    return refuse(
        DiagID::Target,
        "the target has the stage number {0}, which DXIL does not have",
        unsigned(Target.Stage));
  // The model 6.x, of a library that is only for linking.
  bool IsOffline = Target.Stage == ShaderStage::Library &&
                   Target.Model == ShaderModel{6, spec::kOfflineMinor};
  if (IsOffline || spec::isKnown(Target.Model))
    return {};
  return refuse(DiagID::Target, "the target has shader model {0}{1}",
                Target.Model, explainUnknownModel());
}

Result<ShaderTarget> parseProfile(std::string_view Profile, uint64_t Major,
                                  uint64_t Minor) {
  // The stages that exist only in a library have its profile too.
  std::optional<ShaderStage> Stage;
  for (const spec::StageRule &Rule : spec::getStageRules())
    if (Profile == Rule.Profile && Stage != ShaderStage::Library)
      Stage = Rule.Stage;
  if (!Stage)
    return refuse(DiagID::Target, "!dx.shaderModel has the unknown stage '{0}'",
                  Profile);
  ShaderTarget Target{{uint8_t(Major), uint8_t(Minor)}, *Stage};
  if ((Major | Minor) > UINT8_MAX || checkTarget(Target))
    return refuse(DiagID::Target, "!dx.shaderModel has shader model {0}.{1}{2}",
                  Major, Minor, explainUnknownModel());
  return Target;
}

Fault checkTarget(const OpCodeProperty &Op, ShaderTarget Target) {
  if (Fault E = checkTarget(Target))
    return E;
  if (Op.isAvailable(Target.Model, Target.Stage))
    return {};
  const char *Name = Op.getName(), *Stage = getStageName(Target.Stage);
  if (!Op.Models.contains(Target.Model))
    return refuseModel(Name, Op.Models, Target.Model);
  if (Target.Stage == ShaderStage::Library)
    return refuse(DiagID::OpStage, "{0} is not allowed in a library", Name);
  if (ModelRange Models = Op.getModels(Target.Stage); !Models.empty())
    return refuseModel(format("{0} in {1} shaders", Name, Stage), Models,
                       Target.Model);
  std::vector<std::string> Stages;
  for (unsigned I = 0; I != NumShaderStages; ++I)
    if (Op.Stages >> I & 1 && ShaderStage(I) != ShaderStage::Library)
      Stages.emplace_back(getStageName(ShaderStage(I)));
  return refuse(DiagID::OpStage,
                "{0} is not allowed in {1} shaders; it is for {2}", Name, Stage,
                Stages.empty() ? "libraries"
                               : listChoices(Stages, " and ") + " shaders");
}

} // namespace dxilgen::code
