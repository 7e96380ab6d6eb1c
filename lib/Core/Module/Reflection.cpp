// Strips names and annotations, and carries them from one module to another.

#include "dxilgen/Core/Module/Reflection.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

/// The types whose annotations a linker needs to lay buffers out: all that are
/// in a buffer with a matrix or a number of minimum precision.
static std::vector<bool> findLinkersTypes(const Module &M,
                                          const ResourceRecords &Resources) {
  auto IsMatrix = [&](TypeId T) {
    return M.Types.name(T).starts_with("class.matrix.");
  };
  std::vector<bool> HasOwnLayout, IsKept(M.Types.size());
  for (TypeId T(0); T.Index != M.Types.size(); ++T.Index)
    HasOwnLayout.push_back(IsMatrix(T) || M.Types[T].width() - 1 < 31 ||
                           anyOf(M.Types.elements(T), [&](TypeId Part) {
                             return HasOwnLayout[Part.Index];
                           }));
  for (const ResourceRecord &R : Resources.all())
    if (TypeId T = R.getStruct(M);
        T && (R.Stride || R.Size || R.Kind == spec::ResourceKind::TBuffer))
      IsKept[T.Index] = HasOwnLayout[T.Index];
  for (TypeId T(M.Types.size()); T.Index--;) {
    IsKept[T.Index] = IsKept[T.Index] && !IsMatrix(T);
    for (TypeId Part : IsKept[T.Index] ? M.Types.elements(T) : Span<TypeId>())
      IsKept[Part.Index] = true;
  }
  return IsKept;
}

/// A validator refuses the tags that came after it.
static void removeLaterTags(FieldAnnotation &A, const ModuleInfo &Info) {
  A.IsUsed &= Info.hasValidator(5);
  if (!Info.hasValidator(7))
    A.BitFields.clear();
  if (!Info.hasValidator(8)) {
    A.ResourceProperties = {};
    A.VectorSize = 0;
  }
}

void stripReflection(const Module &M, ModuleInfo &Info) {
  Info.Counters.clear();
  TypeAnnotations &All = Info.Annotations;
  bool MayBeRelaid = Info.isLibrary() && !Info.Target.Native16Bit;
  std::vector<bool> IsKept = findLinkersTypes(M, Info.Resources);
  std::erase_if(All.Structs, [&](const StructAnnotation &A) {
    return !MayBeRelaid || !IsKept[A.Type.Index];
  });
  if (!MayBeRelaid && Info.hasValidator(5))
    All.Functions.clear();
  for (StructAnnotation &Struct : All.Structs) {
    for (FieldAnnotation &Field : Struct.Fields)
      removeLaterTags(Field, Info);
    if (!Info.hasValidator(5))
      Struct.Arguments.clear();
  }
  for (FunctionAnnotation &F : All.Functions)
    for (ParameterAnnotation &Parameter : F.Parameters)
      removeLaterTags(Parameter.Field, Info);

  // A linker joins resources by their names.
  for (ResourceRecord &R : Info.Resources.all()) {
    if (!Info.isLibrary())
      R.Name.clear();
    R.Has64BitAtomics &= Info.hasValidator(6);
  }
  if (!Info.hasValidator(5))
    for (EntryPoint &Entry : Info.Entries)
      for (spec::SignatureKind Kind : SignatureKinds)
        for (SignatureElement &E : Entry[Kind])
          E.UsageMask = 0;
  if (!Info.hasValidator(1))
    Info.Dependencies.clear();
}

static void importField(Importer &Copy, FieldAnnotation &Field) {
  for (FieldAnnotation &Bits : Field.BitFields)
    importField(Copy, Bits);
  if (Field.ResourceProperties)
    Field.ResourceProperties = Copy.get(Field.ResourceProperties);
}

void importAnnotations(Importer &Copy, TypeAnnotations &All) {
  for (StructAnnotation &Struct : All.Structs) {
    Struct.Type = Copy.get(Struct.Type);
    for (FieldAnnotation &Field : Struct.Fields)
      importField(Copy, Field);
    for (TemplateArgument &Argument : Struct.Arguments)
      if (Argument.Type)
        Argument.Type = Copy.get(Argument.Type);
  }
  for (FunctionAnnotation &F : All.Functions) {
    F.Function = Copy.find(F.Function);
    for (ParameterAnnotation &Parameter : F.Parameters)
      importField(Copy, Parameter.Field);
  }
  std::erase_if(All.Functions, [](auto &F) { return !F.Function; });
}

static void copyUsage(EntryPoint &To, const EntryPoint &From) {
  for (spec::SignatureKind Kind : SignatureKinds)
    for (size_t I = 0; I != std::min(To[Kind].size(), From[Kind].size()); ++I)
      To[Kind][I].UsageMask = From[Kind][I].UsageMask;
}

Fault mergeReflection(Module &M, ModuleInfo &Info, const Module &Other,
                      ModuleInfo Reflection) {
  auto SameRegisters = [](const ResourceRecord &A, const ResourceRecord &B) {
    return A.Binding.Space == B.Binding.Space &&
           A.Binding.LowerBound == B.Binding.LowerBound;
  };
  for (auto [Class, Records] : enumerate(Info.Resources.ByClass))
    if (const auto &Others = Reflection.Resources.ByClass[Class];
        !std::equal(Records.begin(), Records.end(), Others.begin(),
                    Others.end(), SameRegisters))
      return refuse(DiagID::Damaged,
                    "it lists other resources than the module");

  Importer Copy(Other, M);
  for (ResourceRecord &Ours : Info.Resources.all()) {
    const ResourceRecord &Theirs =
        Reflection.Resources[Ours.Class][Ours.Binding.ID];
    if (Ours.Name.empty())
      Ours.Name = Theirs.Name;
    Copy.equate(Theirs.getDeclared(Other), Ours.getDeclared(M));
  }
  for (auto [I, Entry] : enumerate(Info.Entries))
    if (!Info.hasValidator(5) && I < Reflection.Entries.size())
      copyUsage(Entry, Reflection.Entries[I]);
  Info.Counters = std::move(Reflection.Counters);
  Info.Annotations = std::move(Reflection.Annotations);
  importAnnotations(Copy, Info.Annotations);
  return {};
}

} // namespace dxilgen::code
