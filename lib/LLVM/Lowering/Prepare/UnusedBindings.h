// Keeps the resources that no code uses, so that every variant of a shader gets
// the same registers.

#ifndef DXILGEN_LIB_LOWERING_PREPARE_UNUSEDBINDINGS_H
#define DXILGEN_LIB_LOWERING_PREPARE_UNUSEDBINDINGS_H

#include "Lowering/Common/OpEmitter.h"

namespace dxilgen {

class UnusedBindings {
public:
  /// Repeats each binding's operands in a call that no step deletes. In
  /// unoptimised code they become constants only later.
  void pin(llvm::Module &M);
  /// Takes those calls out again.
  void collect();
  /// Binds each resource once more in \p F, for a handle that nothing uses.
  void restore(OpEmitter &E, llvm::Function &F) const;

private:
  struct Binding {
    llvm::Intrinsic::ID ID;
    llvm::Type *Handle;
    Values Numbers;
    std::string Name;
  };
  llvm::SmallVector<std::pair<llvm::Function *, Binding>, 0> Pins;
  std::vector<Binding> All;
};

} // namespace dxilgen

#endif
