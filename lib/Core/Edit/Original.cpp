// Reads a shader for editing.

#include "Edits.h"
#include "dxilgen/Core/Bitcode/Bitcode.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::code::editing {

static Fault readContents(ModulePart &Own, std::string_view Input,
                          std::string_view PartName) {
  if (Fault E =
          readModuleIn(Input, PartName, Own.Header.Bitcode).moveInto(Own.Code))
    return E;
  if (Fault E = checkIsDXIL(Own.Code))
    return E;
  // The edits rely on well-formed code.
  if (Findings Found = verifyStructure(Own.Code); !isValid(Found))
    return Found[0].toFailure();
  if (Fault E =
          readModuleInfo(Own.Code, {{}, Own.hasCode()}).moveInto(Own.Info))
    return E;
  Own.Lasting = listLastingGlobals(Own);
  return {};
}

static ModulePart readPart(const ContainerView &View, std::string_view Name) {
  ModulePart Own;
  Own.Name = Name;
  Own.Problem = readProgram({Name, *View.find(Name)}).moveInto(Own.Header);
  if (!Own.Problem)
    Own.Problem = readContents(Own, View.Bytes, Name);
  return Own;
}

static Fault checkHoldsProgram(const ContainerView &View) {
  if (View.MainPart == spec::DXILPart)
    return {};
  return refuse(DiagID::FileKind,
                "this container has no DXIL part, so it has no shader to edit");
}

/// An edit takes a resource's place in its list to be the same in each module.
static void checkListsSameResources(ModulePart &Own, const ModuleInfo &Main) {
  for (auto [Class, Records] : enumerate(Own.Info.Resources.ByClass))
    if (!Own.Problem && Records.size() != Main.Resources.ByClass[Class].size())
      Own.Problem = refuse(DiagID::Damaged,
                           "inconsistent container: its {0} part lists other "
                           "resources than its module",
                           Own.Name);
}

Fault Original::read(std::string_view Input, bool TakesStaleHashes) {
  Bytes = Input;
  const FileKind Kind = identifyFile(Bytes);
  if (Kind == FileKind::Bitcode) {
    ModulePart &Own = Modules.emplace_back();
    Own.Name = spec::DXILPart;
    Own.Header.Bitcode = Bytes;
    Own.Problem = readContents(Own, Bytes, {});
  } else if (Fault E = Kind == FileKind::Container
                           ? readContainer(Bytes).moveInto(View)
                           : refuseAsShader(Bytes)) {
    return E;
  } else {
    // A new digest must not vouch for damage.
    for (const Fault &Flaw :
         {View->TrailingBytes, TakesStaleHashes ? Fault() : View->StaleHash,
          checkHoldsProgram(*View)})
      if (Flaw)
        return Flaw;
    Modules.push_back(readPart(*View, spec::DXILPart));
    for (std::string_view Name : ModuleParts)
      if (Name != spec::DXILPart && View->find(Name)) {
        Modules.push_back(readPart(*View, Name));
        checkListsSameResources(Modules.back(), Modules[0].Info);
      }
  }
  if (Modules[0].Problem)
    return Modules[0].Problem;

  OpenShader Merged(Modules[0].Code);
  Merged.View = View;
  if (View)
    ReflectionProblem = restoreFromParts(*View, Merged.Code, Merged.Info);
  if (!ReflectionProblem)
    ReflectionProblem = reflect(Merged, Memory).moveInto(Reflection);
  Whole = std::move(Merged.Info);
  return {};
}

} // namespace dxilgen::code::editing
