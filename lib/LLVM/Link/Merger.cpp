// Merges functions and variables.

#include "Merger.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::linking {

using namespace code;

Merger::Merger(Span<Library> Libraries, const Selection &Chosen,
               ShaderTarget Target)
    : Libraries(Libraries), Chosen(Chosen) {
  Whole.Info.Target = Target;
  for (const Library &Each : Libraries)
    Importers.emplace_back(Each.Code, M, Importer::Others::Dropped);
  for (Symbol Each : Chosen.Reached)
    if (Used.empty() || Used.back() != Each.In)
      Used.push_back(Each.In);
  for (const auto &Each : Chosen.Exports)
    Names.insert(Each.second);
}

std::string Merger::takeName(const std::string &Wanted) {
  std::string Name = Wanted;
  for (size_t Suffix = Names.size(); !Names.insert(Name).second;)
    Name = format("{0}.{1}", Wanted, Suffix++);
  return Name;
}

void Merger::map(Symbol Theirs, Value Ours) {
  const TypeId T = from(Theirs.In).get(Theirs.global().Type);
  if (T != M.typeOf(Ours))
    Ours = M.Constants.getExpression({InstKind::BitCast, T}, {Ours});
  from(Theirs.In).map(Theirs.Id, Ours);
}

/// The parts of \p Given that are not indices of its own module.
static Global copyOutline(const Global &Given, TypeId Type) {
  Global Own{Given.Name, Type, Given.Link};
  Own.HasUnnamedAddress = Given.HasUnnamedAddress;
  Own.Align = Given.Align;
  return Own;
}

Fault Merger::declareVariable(Symbol Theirs) {
  const Variable &Given = Theirs.In->Code.Variables[Theirs.Id.as<VariableId>()];
  Variable Own{copyOutline(Given, from(Theirs.In).get(Given.Type)),
               Given.IsConstant};
  // DXC's own variables are private, yet mean the same in each library.
  const bool IsOfCompiler = llvm::StringRef(Given.Name).starts_with("dx.");
  const bool IsShared = !Given.isLocal() || IsOfCompiler;
  if (auto Other = Shared.find(Given.Name); IsShared && Other != Shared.end()) {
    auto [Ours, First] = Other->second;
    if (!IsOfCompiler || M.typeOf(Ours) != Own.Type)
      return refuse(DiagID::Link,
                    "the variable '{0}' is defined both in {1} and in {2}",
                    unmangle(Given.Name), First->Name, Theirs.In->Name);
    map(Theirs, Ours);
    return {};
  }
  Own.Name = takeName(Given.Name);
  map(Theirs, Copies[Theirs] = M.Variables.add(std::move(Own)));
  if (IsShared)
    Shared[Given.Name] = {Copies[Theirs], Theirs.In};
  return {};
}

/// An operation's name ends in that of a struct which it takes, and two
/// libraries may have different structs of one name.
static std::string renameOverload(const TypeTable &From, TypeId Theirs,
                                  const TypeTable &To, TypeId Ours,
                                  std::string Name) {
  for (auto [Old, New] : llvm::zip(From.elements(From.pointee(Theirs)),
                                   To.elements(To.pointee(Ours)))) {
    const bool IsPointer = bool(From.pointee(Old));
    std::string_view Before = From.name(IsPointer ? From.pointee(Old) : Old),
                     After = To.name(IsPointer ? To.pointee(New) : New);
    if (Before != After && llvm::StringRef(Name).ends_with(Before))
      return Name.replace(Name.size() - Before.size(), Before.size(), After);
  }
  return Name;
}

