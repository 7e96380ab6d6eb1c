// Merges what the libraries' metadata says, apart from resources.

#include "Merger.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Module/Reflection.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Module/TypeRecords.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::linking {

using namespace code;
using Flag = spec::ShaderFlagBit;

/// Only the lack of a flag records that the source let resources alias.
static bool letsResourcesAlias(const Library *In) {
  const spec::FlagRule &Rule = *spec::findFlagRule(Flag::ResMayNotAlias);
  return In->Info.Target.Model >= Rule.Since &&
         In->Info.hasValidator(Rule.SinceValidator) &&
         !In->Info.Resources[spec::ResourceClass::UAV].empty() &&
         !In->Info.hasFlag(Flag::ResMayNotAlias);
}

Fault Merger::describeTarget() {
  ModuleInfo &Info = Whole.Info;
  const bool IsOffline = Info.Target.Model.Minor == spec::kOfflineMinor;
  Info.Version = {1, IsOffline ? uint8_t(spec::kDxilReleasedMinor)
                               : Info.Target.Model.Minor};
  Info.Validator =
      IsOffline ? DXILVersion{0, 0} : std::max(DefaultValidator, Info.Version);

  const Library *Native = nullptr, *Minimum = nullptr;
  for (const spec::FlagRule &Rule : spec::getFlagRules())
    if (Rule.IsChoice && !Used.empty())
      Info.Flags |= maskOf(Rule.Flag);
  for (const Library *Each : Used) {
    // A choice holds for the result if it holds for all of its code.
    Info.Flags &= Each->Info.Flags;
    if (Each->Info.Target.Native16Bit)
      Native = Each;
    else if (Each->Info.hasFlag(Flag::LowPrecisionPresent))
      Minimum = Each;
  }
  if (Native && Minimum)
    return refuse(DiagID::Link,
                  "{0} has native 16-bit types, but {1} has types of minimum "
                  "precision",
                  Native->Name, Minimum->Name);
  if (Native && !Info.hasModel(2))
    return refuse(DiagID::Target,
                  "{0} has native 16-bit types, which need shader model 6.2",
                  Native->Name);
  Info.Target.Native16Bit = Native;
  Info.Flags |= Native ? maskOf(Flag::UseNativeLowPrecision) : 0;
  Info.Flags |=
      anyOf(Used, letsResourcesAlias) ? 0 : maskOf(Flag::ResMayNotAlias);
  return {};
}

void Merger::importTags(const Library *In, OtherTags &Tags) {
  for (auto &Tag : Tags)
    Tag.second = from(In).get(Tag.second);
}

void Merger::addEntries() {
  ModuleInfo &Info = Whole.Info;
  for (const Library *In : Used)
    for (const EntryPoint &Given : In->Info.Entries) {
      const std::string *Name =
          findIn(Chosen.Exports, Symbol{In, Given.Function});
      if (!Name)
        continue;
      EntryPoint &Entry = Info.Entries.emplace_back(Given);
      Entry.Name = *Name;
      Entry.Function = from(In).find(Given.Function);
      if (Entry.Hull)
        Entry.Hull->PatchConstantFunction =
            from(In).find(Given.Hull->PatchConstantFunction);
      importTags(In, Entry.Others);
      for (spec::SignatureKind Kind : SignatureKinds)
        for (SignatureElement &Element : Entry[Kind]) {
          importTags(In, Element.Others);
          // Outside a library a bool is an integer, as the code has it.
          if (!Info.isLibrary() && Element.Type == spec::ComponentType::I1 &&
              Element.Kind != spec::SemanticKind::CullPrimitive)
            Element.Type = spec::ComponentType::U32;
        }
      if (Info.isLibrary())
        continue;
      Info.Flags |= std::exchange(Entry.Flags, 0);
      Info.RootSignature = std::exchange(Entry.RootSignature, {});
    }
}

void Merger::addAnnotations() {
  TypeAnnotations &All = Whole.Info.Annotations;
  std::map<TypeId, size_t> Structs;
  std::set<FunctionId> Functions;
  for (const Library *In : Used) {
    TypeAnnotations Own = In->Info.Annotations;
    importAnnotations(from(In), Own);
    for (const StructAnnotation &A : Own.Structs) {
      auto [Place, IsNew] = Structs.emplace(A.Type, All.Structs.size());
      if (IsNew)
        All.Structs.push_back(A);
      for (auto [Ours, Theirs] :
           llvm::zip(All.Structs[Place->second].Fields, A.Fields))
        Ours.IsUsed |= Theirs.IsUsed;
    }
    for (FunctionAnnotation &A : Own.Functions)
      if (Functions.insert(A.Function).second)
        All.Functions.push_back(std::move(A));
  }
}

void Merger::addTypeRecords() {
  TypeRecordMerger Records(M);
  for (const Library *In : Used)
    Records.add(In->Code, In->Info, from(In));
  Records.finish(Whole.Info);
}

/// The main file and the arguments are those of the first library that has any.
void Merger::addDebugInfo() {
  NamedMetadata Units{CompileUnitsName};
  Sources All;
  std::set<std::string> Files;
  for (const Library *In : Used) {
    for (MetadataId Unit : In->Code.findNamed(CompileUnitsName))
      Units.Nodes.push_back(from(In).get(Unit));
    Sources Own = readSources(In->Code);
    if (All.Files.empty())
      All = {{}, Own.MainFile, Own.Defines, Own.Arguments};
    for (SourceFile &File : Own.Files)
      if (Files.insert(File.Name).second)
        All.Files.push_back(std::move(File));
  }
  if (Units.Nodes.empty())
    return;
  M.Named.push_back(std::move(Units));
  writeSources(M, All);
}

Fault Merger::addSubobjects() {
  if (!Whole.Info.isLibrary())
    return {};
  auto Tie = [](const Subobject &S) {
    return std::tie(S.Kind, S.Flags, S.MaxRecursionDepth, S.MaxPayloadSize,
                    S.MaxAttributeSize, S.RootSignature, S.Associated,
                    S.Exports, S.HitGroup, S.AnyHit, S.ClosestHit,
                    S.Intersection);
  };
  llvm::StringMap<std::pair<const Subobject *, const Library *>> ByName;
  for (const Library &In : Libraries)
    for (const Subobject &S : In.Info.Subobjects) {
      auto [First, IsNew] = ByName.try_emplace(S.Name, &S, &In);
      if (IsNew)
        Whole.Info.Subobjects.push_back(S);
      else if (Tie(*First->second.first) != Tie(S))
        return refuse(DiagID::Link,
                      "the subobject '{0}' differs between {1} and {2}", S.Name,
                      First->second.second->Name, In.Name);
    }
  return {};
}

} // namespace dxilgen::linking
