// Takes from a container's parts what its module lacks, and holds the others to
// the module.

#include "Analysis/HandleOrigins.h"
#include "Internal.h"
#include "Module/Internal.h"
#include "Module/Reflection.h"
#include "Module/Signatures.h"
#include "PartKinds.h"
#include "Parts/Parts.h"
#include "dxilgen/Framing/Framing.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::container;

static Error restoreReflection(StringRef Part, Module &M, ModuleInfo &Info) {
  // In the module's own context, its structs would be renamed.
  LLVMContext Context;
  Expected<ShaderFile> File = readBitcode(
      code::readProgram({spec::ShaderStatisticsPart, Part})->Bitcode, Context);
  if (!File)
    return File.takeError();
  Expected<ModuleInfo> Reflection = readReflectionInfo(*File->M);
  return Reflection ? mergeReflection(M, Info, *Reflection)
                    : Reflection.takeError();
}

Error dxilgen::restoreFromParts(const ContainerView &View, Module &M,
                                ModuleInfo &Info) {
  if (auto Part = View.findPart(spec::RootSignaturePart))
    Info.RootSignature.assign(Part->begin(), Part->end());
  if (auto Part = View.findPart(spec::RuntimeDataPart);
      Part && Info.Subobjects.empty())
    Info.Subobjects = cantFail(readSubobjects(*Part));
  if (auto Part = View.findPart(spec::CompilerVersionPart))
    Info.Compiler = cantFail(readCompilerVersion(*Part));
  for (auto [Name, Data] : View.Parts)
    if (isOpaquePart(Name))
      Info.OpaqueParts.push_back({Name.str(), Data.str()});
  if (auto Part = View.findPart(spec::ShaderStatisticsPart);
      Part && View.findPart(spec::DXILPart))
    if (Error E = restoreReflection(*Part, M, Info))
      return diagnose(DiagID::Damaged, "damaged container: in its STAT part: " +
                                           toString(std::move(E)));
  return Error::success();
}

Error Disagreement::toError() const {
  return diagnose(DiagID::Damaged,
                  "inconsistent container: its " +
                      (Part == spec::DXILPart ? "header" : Part + " part") +
                      " " + Cause);
}

static std::string compareHeader(const ContainerView &View,
                                 const ModuleInfo &Info) {
  ShaderModel Model = Info.Target.Model;
  if (View.Model != Model)
    return formatv("says shader model {0}.{1}, but its module {2}.{3}",
                   +View.Model.Major, +View.Model.Minor, +Model.Major,
                   +Model.Minor);
  if (View.Stage != Info.Target.Stage)
    return "and its module name different stages";
  if (View.DXILVersion != Info.Version)
    return "says DXIL " + View.DXILVersion.getAsString() + ", but its module " +
           Info.Version.getAsString();
  return "";
}

std::vector<Disagreement> dxilgen::compareParts(const ContainerView &View,
                                                const Module &M,
                                                ModuleInfo Info,
                                                const OperationTable &Table) {
  std::vector<Disagreement> Found;
  auto Compare = [&](StringRef Name, auto With) {
    if (auto Part = View.findPart(Name))
      if (std::string Cause = With(*Part); !Cause.empty())
        Found.push_back({Name, std::move(Cause)});
  };
  auto CompareMade = [&](StringRef Name, auto Make, auto With) {
    Compare(Name, [&](StringRef Part) {
      Expected<Buffer> Wanted = Make();
      return Wanted ? With(Part, toStringRef(*Wanted))
                    : "cannot be made from its module: " +
                          toString(Wanted.takeError());
    });
  };
  if (std::string Cause = compareHeader(View, Info); !Cause.empty())
    Found.push_back({spec::DXILPart, Cause});
  Compare(spec::FeatureInfoPart,
          [&](StringRef Part) { return compareFeatures(Part, Info); });
  // A later validator may want other parts. What the module lacks is its own
  // fault.
  if (Info.Validator > VersionTuple(1, spec::LastShaderModel.Minor) ||
      errorToBool(checkDescribesContainer(Info)))
    return Found;

  markAtomic64Uses(M, Info.Resources, Table);
  if (Info.isLibrary()) {
    CompareMade(
        spec::RuntimeDataPart, [&] { return writeRuntimeData(M, Info, Table); },
        compareRuntimeData);
    return Found;
  }
  for (spec::SignatureKind Kind : SignatureKinds)
    Compare(getPartName(Kind),
            [&](StringRef Part) { return compareSignature(Part, Info, Kind); });
  CompareMade(
      spec::PipelineStateValidationPart,
      [&] { return writePipelineState(M, Info); }, comparePipelineState);
  return Found;
}