Fault Merger::declareFunction(Symbol Theirs) {
  const Module &From = Theirs.In->Code;
  const Function &Given = From.Functions[Theirs.Id.as<FunctionId>()];
  Function Own{copyOutline(Given, from(Theirs.In).get(Given.Type)), 0,
               Given.IsDefined, from(Theirs.In).get(Given.Attributes)};
  if (Given.IsDefined) {
    const std::string *Exported = findIn(Chosen.Exports, Theirs);
    Own.Name = Exported ? *Exported : takeName(Given.Name);
    Own.Link = Exported ? Linkage::External : Linkage::Internal;
    map(Theirs, Copies[Theirs] = M.Functions.add(std::move(Own)));
    return {};
  }
  if (isOpFunction(Given))
    Own.Name =
        renameOverload(From.Types, Given.Type, M.Types, Own.Type, Own.Name);
  auto [Entry, IsNew] = Shared.try_emplace(Own.Name);
  if (IsNew && Names.insert(Own.Name).second)
    Entry->second = {M.Functions.add(Own), Theirs.In};
  auto [Ours, First] = Entry->second;
  if (!Ours.is<FunctionId>())
    return refuse(
        DiagID::Link,
        "{0} imports '{1}', and the result has something else of that "
        "name",
        Theirs.In->Name, getPlainName(Own.Name));
  if (isOpFunction(Given) && M.typeOf(Ours) != Own.Type)
    return refuse(DiagID::Link, "{0} and {1} declare '{2}' with other types",
                  First->Name, Theirs.In->Name, Own.Name);
  map(Theirs, Ours);
  return {};
}

Fault Merger::declareGlobals() {
  // An import cannot change its name, so it takes that first.
  for (bool TakesImports : {true, false})
    for (Symbol Each : Chosen.Reached) {
      const auto V = Each.Id.as<VariableId>();
      const auto F = Each.Id.as<FunctionId>();
      const bool IsImport = F && !Each.In->Code.Functions[F].IsDefined;
      if (IsImport != TakesImports || Chosen.Definitions.count(Each))
        continue;
      if (Fault E = F                           ? declareFunction(Each)
                    : V && !Each.In->Records[V] ? declareVariable(Each)
                                                : Fault())
        return E;
    }
  for (auto [Declared, Defined] : Chosen.Definitions)
    if (Chosen.Reached.count(Declared))
      map(Declared, Copies[Defined]);
  return {};
}

void Merger::define(Symbol Theirs, Value Ours) {
  const Module &From = Theirs.In->Code;
  if (auto F = Theirs.Id.as<FunctionId>())
    M.Functions[Ours.as<FunctionId>()].Code =
        from(Theirs.In).get(From.Functions[F].Code);
  else if (Value Given = From.Variables[Theirs.Id.as<VariableId>()].Initializer)
    M.Variables[Ours.as<VariableId>()].Initializer = from(Theirs.In).get(Given);
}

void Merger::addConstructors() {
  if (Chosen.Constructors.empty())
    return;
  const TypeId Bytes = M.Types.getPointer(M.Types.getInteger(8)),
               Callee =
                   M.Types.getPointer(M.Types.getFunction({TypeTable::Void})),
               Item =
                   M.Types.getStruct({M.Types.getInteger(32), Callee, Bytes});
  std::vector<Value> Items;
  for (const Constructor &C : Chosen.Constructors)
    Items.emplace_back(M.Constants.getAggregate(
        M.Types, Item,
        {M.getInteger(32, C.Priority), from(C.Function.In).get(C.Function.Id),
         M.Constants.getZero(M.Types, Bytes)}));
  const TypeId All = M.Types.getArray(Item, Items.size());
  Variable List{
      {ConstructorsName, M.Types.getPointer(All), Linkage::Appending}};
  List.Initializer = M.Constants.getAggregate(M.Types, All, Items);
  M.Variables.add(std::move(List));
}

Result<Shader> Merger::run() && {
  if (Fault E = describeTarget())
    return E;
  if (Fault E = declareGlobals())
    return E;
  if (Fault E = addResources())
    return E;
  for (auto [Theirs, Ours] : Copies)
    define(Theirs, Ours);
  addConstructors();
  addEntries();
  addAnnotations();
  addTypeRecords();
  addDebugInfo();
  if (Fault E = addSubobjects())
    return E;
  writeModuleInfo(M, Whole.Info);
  return std::move(Whole);
}

} // namespace dxilgen::linking
