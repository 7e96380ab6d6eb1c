// The pointee types that DXIL needs and no instruction shows: those of a
// function's result and parameters, and of a resource's symbol. They are kept
// in !dxilgen.pointees, so that they last through LLVM's text and passes.

#ifndef DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_POINTEES_H
#define DXILGEN_LIB_LLVM_BRIDGE_INTERFACE_POINTEES_H

#include "llvm/IR/Module.h"

namespace dxilgen {

inline constexpr char PointeesName[] = "dxilgen.pointees";

/// A variable takes one type. A function takes one for its result and one for
/// each parameter, null for those that are no pointers or are unknown.
void declarePointees(llvm::GlobalObject &Global,
                     llvm::ArrayRef<llvm::Type *> Pointees);

/// Passes over a record that does not fit its global, which a pass may have
/// changed or deleted.
class DeclaredPointees {
public:
  explicit DeclaredPointees(const llvm::Module &M);

  /// Null if none is declared.
  llvm::Type *ofResult(const llvm::Function &F) const { return get(F, 0); }
  llvm::Type *ofParameter(const llvm::Argument &A) const {
    return get(*A.getParent(), 1 + A.getArgNo());
  }
  /// The type that metadata sees the variable as.
  llvm::Type *ofSymbol(const llvm::GlobalVariable &Variable) const {
    llvm::Type *Declared = get(Variable, 0);
    return Declared ? Declared : Variable.getValueType();
  }

private:
  llvm::Type *get(const llvm::GlobalObject &Global, unsigned Position) const;

  llvm::DenseMap<const llvm::GlobalObject *, const llvm::MDNode *> Records;
};

} // namespace dxilgen

#endif
