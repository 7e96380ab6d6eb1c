// Makes LLVM 3.7's debug information from LLVM 22's, which must be valid.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_DEBUGTRANSLATOR_H
#define DXILGEN_LIB_LLVM_BRIDGE_DEBUGTRANSLATOR_H

#include "dxilgen/Core/Code/DebugWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace dxilgen::bridge {

class Translator;

class DebugTranslator {
public:
  /// The module's globals must be declared, and no body begun.
  DebugTranslator(const llvm::Module &M, Translator &T);

  /// Nothing for what LLVM 3.7 lacks. A node gets its fields in finish().
  code::MetadataId get(const llvm::Metadata *MD);

  /// All of a marker but its subject. That is \p Subject, which is null if the
  /// value is gone or if LLVM 3.7 cannot say how it is computed.
  code::DebugMarker describe(const llvm::DbgVariableRecord &Record,
                             const llvm::Value *&Subject);
  code::FunctionId getMarkerFunction(bool IsDeclare) const {
    return Markers[IsDeclare];
  }

  /// Completes the nodes, lists the units, and embeds the files' sources.
  void finish();

private:
  code::MetadataId getExpression(llvm::ArrayRef<uint64_t> Elements);
  template <typename Range> code::MetadataId getList(Range &&Nodes);
  code::MetadataId getStorage(const llvm::DIGlobalVariableExpression &Global);

  void fill(const llvm::MDNode &From, code::DebugNode To);
  void fillType(const llvm::DIType &From, code::DebugNode To);
  void fillComposite(const llvm::DICompositeType &From, code::DebugNode To);
  void fillScope(const llvm::DIScope &From, code::DebugNode To);
  void fillUnit(const llvm::DICompileUnit &From, code::DebugNode To);
  void fillSubprogram(const llvm::DISubprogram &From, code::DebugNode To);
  void fillVariable(const llvm::DIVariable &From, code::DebugNode To);
  void embedSources(const llvm::DICompileUnit &Main);

  const llvm::Module &M;
  Translator &T;
  code::Module &Out;
  code::FunctionId Markers[2];
  llvm::DenseMap<const llvm::Metadata *, code::MetadataId> Known;
  std::vector<const llvm::MDNode *> Worklist;
  /// LLVM 3.7's nodes point to the functions and variables, and not back.
  llvm::DenseMap<const llvm::MDNode *, const llvm::GlobalObject *> Owners;
  llvm::DenseMap<const llvm::Metadata *, std::vector<code::MetadataId>>
      Subprograms;
  llvm::DenseMap<std::pair<const llvm::Metadata *, const llvm::Metadata *>,
                 const llvm::Metadata *>
      Layouts;
  std::vector<const llvm::DIFile *> FilesWithSource;
};

} // namespace dxilgen::bridge

#endif
