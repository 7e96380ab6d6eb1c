// Merges resources by their names.

#include "Merger.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::linking {

using namespace code;

/// The register or the space that a library leaves to the linker.
constexpr uint32_t Open = UINT32_MAX;

static const ResourceRecord &getRecord(Symbol S) {
  return *S.In->Records[S.Id.as<VariableId>()];
}

/// The name, the offset and the type of each member of a buffer. Nothing if the
/// library has no reflection.
static std::optional<std::string> describeMembers(Symbol S) {
  const TypeId Struct = getRecord(S).getStruct(S.In->Code);
  for (const StructAnnotation &A : S.In->Info.Annotations.Structs) {
    if (A.Type != Struct)
      continue;
    std::string Text;
    for (const FieldAnnotation &Field : A.Fields)
      Text += format("{0} {1} {2};", Field.Name, Field.Offset.value_or(0),
                     spec::valueOf(Field.Component.value_or(
                         spec::ComponentType::Invalid)));
    return Text;
  }
  return {};
}

/// What two libraries say differently of a resource, or null. \p Merged has
/// the registers that any library has given so far.
static const char *findConflict(const ResourceRecord &Merged, Symbol First,
                                Symbol Other) {
  const ResourceRecord &R = getRecord(Other);
  auto GetType = [](const ResourceRecord &Of) {
    return std::tie(Of.Class, Of.Kind, Of.Component, Of.Feedback, Of.Sampler,
                    Of.SampleCount, Of.RasterizerOrdered, Of.GloballyCoherent,
                    Of.ReorderCoherent);
  };
  auto Differ = [](uint32_t A, uint32_t B) {
    return A != B && A != Open && B != Open;
  };
  if (GetType(R) != GetType(Merged) ||
      R.countComponents(Other.In->Code) !=
          getRecord(First).countComponents(First.In->Code))
    return "types";
  if (R.Binding.Size != Merged.Binding.Size)
    return "lengths";
  if (R.Size != Merged.Size || R.Stride != Merged.Stride)
    return "sizes";
  if (R.Class == spec::ResourceClass::CBuffer)
    if (auto A = describeMembers(First), B = describeMembers(Other);
        A && B && A != B)
      return "members";
  if (Differ(R.Binding.LowerBound, Merged.Binding.LowerBound) ||
      Differ(R.Binding.Space, Merged.Binding.Space))
    return "registers";
  return nullptr;
}

static Result<ResourceRecord> mergeRecords(Span<Symbol> Symbols) {
  ResourceRecord Merged = getRecord(Symbols[0]);
  for (Symbol Other : Symbols.dropFront()) {
    if (const char *What = findConflict(Merged, Symbols[0], Other))
      return refuse(DiagID::Link,
                    "the resource '{0}' has different {1} in {2} and in {3}",
                    Merged.Name, What, Symbols[0].In->Name, Other.In->Name);
    const ResourceRecord &R = getRecord(Other);
    Merged.Binding.LowerBound =
        std::min(Merged.Binding.LowerBound, R.Binding.LowerBound);
    Merged.Binding.Space = std::min(Merged.Binding.Space, R.Binding.Space);
    Merged.HasCounter |= R.HasCounter;
    Merged.Has64BitAtomics |= R.Has64BitAtomics;
  }
  return Merged;
}

void Merger::addResource(ResourceRecord Record, Span<Symbol> Symbols) {
  const Symbol First = Symbols[0];
  const TypeId Declared =
      from(First.In).get(Record.getDeclared(First.In->Code));
  TypeId T = M.Types.stripArrays(Declared);
  if (T != Declared)
    T = M.Types.getArray(T, Record.Binding.Size == ResourceBinding::Unbounded
                                ? 0
                                : Record.Binding.Size);
  Record.Symbol =
      M.Variables.add({{takeName(First.global().Name), M.Types.getPointer(T)},
                       /*IsConstant=*/true});
  for (Symbol Each : Symbols)
    map(Each, Record.Symbol);
  importTags(First.In, Record.Others);
  std::vector<ResourceRecord> &OfClass = Whole.Info.Resources[Record.Class];
  Record.Binding.ID = OfClass.size();
  OfClass.push_back(std::move(Record));
}

Fault Merger::addResources() {
  // In the order of their names, which is the order in which DXC gives out
  // registers. One library may have a name twice, in two namespaces.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<Symbol>>
      ByName;
  std::map<std::pair<const Library *, std::string_view>, unsigned> Counts;
  for (const Library *Each : Used)
    for (const ResourceRecord &R : Each->Info.Resources.all())
      ++Counts[{Each, R.Name}];
  for (Symbol Each : Chosen.Reached)
    if (auto V = Each.Id.as<VariableId>(); V && Each.In->Records[V]) {
      const std::string_view Name = getRecord(Each).Name;
      const bool IsUnique = !Name.empty() && Counts[{Each.In, Name}] == 1;
      ByName[{Name, IsUnique ? "" : std::string_view(Each.global().Name)}]
          .push_back(Each);
    }
  for (const auto &Entry : ByName) {
    Result<ResourceRecord> Record = mergeRecords(Entry.second);
    if (!Record)
      return Record.takeFault();
    addResource(std::move(*Record), Entry.second);
  }
  return {};
}

} // namespace dxilgen::linking
