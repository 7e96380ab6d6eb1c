#include "Selection.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::linking {

using namespace code;

namespace {

class Selector {
public:
  Selector(Span<Library> Libraries, ShaderTarget Target)
      : Libraries(Libraries), Target(Target) {}

  Result<Selection> run(const LinkOptions &Options) &&;

private:
  Fault chooseEntry(std::string_view Name);
  Fault chooseExport(std::string_view Request);
  Fault exportPatchFunctions();
  /// Adds to \p Seen all that \p Root leads to.
  Fault reach(Symbol Root, std::set<Symbol> &Seen);
  Fault addConstructors(bool TakesAll);
  Fault checkAllDefined() const;

  Span<Library> Libraries;
  const ShaderTarget Target;
  SymbolTable Table;
  Selection Chosen;
};

} // namespace

Fault Selector::chooseEntry(std::string_view Name) {
  std::vector<std::pair<const Library *, const EntryPoint *>> All, OfStage;
  std::vector<std::string> Names;
  for (const Library &Each : Libraries)
    for (const EntryPoint &Entry : Each.Info.Entries) {
      All.emplace_back(&Each, &Entry);
      if (Entry.Stage == Target.Stage)
        OfStage.push_back(All.back());
      Names.push_back(format("'{0}' ({1})", unmangle(Entry.Name),
                             getStageName(Entry.Stage)));
    }
  if (Name.empty())
    Name = OfStage.size() == 1 ? unmangle(OfStage[0].second->Name) : "main";
  for (auto [In, Entry] : All) {
    if (unmangle(Entry->Name) != Name)
      continue;
    if (Entry->Stage != Target.Stage)
      return refuse(DiagID::EntryPoint,
                    "'{0}' of {1} is a {2} shader, but the target is for a {3} "
                    "shader",
                    Name, In->Name, getStageName(Entry->Stage),
                    getStageName(Target.Stage));
    Chosen.Exports[{In, Entry->Function}] = Name;
    return {};
  }
  return refuse(DiagID::EntryPoint,
                "the libraries have no entry point '{0}'; they have {1}", Name,
                listNames(Names));
}

/// A mangled name keeps what it says of the function's type.
static std::string rename(const std::string &Old, std::string_view New) {
  const std::string_view Plain = unmangle(Old);
  return Plain == Old ? std::string(New)
                      : std::string(Old).replace(Plain.data() - Old.data(),
                                                 Plain.size(), New);
}

Fault Selector::chooseExport(std::string_view Request) {
  const size_t Equals = Request.find('=');
  const std::string_view Name = Request.substr(Equals + 1);
  const std::vector<Symbol> Found = Table.findExports(Name);
  if (Found.empty()) {
    std::vector<std::string> Names;
    for (Symbol Each : Table.listExports())
      Names.push_back(format("'{0}'", getPlainName(Each.global().Name)));
    return refuse(DiagID::Link,
                  "the libraries export no '{0}'; they export {1}", Name,
                  listNames(Names));
  }
  if (!Equals)
    return refuse(DiagID::Argument, "'{0}' needs a name before its '='",
                  Request);
  for (Symbol Each : Found) {
    const std::string &Old = Each.global().Name;
    const std::string New =
        Equals == Request.npos ? Old : rename(Old, Request.substr(0, Equals));
    if (Chosen.Exports.emplace(Each, New).first->second != New)
      return refuse(DiagID::Link, "'{0}' of {1} is exported under two names",
                    Name, Each.In->Name);
  }
  return {};
}

Fault Selector::exportPatchFunctions() {
  for (const Library &Each : Libraries)
    for (const EntryPoint &Entry : Each.Info.Entries)
      if (Entry.Hull && Chosen.Exports.count({&Each, Entry.Function})) {
        const Symbol Patch{&Each, Entry.Hull->PatchConstantFunction};
        Chosen.Exports.emplace(Patch, Patch.global().Name);
      }
  llvm::StringMap<Symbol> Owners;
  for (const auto &[Each, Name] : Chosen.Exports)
    if (auto [Other, IsNew] = Owners.try_emplace(Name, Each); !IsNew)
      return refuse(
          DiagID::Link,
          "a function of {0} and one of {1} would both be exported as "
          "'{2}'",
          Other->second.In->Name, Each.In->Name, getPlainName(Name));
  return {};
}

