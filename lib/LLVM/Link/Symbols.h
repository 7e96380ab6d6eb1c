// Finds the definition of each function that a library names.

#ifndef DXILGEN_LIB_LLVM_LINK_SYMBOLS_H
#define DXILGEN_LIB_LLVM_LINK_SYMBOLS_H

#include "dxilgen/Core/Container/Container.h"
#include "llvm/ADT/StringMap.h"

namespace dxilgen::linking {

struct Library : code::Shader {
  std::string Name;
  /// The record of each variable that is a resource's symbol, or null.
  code::Pool<code::VariableId, const ResourceRecord *> Records;
};

/// A function or a variable of one library.
struct Symbol {
  const Library *In = nullptr;
  code::Value Id;

  explicit operator bool() const { return In; }
  bool operator<(const Symbol &Other) const {
    return std::pair(In, Id.key()) < std::pair(Other.In, Other.Id.key());
  }
  const code::Global &global() const { return In->Code.global(Id); }
};

/// The name that the source has, from DXC's or from clang's.
std::string getPlainName(std::string_view Name);

class SymbolTable {
public:
  /// Fails if it defines a function that another library does.
  code::Fault add(const Library &New);

  /// The definition of a function that a library only declares, or else
  /// \p Declared itself.
  code::Result<Symbol> resolve(Symbol Declared) const;
  /// The functions that are exported by this name, whole or plain.
  std::vector<Symbol> findExports(std::string_view Name) const;
  code::Span<Symbol> listExports() const { return Exports; }

private:
  std::vector<Symbol> Exports;
  llvm::StringMap<Symbol> ByName;
  llvm::StringMap<std::vector<Symbol>> ByPlainName;
};

} // namespace dxilgen::linking

#endif
