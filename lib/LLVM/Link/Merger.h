// Copies what was selected into one module, and describes that.

#ifndef DXILGEN_LIB_LLVM_LINK_MERGER_H
#define DXILGEN_LIB_LLVM_LINK_MERGER_H

#include "Selection.h"
#include "dxilgen/Core/Code/Importer.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace dxilgen::linking {

/// The result is what lowerLinked takes.
class Merger {
public:
  Merger(code::Span<Library> Libraries, const Selection &Chosen,
         ShaderTarget Target);

  code::Result<code::Shader> run() &&;

private:
  code::Importer &from(const Library *In) {
    return Importers[In - Libraries.begin()];
  }

  // Merger.cpp
  std::string takeName(const std::string &Wanted);
  /// \p Ours stands for \p Theirs, and is cast if their types differ.
  void map(Symbol Theirs, code::Value Ours);
  code::Fault declareVariable(Symbol Theirs);
  code::Fault declareFunction(Symbol Theirs);
  code::Fault declareGlobals();
  void define(Symbol Theirs, code::Value Ours);
  void addConstructors();

  // Resources.cpp
  code::Fault addResources();
  void addResource(ResourceRecord Record, code::Span<Symbol> Symbols);

  // Description.cpp
  code::Fault describeTarget();
  void addEntries();
  void addAnnotations();
  code::Fault addSubobjects();
  void addTypeRecords();
  void addDebugInfo();
  void importTags(const Library *In, OtherTags &Tags);

  const code::Span<Library> Libraries;
  const Selection &Chosen;
  /// Those that give the result anything.
  std::vector<const Library *> Used;
  code::Shader Whole;
  code::Module &M = Whole.Code;
  std::deque<code::Importer> Importers;
  std::map<Symbol, code::Value> Copies;
  llvm::StringSet<> Names;
  /// The globals that several libraries may have, with the first that did.
  llvm::StringMap<std::pair<code::Value, const Library *>> Shared;
};

} // namespace dxilgen::linking

#endif