Fault Selector::reach(Symbol Root, std::set<Symbol> &Seen) {
  std::vector<Symbol> Worklist;
  auto Add = [&](const Library *In, Span<Value> All) {
    for (Value V : All) {
      bool MayLeadOn =
          V.isGlobal() ||
          (V.is<ConstantId>() &&
           !In->Code.Constants.operands(V.as<ConstantId>()).empty());
      if (MayLeadOn && Seen.insert({In, V}).second)
        Worklist.push_back({In, V});
    }
  };
  for (Add(Root.In, {Root.Id}); !Worklist.empty();) {
    const Symbol Next = Worklist.back();
    const Module &M = Next.In->Code;
    Worklist.pop_back();
    if (auto C = Next.Id.as<ConstantId>()) {
      Add(Next.In, M.Constants.operands(C));
    } else if (auto V = Next.Id.as<VariableId>()) {
      Add(Next.In, {M.Variables[V].Initializer});
    } else if (const Function &F = M.Functions[Next.Id.as<FunctionId>()];
               F.IsDefined) {
      F.Code.forEachInstruction([&](InstId I) {
        Span<Value> Operands = F.Code.operands(I);
        Add(Next.In,
            isDebugMarker(M, F.Code, I) ? Span(&Operands.back(), 1) : Operands);
      });
    } else if (!isOpFunction(F) && !F.isIntrinsic()) {
      Result<Symbol> Defined = Table.resolve(Next);
      if (!Defined)
        return Defined.takeFault();
      if (Defined->In != Next.In || Defined->Id != Next.Id)
        Chosen.Definitions[Next] = *Defined;
      Add(Defined->In, {Defined->Id});
    }
  }
  return {};
}

static std::vector<Constructor> listConstructors(const Library &In) {
  const Module &M = In.Code;
  std::vector<Constructor> All;
  for (const Variable &List : M.Variables)
    if (List.Name == ConstructorsName && List.Initializer.is<ConstantId>())
      for (Value Item : M.Constants.operands(List.Initializer.as<ConstantId>()))
        for (Value Field : Item.is<ConstantId>()
                               ? M.Constants.operands(Item.as<ConstantId>())
                               : Span<Value>())
          if (Field.is<FunctionId>())
            All.push_back({{&In, Field}, M.getField(Item, 0)});
  return All;
}

/// A constructor runs if the result has one of the variables that it names.
Fault Selector::addConstructors(bool TakesAll) {
  struct Candidate : Constructor {
    std::set<Symbol> Reached;
    bool IsTaken = false;
  };
  std::vector<Candidate> All;
  for (const Library &Each : Libraries)
    for (const Constructor &C : listConstructors(Each))
      if (Fault E = reach(C.Function, All.emplace_back(Candidate{C}).Reached))
        return E;
  auto IsShared = [&](Symbol S) {
    auto V = S.Id.as<VariableId>();
    return V && !S.In->Records[V] && !S.In->Code.Variables[V].IsConstant &&
           Chosen.Reached.count(S);
  };
  for (bool HasGrown = true; std::exchange(HasGrown, false);)
    for (Candidate &C : All)
      if (!C.IsTaken && (TakesAll || anyOf(C.Reached, IsShared))) {
        C.IsTaken = HasGrown = true;
        Chosen.Reached.merge(C.Reached);
      }
  for (const Candidate &C : All)
    if (C.IsTaken)
      Chosen.Constructors.push_back(C);
  return {};
}

Fault Selector::checkAllDefined() const {
  for (Symbol Each : Chosen.Reached) {
    if (!Each.Id.is<FunctionId>() || Chosen.Definitions.count(Each))
      continue;
    const Function &F = Each.In->Code.Functions[Each.Id.as<FunctionId>()];
    if (!F.IsDefined && !isOpFunction(F) && !F.isIntrinsic())
      return refuse(DiagID::UndefinedFunction,
                    "{0} calls '{1}', which no library defines{2}",
                    Each.In->Name, getPlainName(F.Name),
                    Table.findExports(getPlainName(F.Name)).empty()
                        ? ""
                        : " with these parameters");
  }
  return {};
}

Result<Selection> Selector::run(const LinkOptions &Options) && {
  for (const Library &Each : Libraries)
    if (Fault E = Table.add(Each))
      return E;
  const bool IsLibrary = Target.Stage == ShaderStage::Library,
             TakesAll = IsLibrary && Options.Exports.empty();
  if (Fault E = IsLibrary ? Fault() : chooseEntry(Options.Entry))
    return E;
  for (const std::string &Request : Options.Exports)
    if (Fault E = chooseExport(Request))
      return E;
  for (Symbol Each : TakesAll ? Table.listExports() : Span<Symbol>())
    Chosen.Exports[Each] = Each.global().Name;
  if (Fault E = exportPatchFunctions())
    return E;
  for (const auto &Each : Chosen.Exports)
    if (Fault E = reach(Each.first, Chosen.Reached))
      return E;
  if (Fault E = addConstructors(TakesAll))
    return E;
  if (Fault E = IsLibrary ? Fault() : checkAllDefined())
    return E;
  return std::move(Chosen);
}

Result<Selection> select(Span<Library> Libraries, ShaderTarget Target,
                         const LinkOptions &Options) {
  return Selector(Libraries, Target).run(Options);
}

} // namespace dxilgen::linking
