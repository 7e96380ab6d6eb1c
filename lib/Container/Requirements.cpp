// What a module must say before parts can be made from it.

#include "Format.h"
#include "Internal.h"
#include "Module/Internal.h"
#include "Module/Signatures.h"
#include "PartKinds.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace dxilgen;

static Error checkVersions(const ModuleInfo &Info) {
  unsigned Minor = Info.Target.Model.Minor;
  // A library for a linker has the version of its producer.
  if (Minor == spec::kOfflineMinor)
    return Error::success();
  VersionTuple Needed(1, Minor);
  if (Info.Version != Needed)
    return diagnose(DiagID::Metadata, "!dx.version must be " +
                                          Needed.getAsString() +
                                          " for this shader model, not " +
                                          Info.Version.getAsString());
  if (!Info.hasValidator(Minor))
    return diagnose(
        DiagID::Metadata,
        "this shader model needs validator " + Needed.getAsString() +
            " or later, not " +
            Info.Validator.value_or(VersionTuple(1, 0)).getAsString());
  return Error::success();
}

static Error checkResource(const ResourceRecord &R, bool InLibrary) {
  if (!InLibrary && R.Binding.getUpperBound() < R.Binding.LowerBound)
    return diagnose(DiagID::Binding,
                    R.describe() + " has not been given registers");
  if (!R.getStruct())
    return diagnose(DiagID::Metadata,
                    "the symbol of " + R.describe() +
                        " must be a variable of a struct type, from "
                        "which the validator reads its type");
  if (StringRef(R.Name).contains('\0'))
    return diagnose(DiagID::Metadata,
                    R.describe() + " has a null character in its name");
  return Error::success();
}

static Error checkEntry(const EntryPoint &Entry) {
  if (StringRef(Entry.Name).contains('\0'))
    return diagnose(DiagID::Metadata,
                    "the entry point's name has a null character");
  if (Error E = container::checkNameSize(Entry.Name))
    return E;
  for (spec::SignatureKind Kind : SignatureKinds)
    for (const SignatureElement &Element : Entry[Kind])
      if (Error E = container::checkNameSize(Element.Semantic))
        return E;
  uint64_t Missing =
      spec::findStageRule(Entry.Stage)->RequiredTags & ~getStatedTags(Entry);
  if (Missing)
    return diagnose(*Entry.Function, DiagID::Metadata,
                    Twine("its record in !dx.entryPoints lacks the property ") +
                        spec::getName(spec::EntryTag(countr_zero(Missing))) +
                        ", which " + getStageName(Entry.Stage) +
                        " shaders need");
  return checkSignatureShapes(Entry);
}

static Error checkOpaqueParts(ArrayRef<OpaquePart> Parts) {
  StringSet<> Names;
  for (const OpaquePart &Part : Parts) {
    const char *Fault =
        Part.Name.size() != 4 ? "does not have a name of four bytes"
        : !container::isOpaquePart(Part.Name)
            ? "follows from the module, so it cannot be given as bytes"
        : !Names.insert(Part.Name).second ? "is given twice"
                                          : nullptr;
    if (Fault)
      return diagnose(DiagID::Metadata, "in !dxilgen.parts, '" +
                                            container::printable(Part.Name) +
                                            "' " + Fault);
  }
  return Error::success();
}

Error dxilgen::checkDescribesContainer(const ModuleInfo &Info) {
  if (!Info.isLibrary() &&
      (Info.Entries.size() != 1 || Info.Entries[0].Stage != Info.Target.Stage))
    return diagnose(
        DiagID::Metadata,
        Twine("!dx.entryPoints of a ") + getStageName(Info.Target.Stage) +
            " shader needs one record, with a function of that stage");
  for (const EntryPoint &Entry : Info.Entries)
    if (Error E = checkEntry(Entry))
      return E;
  if (Error E = checkVersions(Info))
    return E;
  if (!Info.EntryNamesResources)
    return diagnose(
        DiagID::Metadata,
        "the entry point's resources are not those of !dx.resources");
  if (Info.isLibrary() ? !Info.RootSignature.empty() : !Info.Subobjects.empty())
    return diagnose(
        DiagID::Metadata,
        Info.isLibrary()
            ? "a library cannot have !dx.rootSignature; make it a subobject"
            : "only a library can have !dx.subobjects");
  for (const ResourceRecord &R : Info.Resources.all())
    if (Error E = checkResource(R, Info.isLibrary()))
      return E;
  return checkOpaqueParts(Info.OpaqueParts);
}
