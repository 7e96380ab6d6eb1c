// Takes from a container's parts what its module lacks, and checks the others
// against the module.

#include "Digest.h"
#include "Parts/Parts.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Container/DebugFile.h"
#include "dxilgen/Core/Module/Reflection.h"
#include "dxilgen/Core/Module/Signatures.h"

namespace dxilgen::code {

using namespace parts;
using spec::RuleID;

static Fault restoreReflection(const ContainerView &View,
                               std::string_view PartName, Module &M,
                               ModuleInfo &Info) {
  Result<Module> Other = readModuleIn(View, PartName, /*SkipBodies=*/true);
  if (!Other)
    return Other.takeFault();
  Result<ModuleInfo> Reflection =
      readModuleInfo(*Other, {{}, /*NeedsBodies=*/false});
  Fault Found = Reflection
                    ? mergeReflection(M, Info, *Other, std::move(*Reflection))
                    : Reflection.takeFault();
  return Found
             ? damaged(format("in its {0} part: {1}", PartName, Found->Message))
             : Found;
}

/// Whether the name is the one that the writer gives to an embedded module.
static bool hasDefaultDebugName(const ContainerView &View) {
  return View.find(spec::ShaderDebugInfoDXILPart) &&
         View.find(spec::ShaderDebugNamePart) ==
             writeDebugName(getDefaultDebugName(View.Main.Bitcode));
}

Fault restoreDebugInfo(const ContainerView &View, Module &M) {
  if (!View.find(spec::ShaderDebugInfoDXILPart) || hasDebugInfo(M))
    return {};
  Result<Module> Other = readModuleIn(View, spec::ShaderDebugInfoDXILPart);
  if (!Other)
    return Other.takeFault();
  Fault Found = copyDebugInfo(*Other, M);
  return Found ? std::move(*Found).after("the ILDB part does not describe this "
                                         "shader, since ")
               : Found;
}

Fault restoreFromParts(const ContainerView &View, Module &M, ModuleInfo &Info) {
  if (auto Part = View.find(spec::RootSignaturePart))
    Info.RootSignature.assign(Part->begin(), Part->end());
  if (auto Part = View.find(spec::RuntimeDataPart);
      Part && Info.Subobjects.empty())
    Info.Subobjects = std::move(*readSubobjects(*Part));
  if (auto Part = View.find(spec::CompilerVersionPart))
    Info.Compiler = *readCompilerVersion(*Part);
  if (!Info.isLibrary() && !checkDescribesParts(Info))
    for (spec::SignatureKind Kind : SignatureKinds)
      if (auto Part = View.find(getPartName(Kind)))
        if (std::optional<RowOrder> Kept = readRowOrder(*Part, Info, Kind))
          Info.RowOrders.push_back(std::move(*Kept));
  for (auto [Name, Data] : View.Parts)
    if (isOpaquePart(Name) &&
        (Name != spec::ShaderDebugNamePart || !hasDefaultDebugName(View)))
      Info.OpaqueParts.push_back({std::string(Name), std::string(Data)});
  if (View.find(spec::ShaderStatisticsPart))
    return View.MainPart == spec::ShaderStatisticsPart
               ? Fault()
               : restoreReflection(View, spec::ShaderStatisticsPart, M, Info);
  // The validator does not compare the two, so one that does not fit is passed
  // over.
  if (View.find(spec::ShaderDebugInfoDXILPart) &&
      View.MainPart == spec::DXILPart)
    (void)restoreReflection(View, spec::ShaderDebugInfoDXILPart, M, Info);
  return {};
}

static std::string compareHeader(const Program &Header,
                                 const ModuleInfo &Info) {
  if (Header.Model != Info.Target.Model)
    return format("says shader model {0}, but its module {1}", Header.Model,
                  Info.Target.Model);
  if (Header.Stage != Info.Target.Stage)
    return "and its module name different stages";
  if (DXILVersion Explicit{Header.MajorVersion, Header.MinorVersion};
      Explicit != Info.Version)
    return format("says DXIL {0}, but its module {1}", Explicit.str(),
                  Info.Version.str());
  return "";
}

std::vector<PartMismatch> compareParts(const ContainerView &View,
                                       const ShaderView &Given) {
  std::vector<PartMismatch> Found;
  auto Compare = [&](std::string_view Name, RuleID Rule, auto With) {
    if (auto Part = View.find(Name))
      if (std::string Cause = With(*Part); !Cause.empty())
        Found.push_back(
            {Name, refuse(DiagID::Damaged,
                          Name == spec::DXILPart
                              ? "inconsistent container: its header {1}"
                              : "inconsistent container: its {0} part {1}",
                          Name, Cause)
                       .breaking(Rule)});
  };
  auto CompareMade = [&](std::string_view Name, RuleID Rule,
                         Result<std::string> Wanted, auto With) {
    Compare(Name, Rule, [&](std::string_view Part) {
      return Wanted
                 ? With(Part, *Wanted)
                 : "cannot be made from its module: " + Wanted.failure().str();
    });
  };
  Compare(spec::DXILPart, RuleID::SmProgramVersion, [&](std::string_view) {
    return compareHeader(View.Main, Given.Info);
  });
  Compare(
      spec::FeatureInfoPart, RuleID::ContainerPartMatches,
      [&](std::string_view Part) { return compareFeatures(Part, Given.Info); });
  // A later validator may want other parts. What the module lacks is its own
  // fault.
  if (DXILVersion{1, spec::LastShaderModel.Minor} < Given.Info.Validator ||
      checkDescribesParts(Given.Info))
    return Found;

  ModuleInfo Info = Given.Info;
  markAtomic64Uses(Given, Info.Resources);
  if (Info.isLibrary()) {
    CompareMade(spec::RuntimeDataPart, RuleID::ContainerPartMatches,
                writeRuntimeData({Given.M, Info, Given.Operations}),
                compareRuntimeData);
    return Found;
  }
  for (spec::SignatureKind Kind : SignatureKinds)
    Compare(getPartName(Kind), RuleID::ContainerPartMatches,
            [&](std::string_view Part) {
              return compareSignature(Part, Info, Kind);
            });
  CompareMade(spec::PipelineStateValidationPart,
              RuleID::ContainerContentMatches,
              writePipelineState(Given.M, Info), comparePipelineState);
  Compare(spec::PipelineStateValidationPart, RuleID::ContainerUnusedItemInTable,
          findUnusedItems);
  return Found;
}

} // namespace dxilgen::code
