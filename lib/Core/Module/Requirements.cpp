#include "dxilgen/Core/Module/Requirements.h"
#include "dxilgen/Core/Calls/Names.h"
#include <bit>

namespace dxilgen::code {

using spec::RuleID;

template <typename... Values>
static Failure breakRule(RuleID Rule, const char *Pattern,
                         const Values &...Arguments) {
  return refuse(DiagID::Rule, Pattern, Arguments...).breaking(Rule);
}

Fault checkVersion(const ModuleInfo &Info) {
  DXILVersion Needed{spec::kDxilMajor, Info.Target.Model.Minor};
  // A library for a linker has the version of its producer.
  if (Info.Version == Needed || Needed.Minor == spec::kOfflineMinor)
    return {};
  return breakRule(RuleID::SmDxilVersion,
                   "!dx.version must be {0} for this shader model, not {1}",
                   Needed.str(), Info.Version.str());
}

Fault checkEntryList(const ModuleInfo &Info) {
  if (Info.isLibrary() ||
      (Info.Entries.size() == 1 && Info.Entries[0].Stage == Info.Target.Stage))
    return {};
  return breakRule(RuleID::MetaEntryFunction,
                   "!dx.entryPoints of a {0} shader needs one record, with a "
                   "function of that stage",
                   getStageName(Info.Target.Stage));
}

Fault checkResourceList(const ModuleInfo &Info) {
  if (Info.EntryNamesResources)
    return {};
  return refuse(DiagID::Metadata,
                "the entry point's resources are not those of !dx.resources");
}

Fault checkRequiredTags(const EntryPoint &Entry) {
  // The validator does without these.
  constexpr uint64_t Optional =
      spec::maskOf(spec::EntryTag::NodeId) |
      spec::maskOf(spec::EntryTag::NodeLaunchType) |
      spec::maskOf(spec::EntryTag::NodeLocalRootArgumentsTableIndex);
  uint64_t Missing = spec::findStageRule(Entry.Stage)->RequiredTags &
                     ~Optional & ~getStatedTags(Entry);
  if (!Missing)
    return {};
  return breakRule(RuleID::MetaRequired,
                   "the record in !dx.entryPoints lacks the property {0}, "
                   "which {1} shaders need",
                   spell(spec::EntryTag(std::countr_zero(Missing))),
                   getStageName(Entry.Stage));
}

Fault checkGroupSize(ShaderStage Stage, const Extent3D &Size) {
  const spec::StageRule &Limits = *spec::findStageRule(Stage);
  const Extent3D Most{Limits.MaxGroupX, Limits.MaxGroupY, Limits.MaxGroupZ};
  for (unsigned Axis = 0; Axis != Size.size(); ++Axis)
    if (Size[Axis] - 1 >= Most[Axis])
      return breakRule(
          RuleID::SmThreadGroupChannelRange,
          "the group's size in {0} is {1}, but must be from 1 to {2}",
          "XYZ"[Axis], Size[Axis], Most[Axis]);
  if (uint32_t Threads = Size[0] * Size[1] * Size[2];
      Threads > Limits.MaxGroupThreads)
    return breakRule(
        RuleID::SmMaxTheadGroup,
        "the number of threads in a group is {0}, but must be from 1 to {1}",
        Threads, Limits.MaxGroupThreads);
  return {};
}

Fault checkWaveSize(WaveSize Wave) {
  auto [Least, Greatest, Preferred] = Wave;
  if (!Least && (Greatest || Preferred))
    return breakRule(
        RuleID::SmWaveSizeAllZeroWhenUndefined,
        "with no least wave size, the greatest and the preferred must be 0");
  for (uint32_t Size : {Least, Greatest, Preferred})
    if (Size && (!std::has_single_bit(Size) || Size < spec::kMinWaveSize ||
                 Size > spec::kMaxWaveSize))
      return breakRule(
          RuleID::SmWaveSizeValue,
          "the wave size {0} must be a power of two from {1} to {2}", Size,
          spec::kMinWaveSize, spec::kMaxWaveSize);
  if (Greatest ? Greatest == Least : Preferred)
    return breakRule(
        RuleID::SmWaveSizeMaxAndPreferredZeroWhenNoRange,
        "for the one wave size {0}, the greatest and the preferred must be 0",
        Least);
  if (Greatest && Greatest < Least)
    return breakRule(
        RuleID::SmWaveSizeMaxGreaterThanMin,
        "the greatest wave size, {0}, must be above the least, {1}", Greatest,
        Least);
  if (Preferred && (Preferred < Least || Preferred > Greatest))
    return breakRule(
        RuleID::SmWaveSizePreferredInRange,
        "the preferred wave size is {0}, but must be from {1} to {2}",
        Preferred, Least, Greatest);
  return {};
}

Fault completeWaveSize(WaveSize &Wave, ShaderModel Model) {
  if (Wave.Greatest == Wave.Least &&
      (!Wave.Preferred || Wave.Preferred == Wave.Least))
    Wave = {Wave.Least};
  if (Fault Wrong = checkWaveSize(Wave); Wrong || !Wave.Least)
    return refuse(DiagID::EntryPoint, "is out of range: {0}",
                  Wrong ? Wrong->Message : "a wave cannot be empty");
  if (ShaderModel Needed{6, uint8_t(Wave.Greatest ? 8 : 6)}; Model < Needed)
    return refuse(DiagID::EntryPoint, "needs shader model {0}", Needed);
  return {};
}

} // namespace dxilgen::code
