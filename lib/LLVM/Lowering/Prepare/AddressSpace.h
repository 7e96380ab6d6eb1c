// Made-up addresses, for the variables and buffers that a shader sees as
// numbers.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_ADDRESSSPACE_H
#define DXILGEN_LIB_LOWERING_PREPARE_ADDRESSSPACE_H

#include "Lowering/Common/Address.h"
#include <map>

namespace dxilgen {

/// Addresses have 32 bits. Null is 0, then come variables, then buffers. Each
/// function takes a pointer's root, and fails for one of unknown origin.
class AddressSpace {
public:
  explicit AddressSpace(Emitter &E) : E(E) {}

  /// Gives the object an address, and returns it. That of a buffer is known
  /// only after placeBuffers, by when every buffer must have been exposed.
  uint32_t expose(llvm::Value *Root);
  void placeBuffers();

  /// A number that orders different objects, as their addresses do.
  uint64_t getRank(llvm::Value *Root);

  /// Selects among the exposed objects.
  llvm::Value *toPointer(llvm::Value *Integer, llvm::Type *Ty);

private:
  /// A variable, or the operands of a buffer's binding call.
  using Key = std::vector<llvm::Value *>;
  Key identify(llvm::Value *Root);
  uint32_t placeVariable(llvm::Value *Root);
  llvm::Value *getStart(llvm::Value *Root);

  Emitter &E;
  std::map<Key, uint32_t> Addresses;
  /// The roots of the exposed objects.
  std::map<uint32_t, llvm::Value *> ByAddress;
  llvm::SmallVector<llvm::Value *> Buffers;
  std::map<Key, uint64_t> OtherRanks;
  /// Small numbers are no object's: Rust uses them for empty slices.
  uint64_t End = 4096;
};

} // namespace dxilgen

#endif
