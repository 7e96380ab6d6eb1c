// The numbers and the order that LLVM's text gives to the parts of a module.

#ifndef DXILGEN_LIB_CODE_PRINT_NUMBERING_H
#define DXILGEN_LIB_CODE_PRINT_NUMBERING_H

#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// The identified structs that the module uses, in the order that they are met.
std::vector<TypeId> findStructs(const Module &M);

/// In the order of the text.
std::vector<Attachment> sortAttachments(const Module &M, Span<Attachment> All);

/// Visits the metadata that \p Node refers to, in the order that it is
/// numbered.
template <typename Visitor>
void forEachInOrder(const MetadataTable &All, MetadataId Node, Visitor Visit) {
  // The file of anything that can be a scope comes before its own scope.
  MetadataKind Kind = All[Node].Kind;
  if (Kind != MetadataKind::GlobalVariable &&
      Kind != MetadataKind::LocalVariable)
    if (MetadataId File = All.reference(Node, "file"))
      Visit(File);
  All.forEachReference(Node, Visit);
}

/// Numbers the nodes that the module uses. Equal ones share a number.
class NodeNumbers {
public:
  explicit NodeNumbers(const Module &M);

  uint32_t operator[](MetadataId Node) const {
    return Numbers[Originals[Node]];
  }
  Span<MetadataId> inOrder() const { return Order; }

private:
  void findOriginals(const MetadataTable &All);

  /// For all metadata, the first that was found to be equal to it.
  Pool<MetadataId, MetadataId> Originals;
  Pool<MetadataId, uint32_t> Numbers;
  std::vector<MetadataId> Order;
};

/// LLVM makes a tuple that holds itself distinct.
bool isDistinct(const MetadataTable &All, MetadataId Node);

} // namespace dxilgen::code

#endif
