// What a module must say before parts can be made from it.

#include "dxilgen/Core/Module/Requirements.h"
#include "Parts/Parts.h"
#include "dxilgen/Core/Module/Signatures.h"
#include <set>

namespace dxilgen::code {

static Fault checkEntry(const EntryPoint &Entry) {
  if (contains(Entry.Name, '\0'))
    return refuse(DiagID::Metadata,
                  "the entry point's name has a null character");
  if (Fault E = parts::checkNameSize(Entry.Name))
    return E;
  for (spec::SignatureKind Kind : SignatureKinds)
    for (const SignatureElement &Element : Entry[Kind])
      if (Fault E = parts::checkNameSize(Element.Semantic))
        return E;
  Fault Found = checkRequiredTags(Entry);
  if (!Found)
    Found = checkSignatureShapes(Entry);
  return Found ? std::move(*Found).in(Entry.Name) : Found;
}

Fault parts::checkDescribesParts(const ModuleInfo &Info) {
  if (Fault E = checkEntryList(Info))
    return E;
  for (const EntryPoint &Entry : Info.Entries)
    if (Fault E = checkEntry(Entry))
      return E;
  return {};
}

static Fault checkResource(const Module &M, const ResourceRecord &R,
                           bool InLibrary) {
  if (!InLibrary && R.Binding.getUpperBound() < R.Binding.LowerBound)
    return refuse(DiagID::Binding, "{0} has not been given registers",
                  R.describe());
  if (!R.getStruct(M))
    return refuse(DiagID::Metadata,
                  "the symbol of {0} must be a variable of a struct type, from "
                  "which the validator reads its type",
                  R.describe());
  if (contains(R.Name, '\0'))
    return refuse(DiagID::Metadata, "{0} has a null character in its name",
                  R.describe());
  return {};
}

static Fault checkOpaqueParts(Span<OpaquePart> Parts) {
  std::set<std::string_view> Names;
  for (const OpaquePart &Each : Parts)
    if (const char *Cause =
            Each.Name.size() != 4 ? "does not have a name of four bytes"
            : !isOpaquePart(Each.Name)
                ? "follows from the module, so it cannot be given as bytes"
            : !Names.insert(Each.Name).second ? "is given twice"
                                              : nullptr)
      return refuse(DiagID::Metadata, "in !dxilgen.parts, '{0}' {1}",
                    escape(Each.Name), Cause);
  return {};
}

Fault checkDescribesContainer(const Module &M, const ModuleInfo &Info) {
  for (auto Check :
       {parts::checkDescribesParts, checkVersion, checkResourceList})
    if (Fault E = Check(Info))
      return E;
  if (!Info.hasValidator(Info.Version.Minor))
    return refuse(DiagID::Metadata,
                  "this shader model needs validator {0} or later, not {1}",
                  Info.Version.str(),
                  Info.Validator.value_or(DXILVersion()).str());
  if (Info.isLibrary() ? !Info.RootSignature.empty() : !Info.Subobjects.empty())
    return refuse(
        DiagID::Metadata,
        Info.isLibrary()
            ? "a library cannot have !dx.rootSignature; make it a subobject"
            : "only a library can have !dx.subobjects");
  for (const Subobject &S : Info.Subobjects)
    if (S.RootSignature.empty() && !S.Source.empty())
      return refuse(DiagID::Metadata,
                    "the subobject '{0}' has only the text of its root "
                    "signature, which only dxil-lower takes",
                    S.Name);
  for (const ResourceRecord &R : Info.Resources.all())
    if (Fault E = checkResource(M, R, Info.isLibrary()))
      return E;
  return checkOpaqueParts(Info.OpaqueParts);
}

} // namespace dxilgen::code
