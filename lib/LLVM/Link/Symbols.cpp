#include "Symbols.h"
#include "llvm/Demangle/Demangle.h"

namespace dxilgen::linking {

using namespace code;

static bool isItaniumName(std::string_view Name) {
  return consumeFront(Name, "_Z");
}

std::string getPlainName(std::string_view Name) {
  // Demangling takes a stack as deep as the name is long.
  constexpr size_t Longest = 4096;
  llvm::ItaniumPartialDemangler Reader;
  const std::string Whole(Name);
  if (!isItaniumName(Name) || Name.size() > Longest ||
      Reader.partialDemangle(Whole.c_str()) || !Reader.isFunction())
    return std::string(unmangle(Name));
  const std::unique_ptr<char, decltype(&std::free)> Plain(
      Reader.getFunctionBaseName(nullptr, nullptr), &std::free);
  return Plain ? Plain.get() : Whole;
}

Fault SymbolTable::add(const Library &New) {
  for (FunctionId Id : New.Code.Functions.ids()) {
    const Function &F = New.Code.Functions[Id];
    if (!F.IsDefined || F.isLocal())
      continue;
    const auto [Entry, IsNew] = ByName.try_emplace(F.Name, Symbol{&New, Id});
    if (!IsNew)
      return refuse(DiagID::Link, "'{0}' is defined both in {1} and in {2}",
                    getPlainName(F.Name), Entry->second.In->Name, New.Name);
    Exports.push_back(Entry->second);
    ByPlainName[getPlainName(F.Name)].push_back(Entry->second);
  }
  return {};
}

/// Producers differ in what they say that a pointer points to.
static bool isAlike(const TypeTable &A, TypeId X, const TypeTable &B, TypeId Y,
                    bool IsPassed = true) {
  const Span<TypeId> Left = A.elements(X), Right = B.elements(Y);
  if (A[X].Class != B[Y].Class || A[X].Number != B[Y].Number)
    return false;
  if (A[X].is(TypeClass::Pointer))
    return true;
  // Only the outermost is compared by its members, since structs that share
  // members can stand for exponentially many.
  if (A[X].IsIdentified && !IsPassed)
    return A.name(X) == B.name(Y);
  return std::equal(Left.begin(), Left.end(), Right.begin(), Right.end(),
                    [&](TypeId L, TypeId R) {
                      return isAlike(A, L, B, R, A[X].is(TypeClass::Function));
                    });
}

static bool hasSameType(Symbol A, Symbol B) {
  const TypeTable &Left = A.In->Code.Types, &Right = B.In->Code.Types;
  return isAlike(Left, Left.pointee(A.global().Type), Right,
                 Right.pointee(B.global().Type));
}

Result<Symbol> SymbolTable::resolve(Symbol Declared) const {
  const std::string &Name = Declared.global().Name;
  Symbol Found = ByName.lookup(Name);
  if (Found && !hasSameType(Declared, Found))
    return refuse(
        DiagID::Link,
        "{0} declares '{1}' with another type than {2} defines it with",
        Declared.In->Name, getPlainName(Name), Found.In->Name);
  if (Found)
    return Found;
  // DXC, clang and the builders spell names in three ways. Between two of them
  // the plain name decides, if the function has no overloads.
  auto GetScheme = [](std::string_view Whole) {
    return std::pair(isItaniumName(Whole), unmangle(Whole) != Whole);
  };
  const std::vector<Symbol> Others = ByPlainName.lookup(getPlainName(Name));
  return Others.size() == 1 &&
                 GetScheme(Others[0].global().Name) != GetScheme(Name) &&
                 hasSameType(Declared, Others[0])
             ? Others[0]
             : Declared;
}

std::vector<Symbol> SymbolTable::findExports(std::string_view Name) const {
  std::string Whole(Name);
  // DXC's names start with a byte that cannot be typed.
  if (consumeFront(Name, "\\01") || Name.substr(0, 1) == "?")
    Whole = '\1' + std::string(Name);
  if (Symbol Found = ByName.lookup(Whole);
      Found && getPlainName(Whole) != Whole)
    return {Found};
  return ByPlainName.lookup(Whole);
}

} // namespace dxilgen::linking
