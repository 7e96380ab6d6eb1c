// Makes LLVM 22's debug information from LLVM 3.7's.
//
// The input may be any graph of nodes. A reference of the wrong kind becomes
// null, as does one that would close a cycle which valid information lacks.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_DEBUGREBUILDER_H
#define DXILGEN_LIB_LLVM_BRIDGE_DEBUGREBUILDER_H

#include "dxilgen/Core/Code/DebugInfo.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace dxilgen::bridge {

class Rebuilder;

class DebugRebuilder {
public:
  /// The module's globals must be declared.
  explicit DebugRebuilder(Rebuilder &R);

  llvm::DILocation *location(code::MetadataId MD) {
    return get<llvm::DILocation>(MD);
  }
  /// \p Subject is null if it is gone.
  void addRecord(const code::DebugMarker &Marker, llvm::Value *Subject,
                 llvm::Instruction &Before);

  /// Completes the nodes, and what refers to them. The bodies must be there.
  void finish();

private:
  class Fields;

  llvm::Metadata *get(code::MetadataId MD);
  template <typename Node> Node *get(code::MetadataId MD) {
    return llvm::dyn_cast_if_present<Node>(get(MD));
  }

  llvm::Metadata *create(Fields From);
  llvm::DIType *createDerivedType(Fields From);
  llvm::DIType *createCompositeType(Fields From);
  llvm::DICompileUnit *createUnit(Fields From);
  llvm::DISubprogram *createSubprogram(Fields From);
  llvm::DILocalVariable *createLocalVariable(Fields From);
  llvm::DIGlobalVariableExpression *locateGlobal(Fields From);
  /// Gives a distinct node the lists that may lead back to it.
  void complete(Fields From, llvm::MDNode &To);

  Rebuilder &R;
  const code::MetadataTable &All;
  llvm::LLVMContext &Context;
  /// A node is here, as null, from when it is begun.
  llvm::DenseMap<uint32_t, llvm::Metadata *> Known;
  std::vector<std::pair<code::MetadataId, llvm::MDNode *>> Incomplete;
  /// The unit that lists each subprogram.
  llvm::DenseMap<uint32_t, code::MetadataId> Units;
  llvm::DenseSet<std::pair<llvm::DISubprogram *, unsigned>> Parameters;
  llvm::DenseSet<llvm::MDNode *> Layouts;
  unsigned Depth = 0;
};

} // namespace dxilgen::bridge

#endif
